import { useState } from 'preact/hooks'

export function CopyButton({ text }: { text: string }) {
  const [label, setLabel] = useState('Copy')

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text)
      setLabel('Copied')
    } catch {
      setLabel('The browser refused to copy')
    }
  }

  return (
    <button type="button" aria-live="polite" onClick={copy}>
      {label}
    </button>
  )
}
