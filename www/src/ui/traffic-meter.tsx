import { formatCount, formatDuration, formatShare, formatSize, plural } from '../model/figures'
import type { Reader } from '../reader/client'
import type { Pruning } from '../reader/selection/selection'
import type { TableInfo } from '../reader/table'
import { useActivity } from './hooks/use-task'

const REASONS: Record<string, string> = { bloomFilter: 'Bloom filter', pageIndex: 'page index' }

export const describeReason = (prunedBy: string): string => REASONS[prunedBy] ?? prunedBy

interface MeterProps {
  reader: Reader
  info: TableInfo
  isLocal: boolean
  pruning: Pruning | undefined
}

export function TrafficMeter({ reader, info, isLocal, pruning }: MeterProps) {
  const { covered: fetched, bytes, requests, milliseconds } = useActivity(reader)
  const size = info.byteLength
  // A listing is fetched too, and is no part of the size.
  const covered = Math.min(fetched, size ?? fetched)
  return (
    <footer class="traffic">
      <span title={`${formatSize(bytes)} with repeats`}>
        {size !== undefined && (
          <progress aria-label="Share of the file read" value={covered} max={size} />
        )}
        {isLocal ? 'Read' : 'Fetched'} <b>{formatSize(covered)}</b>
        {size !== undefined && ` of ${formatSize(size)} (${formatShare(covered, size)})`}
      </span>
      <span>{plural(requests, isLocal ? 'read' : 'request')}</span>
      <span>
        <span class="wide">Last read </span>
        {formatDuration(milliseconds)}
      </span>
      {pruning && <span>{describePruning(pruning, info)}</span>}
      {info.downloaded && <span>The server does not serve ranges</span>}
      <span class="origin">
        {isLocal
          ? `${info.files ? 'These files stay' : 'This file stays'} on your device`
          : info.createdBy && `Written by ${info.createdBy.slice(0, 80)}`}
      </span>
    </footer>
  )
}

function describePruning({ files, rowGroups }: Pruning, { numRows }: TableInfo): string {
  const hasPrunedFile = files?.some(({ prunedBy }) => prunedBy)
  const [parts, noun] = files && hasPrunedFile ? [files, 'file'] : [rowGroups, 'row group']
  const reasons = parts.flatMap(({ prunedBy }) => (prunedBy ? [describeReason(prunedBy)] : []))
  const skipped = numRows && numRows - parts.reduce((sum, part) => sum + part.candidateRows, 0)
  if (!skipped && !reasons.length) return 'Nothing pruned'
  return [
    `Pruned ${formatCount(reasons.length)} of ${plural(parts.length, noun)}`,
    skipped && `${formatShare(skipped, numRows)} of rows`,
    `by ${[...new Set(reasons)].join(', ') || 'page index'}`,
  ]
    .filter(Boolean)
    .join(', ')
}
