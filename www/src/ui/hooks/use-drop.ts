import { useEffect, useState } from 'preact/hooks'

/** Takes files dropped anywhere on the page, and tells whether some are being held over it. */
export function useDrop(onDrop: (transfer: DataTransfer) => void): boolean {
  const [isDragging, setDragging] = useState(false)
  useEffect(() => {
    const listening = new AbortController()
    const handle = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes('Files')) return
      event.preventDefault()
      setDragging(event.type === 'dragover')
      if (event.type === 'drop') onDrop(event.dataTransfer)
    }
    for (const type of ['dragover', 'dragleave', 'drop'] as const) {
      addEventListener(type, handle, { signal: listening.signal })
    }
    return () => listening.abort()
  }, [])
  return isDragging
}
