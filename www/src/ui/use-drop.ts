import { useEffect, useState } from 'preact/hooks'

/** Takes a file dropped anywhere on the page, and tells whether one is being held over it. */
export function useDrop(onFile: (file: File) => void): boolean {
  const [isDragging, setDragging] = useState(false)
  useEffect(() => {
    const listening = new AbortController()
    const handle = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes('Files')) return
      event.preventDefault()
      setDragging(event.type === 'dragover')
      const [file] = event.dataTransfer.files
      if (event.type === 'drop' && file) onFile(file)
    }
    for (const type of ['dragover', 'dragleave', 'drop'] as const) {
      addEventListener(type, handle, { signal: listening.signal })
    }
    return () => listening.abort()
  }, [])
  return isDragging
}
