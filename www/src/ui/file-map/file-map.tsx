import { useMemo, useState } from 'preact/hooks'
import { plural } from '../../model/figures'
import type { Query } from '../../query/query'
import type { Reader } from '../../reader/client'
import type { Pruning } from '../../reader/selection/selection'
import { useTask } from '../hooks/use-task'
import { Notice } from '../parts/notice'
import { Chunks } from './chunks'

interface Props {
  reader: Reader
  /** The paths of a dataset's files, of which the map shows one. */
  files: string[] | undefined
  query: Query | undefined
  filterKey: string
  pruning: Pruning | undefined
}

export function FileMap({ reader, files, pruning, ...rest }: Props) {
  const [member, setMember] = useState(0)
  const { value: layout, problem, restart } = useTask(reader, 'layout', member)
  const plan = useMemo(() => {
    const own = pruning?.rowGroups.filter(({ file }) => file === files?.[member])
    const prunedBy = pruning?.files?.[member]?.prunedBy
    // The footer of a file that its partition rules out is not read.
    if (own?.length || !prunedBy) return own
    return layout?.groupRows.map((_, index) => ({ index, prunedBy, candidateRows: 0 }))
  }, [pruning, layout])
  const options = useMemo(() => {
    const start = files ? findSharedFolder(files).length : 0
    return files?.map((path, at) => (
      <option key={at} value={at}>
        {path.slice(start)}
        {pruning?.files?.[at]?.prunedBy && ' (pruned)'}
      </option>
    ))
  }, [files, pruning])
  return (
    <section class="file-map" aria-label="File map" tabIndex={-1} data-home>
      <header class="heading">
        <h2>File map</h2>
        {layout && <span class="muted">{plural(layout.groupRows.length, 'row group')}</span>}
      </header>
      {files && (
        <select
          aria-label="File"
          value={member}
          onChange={({ currentTarget }) => setMember(Number(currentTarget.value))}
        >
          {options}
        </select>
      )}
      {problem && <Notice problem={problem} isBrief onRetry={restart} />}
      {layout && layout.sizes.length > 0 && (
        <Chunks {...{ reader, member, layout, plan }} {...rest} />
      )}
    </section>
  )
}

function findSharedFolder(paths: string[]): string {
  let folder = paths[0] ?? ''
  do folder = folder.replace(/[^/]*\/?$/, '')
  while (!paths.every((path) => path.startsWith(folder)))
  return folder
}
