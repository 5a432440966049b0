import type { Plan } from 'marquetry'
import { formatBytes, formatCount, formatDuration, formatShare, plural } from '../model/figures'
import { sumRanges } from '../model/ranges'
import type { FileInfo, Reader } from '../reader/client'
import { useActivity } from './hooks/use-task'

const REASONS: Record<string, string> = { bloomFilter: 'Bloom filter', pageIndex: 'page index' }

export const describeReason = (prunedBy: string): string => REASONS[prunedBy] ?? prunedBy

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
