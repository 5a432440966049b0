import {
  elementScroll,
  observeElementOffset,
  observeElementRect,
  Virtualizer,
  type VirtualizerOptions,
} from '@tanstack/virtual-core'
import type { RefObject } from 'preact'
import { useLayoutEffect, useState } from 'preact/hooks'

type Options = VirtualizerOptions<HTMLElement, HTMLElement>

export function useRedraw(): () => void {
  const [, setVersion] = useState(0)
  return () => setVersion((version) => version + 1)
}

/** TanStack Virtual for Preact. */
export function useVirtual(
  scroller: RefObject<HTMLElement | null>,
  given: Pick<Options, 'count' | 'estimateSize'> & Partial<Options>,
): Virtualizer<HTMLElement, HTMLElement> {
  const options: Options = {
    getScrollElement: () => scroller.current,
    observeElementRect,
    observeElementOffset,
    scrollToFn: elementScroll,
    onChange: useRedraw(),
    ...given,
  }
  const [virtualizer] = useState(() => new Virtualizer(options))
  virtualizer.setOptions(options)
  useLayoutEffect(() => virtualizer._didMount(), [virtualizer])
  useLayoutEffect(() => virtualizer._willUpdate())
  return virtualizer
}

export function useSize(element: RefObject<HTMLElement | null>): { width: number; height: number } {
  const [size, setSize] = useState({ width: 0, height: 0 })
  useLayoutEffect(() => {
    const target = element.current as HTMLElement
    const observer = new ResizeObserver(() => {
      // A hidden pane keeps its last size.
      if (target.clientWidth) setSize({ width: target.clientWidth, height: target.clientHeight })
    })
    observer.observe(target)
    return () => observer.disconnect()
  }, [element])
  return size
}
