/** Text to read or copy, which scrolls if it is long. */
export function Excerpt({ text, isCode }: { text: string | null; isCode?: boolean }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <pre tabIndex={0} class={text === null ? 'null' : isCode ? 'code' : ''}>
      {text ?? 'null'}
    </pre>
  )
}
