interface Props {
  label: string
  share?: number
  onCancel(): void
}

export function Working({ label, share, onCancel }: Props) {
  return (
    <div class="working">
      <span class="muted">{label}</span>
      {share ? <progress aria-label={label} value={share} /> : <progress aria-label={label} />}
      <button type="button" class="quiet" onClick={onCancel}>
        Cancel
      </button>
    </div>
  )
}
