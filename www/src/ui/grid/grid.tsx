// biome-ignore-all lint/a11y/useSemanticElements: a table cannot be laid out in two virtual directions
// biome-ignore-all lint/a11y/useFocusableInteractive: focus stays on the grid, by aria-activedescendant
import type { SchemaField } from 'marquetry'
import { useCallback, useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks'
import { isNumeric } from '../../model/fields'
import { formatCount } from '../../model/figures'
import type { Problem } from '../../model/problem'
import { clamp } from '../../model/ranges'
import type { View } from '../../model/view'
import type { Reader } from '../../reader/client'
import { Notice } from '../notice'
import { useRedraw, useSize, useVirtual } from '../use-layout'
import { BlockCache } from './block-cache'
import { CellDialog } from './cell-dialog'
import { useTallScroll } from './use-tall-scroll'

interface Props {
  reader: Reader
  schema: SchemaField[]
  view: View
  columns: number[]
  rows: number
  /** Each new object is a request to go there. */
  jump: { row: number } | undefined
  charted: string | undefined
  whenEmpty: string
  onChart(path: string): void
}

const ROW_HEIGHT = 28
const HEADER_HEIGHT = 48
const CHARACTER_WIDTH = 7.6
const PADDING = 28
/** The row of the cursor when it is on the column names. */
const HEADER = -1

export function Grid(props: Props) {
  const { reader, schema, view, columns, jump, charted, whenEmpty, onChart } = props
  const rows = columns.length ? props.rows : 0
  const redraw = useRedraw()
  const [cache] = useState(() => new BlockCache(reader, view, redraw))
  const [cursor, setCursor] = useState({ row: 0, at: 0 })
  const [opened, setOpened] = useState<{ row: number; column: number }>()
  const active = {
    row: Math.min(cursor.row, rows - 1),
    at: Math.min(cursor.at, columns.length - 1),
  }
  const fieldAt = (at: number): SchemaField => schema[columns[at] as number] as SchemaField

  const scroller = useRef<HTMLDivElement>(null)
  const { height } = useSize(scroller)
  const bodyHeight = Math.max(0, height - HEADER_HEIGHT)
  const scroll = useTallScroll(scroller, Math.max(0, rows * ROW_HEIGHT - bodyHeight))
  const first = Math.floor(scroll.position / ROW_HEIGHT)
  const end = Math.min(rows, Math.ceil((scroll.position + bodyHeight) / ROW_HEIGHT))
  const gutter = Math.ceil(formatCount(rows).length * 7 + 22)
  const across = useVirtual(scroller, {
    horizontal: true,
    count: columns.length,
    overscan: 1,
    paddingStart: gutter,
    scrollPaddingStart: gutter,
    estimateSize: (at) => widthOf(fieldAt(at), cache.characters.get(columns[at] as number)),
    // A new function makes the virtualizer ask for the widths again.
    getItemKey: useCallback((at: number) => columns[at] as number, [columns, cache.widenings]),
  })
  const visible = across.getVirtualItems().map((item) => ({
    at: item.index,
    column: columns[item.index] as number,
    field: fieldAt(item.index),
    style: { left: `${item.start}px`, width: `${item.size}px` },
  }))

  useLayoutEffect(() =>
    cache.want(
      first,
      end,
      rows,
      visible.map(({ column }) => column),
    ),
  )
  useEffect(() => () => cache.want(0, 0, 0, []), [cache])

  const lastJump = useRef(jump)
  useEffect(() => {
    if (!jump || jump === lastJump.current) return
    moveTo(jump.row, active.at)
    scroll.scrollTo(jump.row * ROW_HEIGHT)
    scroller.current?.focus()
  }, [jump])

  function moveTo(toRow: number, toColumn: number): void {
    const [row, at] = [clamp(toRow, HEADER, rows - 1), clamp(toColumn, 0, columns.length - 1)]
    setCursor({ row, at })
    if (at !== active.at) across.scrollToIndex(at)
    if (row === HEADER) return
    scroll.scrollTo(clamp(scroll.position, (row + 1) * ROW_HEIGHT - bodyHeight, row * ROW_HEIGHT))
  }

  function activate(row: number, at: number): void {
    if (row === HEADER) onChart(fieldAt(at).name)
    else setOpened({ row, column: columns[at] as number })
  }

  function onKeyDown(event: KeyboardEvent): void {
    const { row, at } = active
    const page = Math.max(1, Math.floor(bodyHeight / ROW_HEIGHT))
    const isFar = event.ctrlKey || event.metaKey
    const action = {
      ArrowDown: () => moveTo(isFar ? rows : row + 1, at),
      ArrowUp: () => moveTo(isFar ? 0 : row - 1, at),
      ArrowRight: () => moveTo(row, isFar ? columns.length : at + 1),
      ArrowLeft: () => moveTo(row, isFar ? 0 : at - 1),
      PageDown: () => moveTo(row + page, at),
      PageUp: () => moveTo(Math.max(0, row - page), at),
      Home: () => moveTo(isFar ? 0 : row, 0),
      End: () => moveTo(isFar ? rows : row, columns.length),
      Enter: () => activate(row, at),
    }[event.key]
    if (!action || !columns.length || event.altKey) return
    event.preventDefault()
    action()
  }

  /** A second click opens a cell, so that a tap can do what a double click does. */
  function onClick({ target, detail }: MouseEvent): void {
    const place = (target as Element).closest('[aria-colindex]')
    const row = Number(place?.parentElement?.ariaRowIndex) - 2
    const at = Number(place?.ariaColIndex) - 2
    if (!(at >= 0)) return
    if (row === HEADER || detail > 1 || (row === active.row && at === active.at)) activate(row, at)
    setCursor({ row, at })
  }

  const placeOf = (row: number, at: number) => ({
    id: row === active.row && at === active.at ? 'active-cell' : undefined,
    'aria-colindex': at + 2,
  })
  let problem: Problem | undefined
  let isLoading = false
  const body = Array.from({ length: Math.max(0, end - first) }, (_, line) => {
    const row = first + line
    const top = `${HEADER_HEIGHT + row * ROW_HEIGHT - Math.round(scroll.position)}px`
    return (
      <div key={row} role="row" aria-rowindex={row + 2} style={{ top }}>
        <div role="rowheader" aria-colindex={1} class="gutter">
          {formatCount(row + 1)}
        </div>
        {visible.map(({ at, column, field, style }) => {
          const cell = cache.get(row, column)
          if (cell === undefined) isLoading = true
          else if (cell && typeof cell === 'object') problem ??= cell
          const [kind, text] = present(cell)
          return (
            <div
              key={column}
              role="gridcell"
              {...placeOf(row, at)}
              style={style}
              class={`${kind} ${isNumeric(field) ? 'number' : ''}`}
            >
              {text}
            </div>
          )
        })}
      </div>
    )
  })

  return (
    <div class="grid-frame">
      <div
        ref={scroller}
        class="grid"
        role="grid"
        tabIndex={0}
        aria-label="Rows. Enter opens a cell, or charts a column from its name."
        aria-readonly
        aria-busy={isLoading}
        aria-rowcount={rows + 1}
        aria-colcount={columns.length + 1}
        aria-activedescendant="active-cell"
        style={{ '--gutter': `${gutter}px` }}
        onScroll={scroll.onScroll}
        onKeyDown={onKeyDown}
        onClick={onClick}
      >
        <div
          class="extent"
          style={{ width: `${across.getTotalSize()}px`, height: `${height + scroll.travel}px` }}
        >
          <div class="window" style={{ height: `${height}px` }}>
            <div role="row" aria-rowindex={1} class="names">
              <div role="columnheader" aria-colindex={1} aria-label="Row" class="gutter" />
              {visible.map(({ at, column, field, style }) => (
                <div
                  key={column}
                  role="columnheader"
                  {...placeOf(HEADER, at)}
                  style={style}
                  title={field.name}
                  data-charted={field.name === charted || undefined}
                  class={isNumeric(field) ? 'number' : ''}
                >
                  <b>{field.name}</b>
                  <span class="type">{field.type}</span>
                </div>
              ))}
            </div>
            {body}
          </div>
        </div>
      </div>
      {!rows && (
        <p class="empty" role="status">
          {whenEmpty}
        </p>
      )}
      {problem && (
        <Notice problem={problem}>
          <button type="button" onClick={() => cache.forgetProblems()}>
            Try again
          </button>
        </Notice>
      )}
      {opened && (
        <CellDialog
          reader={reader}
          field={schema[opened.column] as SchemaField}
          cell={{ view, ...opened }}
          onClose={() => setOpened(undefined)}
        />
      )}
    </div>
  )
}

function present(cell: ReturnType<BlockCache['get']>): [kind: string, text: string] {
  if (cell === undefined) return ['loading', '']
  if (cell === null) return ['null', 'null']
  return typeof cell === 'string' ? ['', cell.replace(/\r?\n/g, '↵')] : ['failed', 'unreadable']
}

/** A number is never clipped, since that would mislead. */
function widthOf(field: SchemaField, characters = 10): number {
  const content = isNumeric(field) ? characters + 1 : Math.min(characters, 38)
  const heading = Math.max(
    Math.min(field.name.length + 1, 28),
    Math.min(field.type.length * 0.85, 22),
  )
  return Math.ceil(Math.max(content, heading, 7) * CHARACTER_WIDTH + PADDING)
}
