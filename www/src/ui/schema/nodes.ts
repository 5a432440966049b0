// The lines of the schema tree.
import { type Field, isStruct } from '../../model/fields'

export interface Node {
  field: Field
  /** The top-level field that it is, or lies in. */
  root: Field
  /** What to chart: inside a list or a map, that list or map. */
  chartable: Field
  level: number
  position: number
  siblings: number
  isOpen: boolean
}

export function isMatch({ path }: Field, search: string): boolean {
  return path.toLowerCase().includes(search.toLowerCase())
}

/** A search keeps the fields that match and opens those on the way to them. */
export function listNodes(schema: Field[], search: string, expanded: Set<Field>): Node[] {
  const leadsToMatch = (field: Field): boolean =>
    isMatch(field, search) || field.children.some(leadsToMatch)
  const visit = (fields: Field[], parent?: Node): Node[] =>
    fields.filter(leadsToMatch).flatMap((field, at, { length }) => {
      const isInside = parent && (parent.chartable !== parent.field || !isStruct(parent.field))
      const node = {
        field,
        root: parent?.root ?? field,
        chartable: isInside ? parent.chartable : field,
        level: (parent?.level ?? 0) + 1,
        position: at + 1,
        siblings: length,
        isOpen: expanded.has(field) || !isMatch(field, search),
      }
      return node.isOpen ? [node, ...visit(field.children, node)] : [node]
    })
  return visit(schema)
}

/** The index of the node that a search means: one of just that name, or else the first match. */
export function findBest(nodes: Node[], search: string): number {
  const isSame = (text: string): boolean => text.toLowerCase() === search.toLowerCase()
  const exact = nodes.findIndex(({ field }) => isSame(field.path) || isSame(field.name))
  return exact < 0 ? nodes.findIndex(({ field }) => isMatch(field, search)) : exact
}
