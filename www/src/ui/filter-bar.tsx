import type { SchemaField } from 'marquetry'
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks'
import { isNumeric } from '../model/fields'
import { type Condition, OPERATORS, type Operator, takesValue, type View } from '../model/view'
import { Icon } from './icon'

interface Props {
  paths: Map<string, SchemaField[]>
  view: View
  onView(view: View): void
}

export function FilterBar({ paths, view, onView }: Props) {
  const { conditions, match } = view
  /** The index of the condition in the editor; one past the last for a new one. */
  const [editing, setEditing] = useState<number>()
  const addButton = useRef<HTMLButtonElement>(null)
  const fields = useMemo(() => {
    const all = [...paths].map(([path, chain]) => [path, chain.at(-1) as SchemaField] as const)
    return new Map(
      all.filter(([, { dataType, children }]) => !children.length || dataType.kind === 'struct'),
    )
  }, [paths])

  function finish(next?: Condition[]): void {
    if (next) onView({ ...view, conditions: next, match: next.length > 1 ? match : 'all' })
    setEditing(undefined)
    addButton.current?.focus()
  }

  return (
    <div class="filters">
      <button
        ref={addButton}
        type="button"
        disabled={!fields.size}
        onClick={() => setEditing(conditions.length)}
      >
        <Icon name="filter" />
        Add filter
      </button>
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
      {conditions.map(([column, operator, value], index) => (
        <span class="chip" key={index}>
          <button type="button" title="Edit" onClick={() => setEditing(index)}>
            <b>{column}</b> {OPERATORS[operator]} {value}
          </button>
          <button
            type="button"
            aria-label={`Remove filter on ${column}`}
            onClick={() => finish(conditions.toSpliced(index, 1))}
          >
            <Icon name="close" />
          </button>
        </span>
      ))}
      {editing !== undefined && (
        <Editor
          key={editing}
          fields={fields}
          initial={conditions[editing] ?? [[...fields.keys()][0] as string, 'eq', '']}
          onDone={(condition) => finish(condition && conditions.toSpliced(editing, 1, condition))}
        />
      )}
    </div>
  )
}

interface EditorProps {
  fields: Map<string, SchemaField>
  initial: Condition
  onDone(condition?: Condition): void
}

function Editor({ fields, initial, onDone }: EditorProps) {
  const [[column, chosen, value], setDraft] = useState(initial)
  const first = useRef<HTMLSelectElement>(null)
  useLayoutEffect(() => first.current?.focus(), [])
  const field = fields.get(column)
  const operators = (Object.keys(OPERATORS) as Operator[]).filter(
    (operator) => field?.dataType.kind !== 'struct' || !takesValue(operator),
  )
  const operator = operators.includes(chosen) ? chosen : 'null'
  return (
    <form
      class="editor"
      onKeyDown={({ key }) => key === 'Escape' && onDone()}
      onSubmit={(event) => {
        event.preventDefault()
        onDone([column, operator, takesValue(operator) ? value : ''])
      }}
    >
      <select
        ref={first}
        aria-label="Column"
        value={column}
        onChange={({ currentTarget }) => setDraft([currentTarget.value, operator, value])}
      >
        {[...fields.keys()].map((path) => (
          <option key={path} value={path}>
            {path}
          </option>
        ))}
      </select>
      <select
        aria-label="Operator"
        value={operator}
        onChange={({ currentTarget }) => setDraft([column, currentTarget.value as Operator, value])}
      >
        {operators.map((name) => (
          <option key={name} value={name}>
            {OPERATORS[name]}
          </option>
        ))}
      </select>
      {takesValue(operator) && (
        <input
          aria-label="Value"
          value={value}
          autocapitalize="off"
          placeholder={operator === 'in' ? 'a, b, c' : field && suggest(field)}
          onInput={({ currentTarget }) => setDraft([column, operator, currentTarget.value])}
        />
      )}
      <button type="submit" class="primary">
        Apply
      </button>
      <button type="button" class="quiet" onClick={() => onDone()}>
        Cancel
      </button>
    </form>
  )
}

function suggest(field: SchemaField): string {
  if (field.dataType.kind === 'timestamp') return 'YYYY-MM-DD hh:mm:ss'
  if (field.dataType.kind === 'time') return 'hh:mm:ss'
  if (field.dataType.kind === 'date') return 'YYYY-MM-DD'
  if (field.dataType.kind === 'bool') return 'true or false'
  return isNumeric(field) ? 'Number' : 'Text'
}
