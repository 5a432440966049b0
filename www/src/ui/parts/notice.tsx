import type { ComponentChildren } from 'preact'
import { wordProblem } from '../../model/notices'
import type { Problem } from '../../model/problem'
import { KeyForm } from './key-form'

interface Props {
  problem: Problem
  /** For a problem that another notice explains. */
  isBrief?: boolean
  onRetry?(): void
  children?: ComponentChildren
}

export function Notice({ problem, isBrief, onRetry, children }: Props) {
  const [title, ...lines] = wordProblem(problem)
  const isLocked = problem.code === 'ENCRYPTED'
  return (
    <div class="notice" role={isBrief ? undefined : 'alert'}>
      <strong>{title}</strong>
      {!isBrief && lines.map((line) => <p key={line}>{line}</p>)}
      {isLocked && !isBrief && <KeyForm key={problem.column} column={problem.column} />}
      {onRetry && !isLocked && (
        <button type="button" onClick={onRetry}>
          Try again
        </button>
      )}
      {children}
    </div>
  )
}
