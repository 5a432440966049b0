// biome-ignore-all lint/a11y/useSemanticElements: a table cannot be laid out in two virtual directions
// biome-ignore-all lint/a11y/useFocusableInteractive: focus stays on the grid, by aria-activedescendant
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks'
import { clamp } from '../../model/arithmetic'
import { type Field, isPlain } from '../../model/fields'
import { formatCount } from '../../model/figures'
import type { Problem } from '../../model/problem'
import type { Sort } from '../../model/view'
import type { Query } from '../../query/query'
import { writeValue } from '../../query/write-value'
import type { Reader } from '../../reader/client'
import { useRedraw, useSize } from '../hooks/use-layout'
import type { Task } from '../hooks/use-task'
import { Notice } from '../parts/notice'
import { BlockCache, type Widths } from './block-cache'
import { CellDialog } from './cell-dialog'
import { ACTIVE_ID, BodyCell, HeaderCell } from './cells'
import { useColumns } from './use-columns'
import { useTallScroll } from './use-tall-scroll'

export interface Jump {
  row: number
  takesFocus?: boolean
}

interface Props {
  reader: Reader
  schema: Field[]
  query: Query
  sort: Sort[]
  columns: number[]
  rows: number
  count: Task<'count'> | undefined
  /** It waits for a running count to reach the row. */
  jump: Jump | undefined
  /** Each new object is a request to show that column. */
  sought: { name: string } | undefined
  charted: Field | undefined
  whenEmpty: string
  onChart(field: Field): void
  onSort(path: string, isAdded: boolean): void
  onRow(firstOnScreen: number): void
  onArrive(): void
  /** Tells which problem it shows. */
  onProblem(problem: Problem | undefined): void
}

const ROW_HEIGHT = 28
const HEADER_HEIGHT = 48
/** The row of the cursor when it is on the column names. */
const HEADER = -1

