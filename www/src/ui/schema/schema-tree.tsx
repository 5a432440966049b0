// biome-ignore-all lint/a11y/useFocusableInteractive: focus stays on the tree, by aria-activedescendant
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks'
import { clamp } from '../../model/arithmetic'
import { chooseColumns } from '../../model/columns'
import { type Field, isStruct, nameType } from '../../model/fields'
import { formatCount } from '../../model/figures'
import type { View } from '../../model/view'
import { useVirtual } from '../hooks/use-layout'
import { Icon } from '../parts/icon'
import { findBest, listNodes, type Node } from './nodes'

interface Props {
  schema: Field[]
  columns: number[]
  charted: Field | undefined
  onColumns(choice: Pick<View, 'columns' | 'hide'>): void
  onChart(field: Field): void
  /** Brings a top-level column into the grid. */
  onSeek(name: string): void
  onShowRows(): void
}

const HEIGHT = 32

export function SchemaTree(props: Props) {
  const { schema, columns, charted, onColumns, onChart, onSeek, onShowRows } = props
  const [search, setSearch] = useState('')
  const [expanded, setExpanded] = useState(
    () => new Set(schema.length <= 30 ? schema.filter(isStruct) : []),
  )
  const [cursor, setCursor] = useState(0)
  const nodes = useMemo(() => listNodes(schema, search, expanded), [schema, search, expanded])
  const found = nodes.filter(({ level }) => level === 1).map(({ field }) => field)
  const shown = useMemo(
    () => new Set(columns.map((index) => (schema[index] as Field).name)),
    [schema, columns],
  )
  const scroller = useRef<HTMLDivElement>(null)
  const list = useVirtual(scroller, {
    count: nodes.length,
    estimateSize: () => HEIGHT,
    overscan: 6,
  })
  const active = Math.min(cursor, nodes.length - 1)

  const items = list.getVirtualItems()

  useLayoutEffect(() => {
    const best = search ? findBest(nodes, search) : -1
    const node = nodes[best]
    if (!node) return
    move(best)
    onSeek(node.root.name)
  }, [search])

  function move(index: number): void {
    const next = clamp(index, 0, nodes.length - 1)
    setCursor(next)
    list.scrollToIndex(next)
  }

  function show(fields: Field[], isShown: boolean): void {
    const names = new Set(shown)
    for (const { name } of fields) names[isShown ? 'add' : 'delete'](name)
    onColumns(chooseColumns(schema, names))
  }

  function choose({ root, chartable }: Node): void {
    onSeek(root.name)
    onChart(chartable)
  }

  function showFound(): void {
    const root = nodes[active]?.root
    if (!root) return
    if (!shown.has(root.name)) show([root], true)
    onSeek(root.name)
    onShowRows()
  }

  function expand(field: Field, isOpen: boolean): void {
    setExpanded(
      new Set(isOpen ? [...expanded, field] : [...expanded].filter((other) => other !== field)),
    )
  }

  function onKeyDown(event: KeyboardEvent): void {
    const node = nodes[active]
    if (!node) return
    const { field, level, isOpen } = node
    const parent = (): number =>
      nodes.findLastIndex((other, at) => at < active && other.level < level)
    const action = {
      ArrowDown: () => move(active + 1),
      ArrowUp: () => move(active - 1),
      Home: () => move(0),
      End: () => move(nodes.length),
      ArrowRight: () => field.children.length && (isOpen ? move(active + 1) : expand(field, true)),
      ArrowLeft: () => (expanded.has(field) ? expand(field, false) : level > 1 && move(parent())),
      ' ': () => level === 1 && show([field], !shown.has(field.name)),
      Enter: () => choose(node),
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
    else choose(node)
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
        onInput={({ currentTarget }) => setSearch(currentTarget.value.trim())}
        onKeyDown={({ key }) => key === 'Enter' && showFound()}
      />
      {!nodes.length && <p class="hint">No column has that name.</p>}
      <div
        ref={scroller}
        class="tree"
        role="tree"
        tabIndex={0}
        aria-label="Schema. Space shows or hides a column, and Enter charts it."
        aria-multiselectable
        aria-activedescendant={
          items.some(({ index }) => index === active) ? `node-${active}` : undefined
        }
        onKeyDown={onKeyDown}
        onClick={onClick}
      >
        <div style={{ height: `${list.getTotalSize()}px` }}>
          {items.map(({ index, start }) => {
            const { field, level, position, siblings, chartable, isOpen } = nodes[index] as Node
            return (
              <div
                key={index}
                id={`node-${index}`}
                role="treeitem"
                data-index={index}
                data-active={index === active || undefined}
                data-charted={chartable === charted || undefined}
                aria-level={level}
                aria-posinset={position}
                aria-setsize={siblings}
                aria-checked={level === 1 ? shown.has(field.name) : undefined}
                aria-expanded={field.children.length ? isOpen : undefined}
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
                <span class="type">{nameType(field)}</span>
              </div>
            )
          })}
        </div>
      </div>
    </section>
  )
}

function describe({ name, type, physicalType, logicalType, nullable }: Field): string {
  const stored = [physicalType, logicalType, nullable ? 'nullable' : 'required'].filter(Boolean)
  return `${name}: ${type}\n${stored.join(', ')}`
}
