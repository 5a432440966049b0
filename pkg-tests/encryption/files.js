// Encrypted files, with the `decryption` that reads each.
import { readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { corpusFile } from '../support/corpus.js'
import { writeFiles } from '../support/files.js'

export const paths = await writeFiles('encrypted')
const cases = JSON.parse(readFileSync(join(dirname(paths.table), 'keys.json'), 'utf8'))

const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([name, value]) => [name, change(value)]))
const fromHex = (hex) => Buffer.from(hex, 'hex')

/** What writers/encrypted.py wrote, by name. `plain` is the path of the twin. */
export const written = Object.fromEntries(
  Object.entries(cases).map(([name, scheme]) => {
    const decryption = {
      footerKey: fromHex(scheme.footerKey),
      columnKeys: mapValues(scheme.columnKeys, fromHex),
      aadPrefix: scheme.storesPrefix ? undefined : scheme.aadPrefix,
    }
    const path = paths[name]
    const plain = paths[`${name}.plain`]
    return [name, { name, path, plain, scheme, decryption, bytes: readFileSync(path) }]
  }),
)

export const matrix = Object.values(written).filter(({ name }) => name.startsWith('matrix'))

/** The keys of Apache's files, by their ids, as parquet-testing's README gives them. */
export const APACHE_KEYS = {
  kf: '0123456789012345',
  kc1: '1234567890123450',
  kc2: '1234567890123451',
}
const LONG_COLUMN_KEYS = [1, 2, 3, 4, 5, 6, 7, 8].map((n) => [
  `kc${n}`,
  `1234567890123456789012345678901${n + 1}`,
])
const LONG_KEYS = {
  kf: '01234567890123456789012345678901',
  ...Object.fromEntries(LONG_COLUMN_KEYS),
}

/** Plain data, so that it can go to a page. */
export function describeApacheKeys(name) {
  const material = corpusFile(`_KEY_MATERIAL_FOR_${name}.json`)
  return {
    keys: name.startsWith('aes256') ? LONG_KEYS : APACHE_KEYS,
    aadPrefix: name.includes('disable_aad_storage') ? 'tester' : undefined,
    external: name.startsWith('external') ? JSON.parse(readFileSync(material, 'utf8')) : undefined,
  }
}

/** Runs in Node and in a page. Where the metadata is JSON, `keys` are the master keys. */
export function toDecryption({ keys, aadPrefix, external }) {
  const encode = (text) => new TextEncoder().encode(text)
  const fromBase64 = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))
  async function unwrap(wrapped, bytes, additionalData) {
    const key = await crypto.subtle.importKey('raw', bytes, 'AES-GCM', false, ['decrypt'])
    const sealed = fromBase64(wrapped)
    const algorithm = { name: 'AES-GCM', iv: sealed.subarray(0, 12), additionalData }
    return new Uint8Array(await crypto.subtle.decrypt(algorithm, key, sealed.subarray(12)))
  }
  async function getKey(metadata) {
    const text = new TextDecoder().decode(metadata)
    if (!text.startsWith('{')) return encode(keys[text])
    const material = JSON.parse(external?.[JSON.parse(text).keyReference] ?? text)
    const id = material.masterKeyID
    if (!material.doubleWrapping) return unwrap(material.wrappedDEK, encode(keys[id]), encode(id))
    const wrapper = await unwrap(material.wrappedKEK, encode(keys[id]), encode(id))
    return unwrap(material.wrappedDEK, wrapper, fromBase64(material.keyEncryptionKeyID))
  }
  return { getKey, aadPrefix }
}
