// Text from a file must not move the cursor, change colours or reorder a line. The escapes are
// JSON's, so escaped JSON still means the same.

const CONTROLS = /[\p{Control}\p{Bidi_Control}\u2028\u2029]/gu
const SHORT_ESCAPES: Record<string, string> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' }

export function escapeControls(text: string): string {
  return text.replace(CONTROLS, escapeCharacter)
}

export function escapeControlsInLines(lines: string): string {
  return lines.replace(CONTROLS, (found) => (found === '\n' ? found : escapeCharacter(found)))
}

function escapeCharacter(character: string): string {
  return SHORT_ESCAPES[character] ?? `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`
}
