import type { Plan } from 'marquetry'
import { formatBytes, formatCount, formatDuration, formatShare, plural } from '../model/figures'
import { sumRanges } from '../model/ranges'
import type { FileInfo, Reader } from '../reader/client'
import { type Task, useActivity } from './use-task'
import { Working } from './working'

const REASONS: Record<string, string> = { bloomFilter: 'Bloom filter', pageIndex: 'page index' }

export const describeReason = (prunedBy: string): string => REASONS[prunedBy] ?? prunedBy

interface CountProps {
  count: Task<'count'> | undefined
  rows: number
  total: number
  onJump(row: number): void
}

export function RowCount({ count, rows, total, onJump }: CountProps) {
  let text = plural(total, 'row')
  if (count)
    text = count.value ? `${formatCount(rows)} of ${text}` : `At least ${plural(rows, 'row')}`
  return (
    <div class="row-count">
      <output aria-label="Row count" aria-busy={count?.isRunning}>
        {text}
      </output>
      {count?.isRunning && (
        <Working label="Counting" share={count.progress?.share} onCancel={count.cancel} />
      )}
      {count?.isCancelled && (
        <button type="button" class="quiet" onClick={count.restart}>
          Count the rest
        </button>
      )}
      <form
        onSubmit={(event) => {
          event.preventDefault()
          const digits = String(new FormData(event.currentTarget).get('row')).replace(/\D/g, '')
          if (digits) onJump(Number(digits) - 1)
        }}
      >
        <input
          name="row"
          aria-label="Go to row"
          placeholder="Go to row"
          inputMode="numeric"
          pattern="[0-9, _]+"
          autocomplete="off"
        />
      </form>
    </div>
  )
}

interface MeterProps {
  reader: Reader
  info: FileInfo
  isLocal: boolean
  plan: Plan['rowGroups'] | undefined
}

export function TrafficMeter({ reader, info, isLocal, plan }: MeterProps) {
  const { ranges, bytes, requests, milliseconds } = useActivity(reader)
  const size = info.byteLength
  const covered = sumRanges(ranges)
  return (
    <footer class="traffic">
      <span title={`${formatBytes(bytes)} with repeats`}>
        {size !== undefined && (
          <progress aria-label="Share of the file read" value={covered} max={size} />
        )}
        {isLocal ? 'Read' : 'Fetched'} <b>{formatBytes(covered)}</b>
        {size !== undefined && ` of ${formatBytes(size)} (${formatShare(covered, size)})`}
      </span>
      <span>{plural(requests, isLocal ? 'read' : 'request')}</span>
      <span>
        <span class="wide">Last read </span>
        {formatDuration(milliseconds)}
      </span>
      {plan && <span>{describePruning(plan, info)}</span>}
      {info.downloaded && <span>The server does not serve ranges</span>}
      <span class="origin">
        {isLocal
          ? 'This file stays on your device'
          : info.createdBy && `Written by ${info.createdBy.slice(0, 80)}`}
      </span>
    </footer>
  )
}

function describePruning(plan: Plan['rowGroups'], { numRows }: FileInfo): string {
  const reasons = plan.flatMap(({ prunedBy }) => (prunedBy ? [describeReason(prunedBy)] : []))
  const skipped = numRows - plan.reduce((sum, group) => sum + group.candidateRows, 0)
  if (!skipped) return 'Nothing pruned'
  const by = [...new Set(reasons)].join(', ') || 'page index'
  const groups = `${formatCount(reasons.length)} of ${plural(plan.length, 'row group')}`
  return `Pruned ${groups}, ${formatShare(skipped, numRows)} of rows, by ${by}`
}
