import type { Plan } from 'marquetry'
import { useMemo } from 'preact/hooks'
import type { Query } from '../../query/query'
import type { Reader } from '../../reader/client'
import type { Layout } from '../../reader/layout'
import { useTask } from '../hooks/use-task'

export interface MappedFile {
  reader: Reader
  /** Which of a dataset's files it is. */
  member: number
  layout: Layout
  query: Query | undefined
  filterKey: string
  plan: Plan['rowGroups'] | undefined
}

/** Why each pruned row group is so, and which bytes are left of those that lost only some pages. */
export function usePruning({ reader, member, layout, query, filterKey, plan }: MappedFile) {
  const { groupRows } = layout
  const pruned = useMemo(
    () => new Map(plan?.flatMap(({ index, prunedBy }) => (prunedBy ? [[index, prunedBy]] : []))),
    [plan],
  )
  const partial = useMemo(
    () =>
      (plan ?? [])
        .filter(
          ({ index, prunedBy, candidateRows }) =>
            !prunedBy && candidateRows < (groupRows[index] ?? 0),
        )
        .map(({ index }) => index),
    [plan],
  )
  const input = query && partial.length ? { member, query, rowGroups: partial } : undefined
  // If this fails, the map only shows less.
  const { value: live } = useTask(reader, 'liveRanges', input, input ? filterKey : '')
  const findLive = useMemo(() => {
    const groups = new Set(partial)
    return (group: number) => (pruned.has(group) ? [] : groups.has(group) ? live : undefined)
  }, [pruned, partial, live])
  return { pruned, findLive, hasPruned: pruned.size > 0 || live !== undefined }
}
