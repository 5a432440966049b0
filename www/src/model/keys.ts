// The keys of an encrypted file. They are held in memory only, apart from the view and the source.
import { parseBytes } from '../../../src/js/values/parse'
import { attempt } from './problem'

export interface Keys {
  /** Each with the column that asked for it. The footer's has none. */
  given: { column: string | undefined; key: Uint8Array }[]
  aadPrefix?: string
}

const KEY_BYTES = [16, 24, 32]

/** All that a text may mean: 32 digits are hex for 16 bytes, base64 for 24 and themselves 32. */
export function readKey(typed: string): Uint8Array[] {
  const text = typed.trim()
  const binary = attempt(() => atob(text.replaceAll('-', '+').replaceAll('_', '/'))).value
  return [
    parseBytes(text.replace(/^(0x)?/i, '0x')),
    Uint8Array.from(binary ?? '', (character) => character.charCodeAt(0)),
    ...[...new Set([text, typed])].map((spelling) => new TextEncoder().encode(spelling)),
  ].filter((key): key is Uint8Array => KEY_BYTES.includes(key?.length ?? 0))
}
