import type { ComponentChildren } from 'preact'
import { wordProblem } from '../../model/notices'
import type { Problem } from '../../model/problem'

interface Props {
  problem: Problem
  /** For a problem that another notice explains. */
  isBrief?: boolean
  onRetry?(): void
  children?: ComponentChildren
}

export function Notice({ problem, isBrief, onRetry, children }: Props) {
  const [title, ...lines] = wordProblem(problem)
  return (
    <div class="notice" role={isBrief ? undefined : 'alert'}>
      <strong>{title}</strong>
      {!isBrief && lines.map((line) => <p key={line}>{line}</p>)}
      {onRetry && (
        <button type="button" onClick={onRetry}>
          Try again
        </button>
      )}
      {children}
    </div>
  )
}
