// biome-ignore-all lint/a11y/useFocusableInteractive: focus stays on the tree, by aria-activedescendant
import type { SchemaField } from 'marquetry'
import { useMemo, useRef, useState } from 'preact/hooks'
import { isStruct } from '../model/fields'
import { formatCount } from '../model/figures'
import { clamp } from '../model/ranges'
import { Icon } from './icon'
import { useVirtual } from './use-layout'

interface Props {
  schema: SchemaField[]
  columns: number[]
  charted: string | undefined
  onColumns(names: string[] | undefined): void
  onChart(path: string): void
}

interface Node {
  field: SchemaField
  level: number
  position: number
  siblings: number
  /** What to chart: inside a list or a map, that list or map. */
  path: string
}

const HEIGHT = 32

export function SchemaTree({ schema, columns, charted, onColumns, onChart }: Props) {
  const [search, setSearch] = useState('')
  const [expanded, setExpanded] = useState(
    () => new Set(schema.length <= 30 ? schema.filter(isStruct) : []),
  )
  const [cursor, setCursor] = useState(0)
  const found = useMemo(
    () => schema.filter(({ name }) => name.toLowerCase().includes(search.toLowerCase())),
    [schema, search],
  )
  const nodes = useMemo(() => flatten(found, expanded), [found, expanded])
  const shown = useMemo(
    () => new Set(columns.map((index) => schema[index]?.name)),
    [schema, columns],
  )
  const scroller = useRef<HTMLDivElement>(null)
  const list = useVirtual(scroller, {
    count: nodes.length,
    estimateSize: () => HEIGHT,
    overscan: 6,
  })
  const active = Math.min(cursor, nodes.length - 1)

  function show(fields: SchemaField[], isShown: boolean): void {
    const changed = new Set(fields.map(({ name }) => name))
    const names = schema
      .map(({ name }) => name)
      .filter((name) => (changed.has(name) ? isShown : shown.has(name)))
    onColumns(names.length === schema.length ? undefined : [...new Set(names)])
  }

  function expand(field: SchemaField, isOpen: boolean): void {
    setExpanded(
      new Set(isOpen ? [...expanded, field] : [...expanded].filter((other) => other !== field)),
    )
  }

  function onKeyDown(event: KeyboardEvent): void {
    const node = nodes[active]
    if (!node) return
    const { field, level, path } = node
    const move = (index: number): void => {
      const next = clamp(index, 0, nodes.length - 1)
      setCursor(next)
      list.scrollToIndex(next)
    }
    const parent = (): number =>
      nodes.findLastIndex((other, at) => at < active && other.level < level)
    const action = {
      ArrowDown: () => move(active + 1),
      ArrowUp: () => move(active - 1),
      Home: () => move(0),
      End: () => move(nodes.length),
      ArrowRight: () =>
        field.children.length && (expanded.has(field) ? move(active + 1) : expand(field, true)),
      ArrowLeft: () => (expanded.has(field) ? expand(field, false) : level > 1 && move(parent())),
      ' ': () => level === 1 && show([field], !shown.has(field.name)),
      Enter: () => onChart(path),
    }[event.key]
    if (!action) return
    event.preventDefault()
    action()
  }

  function onClick({ target }: MouseEvent): void {
    const element = target as Element
    const index = Number(element.closest<HTMLElement>('[data-index]')?.dataset.index)
    const node = nodes[index]
    if (!node) return
    setCursor(index)
    if (element.closest('.tick')) show([node.field], !shown.has(node.field.name))
    else if (element.closest('.twist')) expand(node.field, !expanded.has(node.field))
    else onChart(node.path)
  }

  return (
    <section class="schema" aria-label="Columns">
      <header class="heading">
        <h2>Columns</h2>
        <span class="muted">
          {formatCount(columns.length)}/{formatCount(schema.length)}
        </span>
        <button type="button" class="quiet" onClick={() => show(found, true)}>
          All
        </button>
        <button type="button" class="quiet" onClick={() => show(found, false)}>
          None
        </button>
      </header>
      <input
        type="search"
        aria-label="Find a column"
        placeholder="Find a column"
        onInput={({ currentTarget }) => setSearch(currentTarget.value)}
      />
      {!nodes.length && <p class="hint">No column has that name.</p>}
      <div
        ref={scroller}
        class="tree"
        role="tree"
        tabIndex={0}
        aria-label="Schema. Space shows or hides a column, and Enter charts it."
        aria-multiselectable
        aria-activedescendant={`node-${active}`}
        onKeyDown={onKeyDown}
        onClick={onClick}
      >
        <div style={{ height: `${list.getTotalSize()}px` }}>
          {list.getVirtualItems().map(({ index, start }) => {
            const { field, level, position, siblings, path } = nodes[index] as Node
            return (
              <div
                key={index}
                id={`node-${index}`}
                role="treeitem"
                data-index={index}
                data-active={index === active || undefined}
                data-charted={path === charted || undefined}
                aria-level={level}
                aria-posinset={position}
                aria-setsize={siblings}
                aria-checked={level === 1 ? shown.has(field.name) : undefined}
                aria-expanded={field.children.length ? expanded.has(field) : undefined}
                title={describe(field)}
                style={{ top: `${start}px`, paddingLeft: `${level === 1 ? 0 : 16 + 12 * level}px` }}
              >
                {level === 1 && (
                  <span class="tick">
                    <Icon name="check" />
                  </span>
                )}
                <span class="name">{field.name}</span>
                {field.children.length > 0 && (
                  <span class="twist">
                    <Icon name="caret" />
                  </span>
                )}
                <span class="type">{field.type}</span>
              </div>
            )
          })}
        </div>
      </div>
    </section>
  )
}

function flatten(
  fields: SchemaField[],
  expanded: Set<SchemaField>,
  parent?: Node,
  isInside = false,
): Node[] {
  return fields.flatMap((field, at) => {
    const path = !parent ? field.name : isInside ? parent.path : `${parent.path}.${field.name}`
    const node = {
      field,
      path,
      level: (parent?.level ?? 0) + 1,
      position: at + 1,
      siblings: fields.length,
    }
    if (!expanded.has(field)) return [node]
    return [node, ...flatten(field.children, expanded, node, isInside || !isStruct(field))]
  })
}

function describe({ name, type, physicalType, logicalType, nullable }: SchemaField): string {
  const stored = [physicalType, logicalType, nullable ? 'nullable' : 'required'].filter(Boolean)
  return `${name}: ${type}\n${stored.join(', ')}`
}
