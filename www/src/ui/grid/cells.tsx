// biome-ignore-all lint/a11y/useSemanticElements: a table cannot be laid out in two virtual directions
// biome-ignore-all lint/a11y/useFocusableInteractive: focus stays on the grid, by aria-activedescendant
import { isNumeric, nameType } from '../../model/fields'
import type { Sort } from '../../model/view'
import type { Cell } from '../../reader/cells'
import { Icon } from '../parts/icon'
import type { VisibleColumn } from './use-columns'

export const ACTIVE_ID = 'active-cell'

interface Props {
  column: VisibleColumn
  isActive: boolean
}

const DIRECTIONS = { asc: 'ascending', desc: 'descending' } as const

export function HeaderCell(props: Props & { direction: Sort[1] | undefined; isCharted: boolean }) {
  const { column, isActive, direction, isCharted } = props
  const { at, field, style } = column
  return (
    <div
      id={isActive ? ACTIVE_ID : undefined}
      role="columnheader"
      aria-colindex={at + 2}
      aria-sort={direction && DIRECTIONS[direction]}
      style={style}
      title={field.name}
      data-charted={isCharted || undefined}
      class={isNumeric(field) ? 'number' : ''}
    >
      <b>{field.name}</b>
      <span class="type">{nameType(field)}</span>
      <span class="chart-mark" title="Chart this column">
        <Icon name="chart" />
      </span>
    </div>
  )
}

/** An undefined `cell` is on its way. */
export function BodyCell({ column, isActive, cell }: Props & { cell: Cell | undefined }) {
  const [kind, text] = present(cell)
  return (
    <div
      id={isActive ? ACTIVE_ID : undefined}
      role="gridcell"
      aria-colindex={column.at + 2}
      style={column.style}
      class={`${kind} ${isNumeric(column.field) ? 'number' : ''}`}
    >
      {text}
    </div>
  )
}

function present(cell: Cell | undefined): [kind: string, text: string] {
  if (cell === undefined) return ['loading', '']
  if (cell === null) return ['null', 'null']
  if (typeof cell === 'string') return ['', cell.replace(/\r?\n/g, '↵')]
  return ['failed', cell.code === 'ENCRYPTED' ? 'encrypted' : 'unreadable']
}
