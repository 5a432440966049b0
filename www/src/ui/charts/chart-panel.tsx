import { useEffect, useRef } from 'preact/hooks'
import { type Field, nameType } from '../../model/fields'
import { formatCount, formatShare, plural } from '../../model/figures'
import type { Problem } from '../../model/problem'
import type { Condition } from '../../model/view'
import type { Query } from '../../query/query'
import type { Reader } from '../../reader/client'
import type { Profile } from '../../reader/profile/profile'
import type { Bar } from '../../reader/profile/summary'
import { useTask } from '../hooks/use-task'
import { BarList } from '../parts/bar-list'
import { Facts } from '../parts/facts'
import { Icon } from '../parts/icon'
import { Notice } from '../parts/notice'
import { Working } from '../parts/working'
import { Histogram } from './histogram'
import { ShapeMap } from './shape-map'

interface Props {
  reader: Reader
  query: Query | undefined
  filterKey: string
  /** The rows that match, once they are counted. */
  total: number | undefined
  field: Field | undefined
  /** One that is on screen already. */
  knownProblem: Problem | undefined
  onNarrow(condition: Condition): void
}

export function ChartPanel(props: Props) {
  const { reader, query, filterKey, total, field, knownProblem, onNarrow } = props
  const input = query && field && { query, id: field.id }
  const key = JSON.stringify([filterKey, input?.id, query?.binary])
  const { value, progress = 0, problem, ...task } = useTask(reader, 'profile', input, key)
  const isRepeat = problem && problem.code === knownProblem?.code
  const section = useRef<HTMLElement>(null)
  useEffect(() => void section.current?.scrollIntoView({ block: 'nearest' }), [field])
  return (
    <section ref={section} class="profile" aria-label="Column chart" tabIndex={-1} data-home>
      <header class="heading">
        <h2>{field?.path ?? 'Distribution'}</h2>
        {field && <span class="type">{nameType(field)}</span>}
      </header>
      {!field && (
        <p class="hint placeholder">
          <Icon name="chart" />
          Choose a column in the list to chart its values.
        </p>
      )}
      {task.isRunning && (
        <Working label="Reading" share={total && progress / total} onCancel={task.cancel} />
      )}
      {task.isCancelled && (
        <button type="button" onClick={task.restart}>
          Chart this column
        </button>
      )}
      {problem && <Notice problem={problem} isBrief={isRepeat} onRetry={task.restart} />}
      {value && field && (
        <Figure
          profile={value}
          field={field}
          onPick={
            field.hasOwnPath ? (condition) => onNarrow([field.path, ...condition]) : undefined
          }
        />
      )}
    </section>
  )
}

interface FigureProps {
  profile: Profile
  field: Field
  onPick: ((condition: NonNullable<Bar['condition']>) => void) | undefined
}

function Figure({ profile: { rows, nulls, facts, chart }, field, onPick }: FigureProps) {
  const nullText = nulls ? `${formatCount(nulls)} (${formatShare(nulls, rows)})` : 'None'
  const picker = ({ condition }: Bar) => onPick && condition && (() => onPick(condition))
  const prefix = chart?.kind === 'top' && !chart.isExact ? '≥ ' : ''
  return (
    <>
      {chart?.kind === 'histogram' && <Histogram {...chart} onPick={(bar) => picker(bar)?.()} />}
      {chart?.kind === 'map' && field.geometry && (
        <ShapeMap
          {...chart}
          geometry={field.geometry}
          onBox={onPick && ((box) => onPick(['bbox', box.join(', ')]))}
        />
      )}
      {chart?.kind === 'top' && (
        <BarList
          label="Most frequent values"
          bars={chart.bars.map((bar) => ({
            label: bar.label,
            size: bar.count,
            figure: `${prefix}${formatCount(bar.count)} (${formatShare(bar.count, rows)})`,
            title: `${bar.label}: ${prefix}${plural(bar.count, 'row')}`,
            onPick: picker(bar),
          }))}
        />
      )}
      {prefix && (
        <p class="hint">Too many distinct values to count each: these are lower bounds.</p>
      )}
      <Facts facts={[...facts, ['Nulls', nullText], ['Rows', formatCount(rows)]]} />
    </>
  )
}
