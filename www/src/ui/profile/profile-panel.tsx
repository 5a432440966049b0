import type { SchemaField } from 'marquetry'
import { useEffect, useRef, useState } from 'preact/hooks'
import { formatCount, formatShare } from '../../model/figures'
import type { View } from '../../model/view'
import type { Reader } from '../../reader/client'
import type { Profile } from '../../reader/profile'
import { Facts } from '../facts'
import { Icon } from '../icon'
import { Notice } from '../notice'
import { useSize } from '../use-layout'
import { useTask } from '../use-task'
import { Working } from '../working'

interface Props {
  reader: Reader
  view: View
  filterKey: string
  paths: Map<string, SchemaField[]>
  path: string | undefined
}

export function ProfilePanel({ reader, view, filterKey, paths, path }: Props) {
  const input = path === undefined ? undefined : { view, path }
  const task = useTask(reader, 'profile', input, JSON.stringify([filterKey, path]))
  return (
    <section class="profile" aria-label="Column chart">
      <header class="heading">
        <h2>{path ?? 'Distribution'}</h2>
        {path !== undefined && <span class="type">{paths.get(path)?.at(-1)?.type}</span>}
      </header>
      {!input && (
        <p class="hint placeholder">
          <Icon name="chart" />
          Choose a column’s name to chart its values.
        </p>
      )}
      {task.isRunning && <Working label="Reading" share={task.progress} onCancel={task.cancel} />}
      {task.isCancelled && (
        <button type="button" onClick={task.restart}>
          Chart this column
        </button>
      )}
      {task.problem && <Notice problem={task.problem} />}
      {task.value && <Chart profile={task.value} />}
    </section>
  )
}

function Chart({ profile }: { profile: Profile }) {
  const { rows, nulls, facts, top } = profile
  const holder = useRef<HTMLDivElement>(null)
  const { width } = useSize(holder)
  const [hasFailed, setFailed] = useState(false)
  useEffect(() => {
    if (!width) return
    import('./plots')
      .then(({ drawProfile }) => holder.current?.replaceChildren(drawProfile(profile, width) ?? ''))
      .catch(() => setFailed(true))
  }, [profile, width])
  const nullText = nulls ? `${formatCount(nulls)} (${formatShare(nulls, rows)})` : 'None'
  return (
    <>
      <div ref={holder} class="plot" />
      {hasFailed && <p class="hint">The chart could not be drawn. Reload the page to try again.</p>}
      {top && !top.isExact && (
        <p class="hint">Too many distinct values to count each: these are lower bounds.</p>
      )}
      <Facts facts={[...facts, ['Nulls', nullText], ['Rows', formatCount(rows)]]} />
    </>
  )
}
