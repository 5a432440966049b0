export interface ListedBar {
  label: string
  size: number
  figure: string
  title: string
  onPick?(): void
}

/** Each label has the whole width, and its bar lies under it. */
export function BarList({ label, bars }: { label: string; bars: ListedBar[] }) {
  const most = bars.reduce((most, { size }) => Math.max(most, size), 1)
  return (
    <ol class="bar-list" aria-label={label}>
      {bars.map(({ label, size, figure, title, onPick }, at) => {
        const content = (
          <>
            <span class={label ? '' : 'null'}>{label || 'empty'}</span>{' '}
            <span class="muted">{figure}</span>
            <i style={{ width: `${(100 * size) / most}%` }} />
          </>
        )
        return (
          <li key={at} title={title}>
            {onPick ? (
              <button type="button" onClick={onPick}>
                {content}
              </button>
            ) : (
              <div>{content}</div>
            )}
          </li>
        )
      })}
    </ol>
  )
}
