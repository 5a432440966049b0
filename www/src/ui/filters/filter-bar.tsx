import type { ComponentChildren } from 'preact'
import { useMemo, useRef, useState } from 'preact/hooks'
import { type Field, holds, isBinary } from '../../model/fields'
import { splitList } from '../../model/lists'
import { type Condition, OPERATORS, takesValue, type View } from '../../model/view'
import { holdsText } from '../../query/search'
import { Icon } from '../parts/icon'
import { Editor } from './editor'
import { SearchBox } from './search-box'

interface Props {
  schema: Field[]
  usable: Map<string, Field>
  view: View
  onView(view: View): void
}

type List = 'conditions' | 'also'

export function FilterBar({ schema, usable, view, onView }: Props) {
  const { conditions, match, search, sort, binary } = view
  /** The condition in the editor; one past the last for a new one. */
  const [editing, setEditing] = useState<{ list: List; at: number }>()
  const addButton = useRef<HTMLButtonElement>(null)
  const hasBytes = useMemo(() => schema.some((field) => holds(field, isBinary)), [schema])
  const hasText = useMemo(() => schema.some((field) => holdsText(field, binary)), [schema, binary])

  function closeEditor(): void {
    setEditing(undefined)
    addButton.current?.focus()
  }

  function replace(list: List, at: number, ...added: Condition[]): void {
    const next = { ...view, [list]: view[list].toSpliced(at, 1, ...added) }
    const merged: Partial<View> = { conditions: [...next.conditions, ...next.also], also: [] }
    onView(next.conditions.length > 1 ? next : { ...next, ...merged, match: 'all' })
    closeEditor()
  }

  const listChips = (list: List) =>
    view[list].map((condition, at) => (
      <Chip key={at} name={`filter on ${condition[0]}`} onRemove={() => replace(list, at)}>
        <button type="button" title="Edit" onClick={() => setEditing({ list, at })}>
          {list === 'also' && 'and '}
          {describe(condition)}
        </button>
      </Chip>
    ))

  return (
    <div class="filters">
      <button
        ref={addButton}
        type="button"
        disabled={!usable.size}
        onClick={() => setEditing({ list: 'conditions', at: conditions.length })}
      >
        <Icon name="filter" />
        Add filter
      </button>
      {(hasText || search) && (
        <SearchBox search={search} onSearch={(search) => onView({ ...view, search })} />
      )}
      {hasBytes && (
        <label>
          <input
            type="checkbox"
            checked={binary === 'text'}
            onChange={() => onView({ ...view, binary: binary === 'text' ? 'hex' : 'text' })}
          />
          Binary as text
        </label>
      )}
      {conditions.length > 1 && (
        <select
          aria-label="Combine filters"
          value={match}
          onChange={({ currentTarget }) =>
            onView({ ...view, match: currentTarget.value as View['match'] })
          }
        >
          <option value="all">Match all</option>
          <option value="any">Match any</option>
        </select>
      )}
      {listChips('conditions')}
      {listChips('also')}
      {sort.map(([column, direction], at) => (
        <Chip
          key={column}
          name={`sort by ${column}`}
          onRemove={() => onView({ ...view, sort: sort.toSpliced(at, 1) })}
        >
          <span>
            {at ? 'then' : 'Sorted'} by <b>{column}</b> {direction === 'asc' ? '↑' : '↓'}
          </span>
        </Chip>
      ))}
      {editing && (
        <Editor
          key={`${editing.list} ${editing.at}`}
          fields={usable}
          initial={view[editing.list][editing.at]}
          onApply={(condition) => replace(editing.list, editing.at, condition)}
          onCancel={closeEditor}
        />
      )}
    </div>
  )
}

function Chip(props: { name: string; children: ComponentChildren; onRemove(): void }) {
  return (
    <span class="chip">
      {props.children}
      <button type="button" aria-label={`Remove ${props.name}`} onClick={props.onRemove}>
        <Icon name="close" />
      </button>
    </span>
  )
}

function describe([column, operator, value]: Condition) {
  const [from, until] = operator === 'range' ? splitList(value) : []
  const name = <b>{column}</b>
  if (until !== undefined) return [`${from} ≤ `, name, ` < ${until}`]
  const isBlank = takesValue(operator) && !value.trim()
  return [name, ` ${OPERATORS[operator]} ${isBlank ? `"${value}"` : value}`]
}
