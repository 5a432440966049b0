import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks'
import type { Field } from '../../model/fields'
import { attempt } from '../../model/problem'
import { type Condition, OPERATORS, type Operator, takesValue } from '../../model/view'
import { compileCondition, listOperators } from '../../query/condition'
import { findExample } from '../../query/parse'

interface Props {
  fields: Map<string, Field>
  initial: Condition | undefined
  onApply(condition: Condition): void
  onCancel(): void
}

const HINTS: Partial<Record<Operator, string>> = {
  in: 'a, b, c',
  range: 'from, up to',
  contains: 'part',
  bbox: 'west, south, east, north',
}

export function Editor({ fields, initial = ['', 'eq', ''], onApply, onCancel }: Props) {
  const [[path, chosen, value], setDraft] = useState(initial)
  const [complaint, setComplaint] = useState<string>()
  const first = useRef<HTMLSelectElement>(null)
  const input = useRef<HTMLInputElement>(null)
  const complaintId = useId()
  useLayoutEffect(() => first.current?.focus(), [])
  const field = fields.get(path) ?? (fields.values().next().value as Field)
  const column = field.path
  const operators = listOperators(field)
  const operator = operators.includes(chosen) ? chosen : (operators[0] as Operator)

  function edit(...draft: Condition): void {
    setDraft(draft)
    setComplaint(undefined)
  }

  function submit(event: Event): void {
    event.preventDefault()
    const condition: Condition = [column, operator, takesValue(operator) ? value : '']
    const { problem } = attempt(() => compileCondition(condition, field))
    setComplaint(problem?.message)
    if (problem) input.current?.focus()
    else onApply(condition)
  }

  return (
    <form class="editor" onKeyDown={({ key }) => key === 'Escape' && onCancel()} onSubmit={submit}>
      <select
        ref={first}
        aria-label="Column"
        value={column}
        onChange={({ currentTarget }) => edit(currentTarget.value, chosen, value)}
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
        onChange={({ currentTarget }) => edit(column, currentTarget.value as Operator, value)}
      >
        {operators.map((name) => (
          <option key={name} value={name}>
            {OPERATORS[name]}
          </option>
        ))}
      </select>
      {takesValue(operator) && (
        <input
          ref={input}
          aria-label="Value"
          aria-invalid={complaint !== undefined}
          aria-describedby={complaint && complaintId}
          value={value}
          autocapitalize="off"
          placeholder={HINTS[operator] ?? findExample(field)}
          onInput={({ currentTarget }) => edit(column, operator, currentTarget.value)}
        />
      )}
      <button type="submit" class="primary">
        Apply
      </button>
      <button type="button" class="quiet" onClick={onCancel}>
        Cancel
      </button>
      {complaint && (
        <p id={complaintId} class="complaint" role="alert">
          {complaint}
        </p>
      )}
    </form>
  )
}
