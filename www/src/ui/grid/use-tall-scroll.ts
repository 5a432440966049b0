import type { RefObject } from 'preact'
import { useLayoutEffect, useRef, useState } from 'preact/hooks'
import { clamp } from '../../model/arithmetic'

/** Within every browser's limit, and where scroll positions are still whole pixels. */
const MOST_TRAVEL = 6_000_000
/** The two ends are not scaled, so that there is always room to scroll towards them. */
const MARGIN = 20_000
/** A longer move can only be a drag of the scroll bar. */
const LONGEST_STEP = 2500
const REST_MILLISECONDS = 200

/**
 * Scrolls through more pixels than an element can have. The scroll bar maps onto the whole
 * distance, while a wheel or a finger moves pixel for pixel and the bar is put right afterwards.
 */
export function useTallScroll(scroller: RefObject<HTMLElement | null>, distance: number) {
  const [position, setPosition] = useState(0)
  const last = useRef({ position: 0, scrollTop: 0, timer: 0 }).current
  const travel = Math.min(distance, MOST_TRAVEL)

  function scrollTo(target: number): void {
    const element = scroller.current
    if (!element) return
    last.position = clamp(target, 0, distance)
    element.scrollTop = rescale(last.position, distance, travel)
    last.scrollTop = element.scrollTop
    setPosition(last.position)
  }

  function onScroll(): void {
    const { scrollTop } = scroller.current as HTMLElement
    const step = scrollTop - last.scrollTop
    if (!step) return
    const isStep = distance > travel && Math.abs(step) < LONGEST_STEP
    const target = isStep ? last.position + step : rescale(scrollTop, travel, distance)
    last.position = clamp(target, 0, distance)
    last.scrollTop = scrollTop
    setPosition(last.position)
    clearTimeout(last.timer)
    if (!isStep) return
    const isNearEnd = Math.min(scrollTop, travel - scrollTop) < LONGEST_STEP
    const drift = Math.abs(rescale(last.position, distance, travel) - scrollTop)
    if (isNearEnd && drift > 1) scrollTo(last.position)
    else last.timer = window.setTimeout(() => scrollTo(last.position), REST_MILLISECONDS)
  }

  useLayoutEffect(() => {
    if (distance > travel) scrollTo(last.position)
    return () => clearTimeout(last.timer)
  }, [distance])

  return { position: Math.min(position, distance), travel, scrollTo, onScroll }
}

function rescale(position: number, from: number, to: number): number {
  if (from === to || position <= MARGIN) return position
  if (position >= from - MARGIN) return to - (from - position)
  return MARGIN + ((position - MARGIN) * (to - 2 * MARGIN)) / (from - 2 * MARGIN)
}
