import { useEffect, useState } from 'preact/hooks'
import type { Source } from '../../model/source'

/** Takes a file dropped anywhere on the page, and tells whether one is being held over it. */
export function useDrop(onOpen: (source: Source) => void): boolean {
  const [isDragging, setDragging] = useState(false)
  useEffect(() => {
    const listening = new AbortController()
    const handle = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes('Files')) return
      event.preventDefault()
      setDragging(event.type === 'dragover')
      const [file] = event.dataTransfer.files
      if (event.type === 'drop' && file) onOpen({ file })
    }
    for (const type of ['dragover', 'dragleave', 'drop'] as const) {
      addEventListener(type, handle, { signal: listening.signal })
    }
    return () => listening.abort()
  }, [])
  return isDragging
}