export function Grid(props: Props) {
  const { reader, schema, query, columns, count, jump, sought } = props
  const rows = columns.length ? props.rows : 0
  const redraw = useRedraw()
  const [widths] = useState<Widths>(() => ({ characters: new Map(), changes: 0 }))
  const rowsKey = useMemo(() => writeValue([query.filter, query.orderBy]), [query])
  const cache = useMemo(
    () => new BlockCache(reader, query, widths, redraw),
    [rowsKey, query.binary],
  )
  const [cursor, setCursor] = useState({ row: 0, at: 0 })
  const [opened, setOpened] = useState<{ row: number; column: number }>()
  const active = {
    row: Math.min(cursor.row, rows - 1),
    at: Math.min(cursor.at, columns.length - 1),
  }
  const fieldAt = (at: number): Field => schema[columns[at] as number] as Field

  const scroller = useRef<HTMLDivElement>(null)
  const { height } = useSize(scroller)
  const bodyHeight = Math.max(0, height - HEADER_HEIGHT)
  const scroll = useTallScroll(scroller, Math.max(0, rows * ROW_HEIGHT - bodyHeight))
  const first = Math.floor(scroll.position / ROW_HEIGHT)
  const end = Math.min(rows, Math.ceil((scroll.position + bodyHeight) / ROW_HEIGHT))
  const gutter = Math.ceil(formatCount(rows).length * 7 + 22)
  const { visible, width, reveal } = useColumns(scroller, { schema, columns, widths }, gutter)
  const visibleIndexes = visible.map(({ column }) => column)

  useLayoutEffect(() => {
    scroll.scrollTo(0)
    setCursor(({ row, at }) => ({ row: Math.min(row, 0), at }))
  }, [rowsKey])
  useLayoutEffect(() => void (jump || cache.request(first, end, rows, visibleIndexes)))
  // At once, or a late read for the old filter would replace the new one in the worker.
  useLayoutEffect(() => () => cache.request(0, 0, 0, []), [cache])
  useEffect(
    () => void (jump || props.onRow(Math.ceil(scroll.position / ROW_HEIGHT))),
    [scroll.position, jump],
  )

  useLayoutEffect(() => {
    if (!jump || !height || (jump.row >= rows && count?.isRunning)) return
    setCursor({ row: jump.row, at: active.at })
    scroll.scrollTo(jump.row * ROW_HEIGHT)
    if (jump.takesFocus) scroller.current?.focus()
    props.onArrive()
  })

  useLayoutEffect(() => {
    const at = columns.findIndex((column) => schema[column]?.name === sought?.name)
    if (at < 0) return
    setCursor({ row: HEADER, at })
    reveal(at)
  }, [sought])

  function moveTo(toRow: number, toColumn: number): void {
    const [row, at] = [clamp(toRow, HEADER, rows - 1), clamp(toColumn, 0, columns.length - 1)]
    setCursor({ row, at })
    reveal(at)
    if (row === HEADER) return
    scroll.scrollTo(clamp(scroll.position, (row + 1) * ROW_HEIGHT - bodyHeight, row * ROW_HEIGHT))
  }

  function activate(row: number, at: number, { shiftKey }: KeyboardEvent | MouseEvent): void {
    const field = fieldAt(at)
    if (row !== HEADER) setOpened({ row, column: columns[at] as number })
    else if (isPlain(field) && field.hasOwnPath) props.onSort(field.path, shiftKey)
    else props.onChart(field)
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
      Enter: () => activate(row, at, event),
      ' ': () => props.onChart(fieldAt(at)),
    }[event.key]
    if (!action || !columns.length || event.altKey) return
    event.preventDefault()
    action()
  }

  /** A second click opens a cell, so that a tap can do what a double click does. */
  function onClick(event: MouseEvent): void {
    const target = event.target as Element
    const place = target.closest('[aria-colindex]')
    const row = Number(place?.parentElement?.ariaRowIndex) - 2
    const at = Number(place?.ariaColIndex) - 2
    if (!(at >= 0)) return
    if (target.closest('.chart-mark')) props.onChart(fieldAt(at))
    else if (row === HEADER || event.detail > 1 || isActive(row, at)) activate(row, at, event)
    setCursor({ row, at })
  }

  const isActive = (row: number, at: number): boolean => row === active.row && at === active.at
  const onScreen = Array.from({ length: Math.max(0, end - first) }, (_, line) => first + line)
  const hasCursor = [HEADER, ...onScreen].some((row) => visible.some(({ at }) => isActive(row, at)))
  const { isLoading, problem: blockProblem } = cache.findMissing(onScreen, visibleIndexes)
  const problem = count?.problem ?? blockProblem
  useEffect(() => props.onProblem(problem), [problem])
  const directions = new Map(props.sort)

  return (
    <div class="grid-frame">
      <div
        ref={scroller}
        class="grid"
        role="grid"
        tabIndex={0}
        data-home
        aria-label="Rows. Enter opens a cell or sorts by a name, and Space charts the column."
        aria-readonly
        aria-busy={isLoading || jump !== undefined}
        aria-rowcount={rows + 1}
        aria-colcount={columns.length + 1}
        aria-activedescendant={hasCursor ? ACTIVE_ID : undefined}
        style={{ '--gutter': `${gutter}px` }}
        onScroll={scroll.onScroll}
        onKeyDown={onKeyDown}
        onClick={onClick}
      >
        <div class="extent" style={{ width: `${width}px`, height: `${height + scroll.travel}px` }}>
          <div class="window" style={{ height: `${height}px` }}>
            <div role="row" aria-rowindex={1} class="names">
              <div role="columnheader" aria-colindex={1} class="gutter">
                <span class="unseen">Row</span>
              </div>
              {visible.map((column) => (
                <HeaderCell
                  key={column.column}
                  column={column}
                  isActive={isActive(HEADER, column.at)}
                  isCharted={column.field === props.charted}
                  direction={directions.get(column.field.path)}
                />
              ))}
            </div>
            {onScreen.map((row) => (
              <div
                key={row}
                role="row"
                aria-rowindex={row + 2}
                style={{
                  top: `${HEADER_HEIGHT + row * ROW_HEIGHT - Math.round(scroll.position)}px`,
                }}
              >
                <div role="rowheader" aria-colindex={1} class="gutter">
                  {formatCount(row + 1)}
                </div>
                {visible.map((column) => (
                  <BodyCell
                    key={column.column}
                    column={column}
                    isActive={isActive(row, column.at)}
                    cell={cache.get(row, column.column)}
                  />
                ))}
              </div>
            ))}
          </div>
        </div>
      </div>
      {!rows && !problem && (
        <p class="empty" role="status">
          {props.whenEmpty}
        </p>
      )}
      {isLoading && !problem && (
        <p class="waiting">{query.orderBy ? 'Sorting…' : 'Waiting for the data…'}</p>
      )}
      {problem && (
        <Notice
          problem={problem}
          onRetry={() => {
            if (count?.problem) count.restart()
            cache.forgetProblems()
          }}
        />
      )}
      {opened && (
        <CellDialog
          reader={reader}
          field={schema[opened.column] as Field}
          cell={{ query, ...opened }}
          onClose={() => setOpened(undefined)}
        />
      )}
    </div>
  )
}
