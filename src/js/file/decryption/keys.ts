// The user's keys. No message here describes a value, since any of them may be a key.

import { viewBytes } from '../../base/bytes.js'
import { checkOptions, type Rule, type Rules } from '../../base/check.js'
import { classOf, quote } from '../../base/describe.js'
import { ParquetError } from '../../base/error.js'
import type { Bytes, Decryption } from '../../base/types.js'
import type { ImportedKey } from './cipher.js'

type CheckedKey = Bytes | CryptoKey

const KEY_BYTES = [16, 24, 32]
const AES_192_BYTES = 24

function demand(expected: string, accepts: (value: unknown) => boolean): Rule {
  return (value, name) => {
    if (!accepts(value)) throw new ParquetError('INVALID_OPTION', `${name} must be ${expected}.`)
  }
}

const object = demand('an object', (value) => classOf(value) === 'Object')

const RULES: Rules<Decryption> = {
  footerKey: checkKey,
  columnKeys: object,
  getKey: demand('a function', (value) => typeof value === 'function'),
  aadPrefix: demand('text or bytes', (value) => typeof value === 'string' || !!viewBytes(value)),
}

/** Gives a copy of bytes, so that the user can wipe theirs. */
function checkKey(key: unknown, name: string): CheckedKey {
  const bytes = viewBytes(key)
  if (bytes && KEY_BYTES.includes(bytes.length)) return bytes.slice()
  const { algorithm, usages } = classOf(key) === 'CryptoKey' ? (key as CryptoKey) : ({} as never)
  if (algorithm?.name === 'AES-GCM' && usages.includes('decrypt')) return key as CryptoKey
  throw new ParquetError(
    'INVALID_OPTION',
    `${name} must be a Uint8Array of 16, 24 or 32 bytes, or an AES-GCM CryptoKey that may decrypt.`,
  )
}

/** The option `decryption`, checked. */
export class Keys {
  readonly aadPrefix: Bytes | undefined
  readonly #footerKey: CheckedKey | undefined
  readonly #columnKeys = new Map<string, CheckedKey>()
  readonly #getKey: Decryption['getKey']

  constructor(given: unknown) {
    object(given, 'decryption')
    const { footerKey, columnKeys, aadPrefix } = checkOptions(given, RULES, 'decryption')
    this.#footerKey = footerKey && checkKey(footerKey, 'decryption.footerKey')
    for (const [path, key] of Object.entries(columnKeys ?? {})) {
      if (key !== undefined)
        this.#columnKeys.set(path, checkKey(key, `decryption.columnKeys[${quote(path)}]`))
    }
    // It may be a method of a class.
    this.#getKey = (given as Decryption).getKey?.bind(given)
    this.aadPrefix =
      typeof aadPrefix === 'string'
        ? new TextEncoder().encode(aadPrefix)
        : viewBytes(aadPrefix)?.slice()
  }

  /** What `columnKeys` has for a leaf, or else for the nearest group above it. */
  listed(path: string[]): CheckedKey | undefined {
    if (path.length === 0) return undefined
    return this.#columnKeys.get(path.join('.')) ?? this.listed(path.slice(0, -1))
  }

  /** The key of the leaf at `path`, or without one the footer's. */
  async find(keyMetadata: Bytes, path?: string[]): Promise<CheckedKey | undefined> {
    const listed = path ? this.listed(path) : this.#footerKey
    if (listed) return listed
    const column = path?.join('.')
    let key: unknown
    try {
      key = await this.#getKey?.(keyMetadata.slice(), column)
    } catch (cause) {
      const owner = column === undefined ? 'the footer' : `column ${quote(column)}`
      throw new ParquetError(
        'ENCRYPTED',
        `decryption.getKey failed for ${owner}, which is encrypted. See this error's cause.`,
        { column, cause },
      )
    }
    return key === undefined || key === null ? undefined : checkKey(key, 'What getKey gives')
  }
}

/** Bytes become keys that cannot be extracted, and only those go to workers. */
export async function importKey(key: CheckedKey, isCtr: boolean): Promise<ImportedKey> {
  if (!(key instanceof Uint8Array)) {
    if (isCtr) requireEncryptUsage(key, 'A file that uses AES-CTR')
    return { gcm: key }
  }
  const importAs = (name: string): Promise<CryptoKey> =>
    crypto.subtle.importKey('raw', key, name, false, ['encrypt', 'decrypt'])
  try {
    const gcm = await importAs('AES-GCM')
    return isCtr ? { gcm, ctr: await importAs('AES-CTR') } : { gcm }
  } catch {
    const known = key.length === AES_192_BYTES ? ", as Chromium's does" : ''
    throw new ParquetError(
      'UNSUPPORTED',
      `This runtime's WebCrypto refuses ${key.length * 8}-bit AES keys${known}. Read the file in another, such as Node.`,
    )
  }
}

export function requireEncryptUsage(key: CryptoKey, subject: string): void {
  if (key.usages.includes('encrypt')) return
  throw new ParquetError(
    'INVALID_OPTION',
    `${subject} needs a CryptoKey with the usages 'encrypt' and 'decrypt'.`,
  )
}
