import type { RefObject } from 'preact'
import { useCallback, useLayoutEffect, useState } from 'preact/hooks'
import { clamp } from '../../model/arithmetic'
import { type Field, isNumeric, nameType } from '../../model/fields'
import { useVirtual } from '../hooks/use-layout'
import type { Widths } from './block-cache'

export interface VisibleColumn {
  /** Its place among the shown columns, and its index in the schema. */
  at: number
  column: number
  field: Field
  style: { left: string; width: string }
}

const CHARACTER_WIDTH = 7.6
const PADDING = 28
/** For the sort arrow and the chart button, in characters. */
const HEADER_MARKS = 3

/** Places the columns that are on screen. */
export function useColumns(
  scroller: RefObject<HTMLElement | null>,
  { schema, columns, widths }: { schema: Field[]; columns: number[]; widths: Widths },
  gutter: number,
) {
  const fieldAt = (at: number): Field => schema[columns[at] as number] as Field
  const across = useVirtual(scroller, {
    horizontal: true,
    count: columns.length,
    overscan: 1,
    paddingStart: gutter,
    estimateSize: (at) => widthOf(fieldAt(at), widths.characters.get(columns[at] as number)),
    // A new function makes the virtualizer ask for the widths again.
    getItemKey: useCallback((at: number) => columns[at] as number, [columns, widths.changes]),
  })
  const visible = across.getVirtualItems().map(
    ({ index: at, start, size }): VisibleColumn => ({
      at,
      column: columns[at] as number,
      field: fieldAt(at),
      style: { left: `${start}px`, width: `${size}px` },
    }),
  )

  // Columns widen as their cells arrive, so the wanted one is kept in view until the user scrolls.
  const [held] = useState<{ at?: number; left?: number }>({})
  function hold(): void {
    const element = scroller.current
    const item = across.measurementsCache[held.at ?? -1]
    if (!element || !item) return
    const { scrollLeft, scrollWidth, clientWidth } = element
    if (Math.abs(Math.min(held.left ?? scrollLeft, scrollWidth - clientWidth) - scrollLeft) > 1) {
      held.at = undefined
      return
    }
    element.scrollLeft = clamp(
      scrollLeft,
      Math.min(item.end - clientWidth, item.start - gutter),
      item.start - gutter,
    )
    held.left = element.scrollLeft
  }
  useLayoutEffect(hold)

  return {
    visible,
    width: across.getTotalSize(),
    reveal(at: number): void {
      Object.assign(held, { at, left: undefined })
      hold()
    },
  }
}

/** A number is never clipped, since that would mislead. */
function widthOf(field: Field, characters = 10): number {
  // GeoJSON takes 34 characters to reach its first coordinate.
  const most = field.geometry ? 60 : 38
  const content = isNumeric(field) ? characters + 1 : Math.min(characters, most)
  const heading = Math.max(
    Math.min((field.name || 'no name').length + HEADER_MARKS, 30),
    Math.min(nameType(field).length * 0.85 + HEADER_MARKS, 28),
  )
  return Math.ceil(Math.max(content, heading, 7) * CHARACTER_WIDTH + PADDING)
}
