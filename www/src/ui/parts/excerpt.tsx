/** Text to read or copy, which scrolls if it is long. */
export function Excerpt({ text }: { text: string | null }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <pre tabIndex={0} class={text === null ? 'null' : ''}>
      {text ?? 'null'}
    </pre>
  )
}
