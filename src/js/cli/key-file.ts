// The file that --key-file names. No message quotes it, since any part of it may be a key.

import { readFileSync } from 'node:fs'
import { classOf } from '../base/describe.js'
import type { Decryption } from '../base/types.js'
import { UsageError } from './failure.js'

const HEX_KEY = /^(?:[\da-f]{16}){2,4}$/i

export function readKeyFile(path: string): Decryption {
  const { footerKey, columnKeys, keysById, aadPrefix, ...others } = readObject(path)
  if (Object.keys(others).length > 0)
    throw new UsageError(
      'The key file may have only footerKey, columnKeys, keysById and aadPrefix.',
    )
  if (aadPrefix !== undefined && typeof aadPrefix !== 'string')
    throw new UsageError('In the key file, aadPrefix must be text.')
  const byId = parseKeys(keysById, 'keysById')
  return {
    footerKey: footerKey === undefined ? undefined : parseKey(footerKey, 'footerKey'),
    columnKeys: Object.fromEntries(parseKeys(columnKeys, 'columnKeys')),
    getKey: (keyMetadata) => byId.get(new TextDecoder().decode(keyMetadata)),
    aadPrefix,
  }
}

function readObject(path: string): Record<string, unknown> {
  let parsed: unknown
  try {
    parsed = JSON.parse(readFileSync(path, 'utf8'))
  } catch (error) {
    const { code } = error as { code?: string }
    if (code) throw new UsageError(`Could not read the key file (${code}). Check its path.`)
  }
  if (classOf(parsed) === 'Object') return parsed as Record<string, unknown>
  throw new UsageError('The key file must be a JSON object, such as {"footerKey": "HEX DIGITS"}.')
}

function parseKeys(keys: unknown, name: string): Map<string, Uint8Array> {
  if (keys === undefined) return new Map()
  if (classOf(keys) !== 'Object')
    throw new UsageError(`In the key file, ${name} must be an object.`)
  const entries = Object.entries(keys as object)
  return new Map(entries.map(([id, key]) => [id, parseKey(key, `each value of ${name}`)]))
}

function parseKey(key: unknown, name: string): Uint8Array {
  if (typeof key === 'string' && HEX_KEY.test(key)) return Buffer.from(key, 'hex')
  throw new UsageError(`In the key file, ${name} must be 32, 48 or 64 hexadecimal digits.`)
}
