// Decrypts one module with WebCrypto. src/encryption/mod.rs has the layout of a module.

import { joinBytes } from '../../base/bytes.js'
import type { Bytes } from '../../base/types.js'

/** The specification's module types. Rust names the others. */
export const MODULE = {
  footer: 0,
  columnMetadata: 1,
  dataPage: 2,
  dictionaryPage: 3,
  dataHeader: 4,
}

export interface ImportedKey {
  gcm: CryptoKey
  /** Only if the key came as bytes, and the file uses AES-CTR. */
  ctr?: CryptoKey
}

/** What all the modules of a file share. */
export interface FileCipher {
  /** The AAD prefix, and the file's unique part. */
  aad: Bytes
  /** Whether page bodies use AES-CTR. */
  isCtr: boolean
}

/** What a module's tag vouches for, beside its file. */
export interface ModuleId {
  type: number
  rowGroup: number
  column: number
  page: number
}

export const FOOTER: ModuleId = { type: MODULE.footer, rowGroup: 0, column: 0, page: 0 }

const LENGTH_BYTES = 4
const NONCE_BYTES = 12
const TAG_BYTES = 16
const BLOCK_BYTES = 16
export const SIGNATURE_BYTES = NONCE_BYTES + TAG_BYTES
const LARGEST_ORDINAL = 0x7fff

/**
 * The plaintext, or nothing if the module's length or tag is wrong. It never rejects, and has
 * copied `module` by the time it returns.
 */
export async function decryptModule(
  file: FileCipher,
  key: ImportedKey,
  id: ModuleId,
  module: Bytes,
): Promise<Bytes | undefined> {
  if (module.length < LENGTH_BYTES + NONCE_BYTES) return undefined
  const length = new DataView(module.buffer, module.byteOffset).getUint32(0, true)
  const isNumbered = Math.max(id.rowGroup, id.column, id.page) <= LARGEST_ORDINAL
  if (length !== module.length - LENGTH_BYTES || !isNumbered) return undefined
  const iv = module.subarray(LENGTH_BYTES, LENGTH_BYTES + NONCE_BYTES)
  const ciphertext = module.subarray(LENGTH_BYTES + NONCE_BYTES)
  try {
    if (file.isCtr && (id.type === MODULE.dataPage || id.type === MODULE.dictionaryPage))
      return await decryptCtr(key, iv, ciphertext)
    const algorithm = { name: 'AES-GCM', iv, additionalData: createAad(file, id) }
    return new Uint8Array(await crypto.subtle.decrypt(algorithm, key.gcm, ciphertext))
  } catch {
    return undefined
  }
}

/** A plaintext footer is signed with the nonce and the tag of its encrypted form. */
export async function isSigned(
  file: FileCipher,
  key: ImportedKey,
  footer: Bytes,
  signature: Bytes,
): Promise<boolean> {
  const iv = signature.subarray(0, NONCE_BYTES)
  const algorithm = { name: 'AES-GCM', iv, additionalData: createAad(file, FOOTER) }
  const tag = new Uint8Array(await crypto.subtle.encrypt(algorithm, key.gcm, footer), footer.length)
  // Without an early exit, whose time would tell how much of a forged tag is right.
  return tag.reduce((sum, byte, at) => sum | (byte ^ (signature[NONCE_BYTES + at] ?? -1)), 0) === 0
}

function createAad({ aad }: FileCipher, { type, rowGroup, column, page }: ModuleId): Bytes {
  const hasPage = type === MODULE.dataPage || type === MODULE.dataHeader
  const suffix = [type]
  // Each ordinal takes two bytes, little-endian.
  if (type !== MODULE.footer) suffix.push(rowGroup, rowGroup >> 8, column, column >> 8)
  if (hasPage) suffix.push(page, page >> 8)
  const whole = new Uint8Array(aad.length + suffix.length)
  whole.set(aad)
  whole.set(suffix, aad.length)
  return whole
}

async function decryptCtr({ gcm, ctr }: ImportedKey, iv: Bytes, ciphertext: Bytes): Promise<Bytes> {
  if (ctr) {
    const algorithm = { name: 'AES-CTR', counter: Uint8Array.of(...iv, 0, 0, 0, 1), length: 32 }
    return new Uint8Array(await crypto.subtle.decrypt(algorithm, ctr, ciphertext))
  }
  // A CryptoKey serves one algorithm, and headers need AES-GCM. That is AES-CTR from the second
  // block on, and the tag of an empty message is the key stream of the first.
  const first = ciphertext.slice(0, BLOCK_BYTES)
  const encrypt = async (bytes: Bytes): Promise<Bytes> =>
    new Uint8Array(await crypto.subtle.encrypt({ name: 'AES-GCM', iv }, gcm, bytes))
  const [stream, rest] = await Promise.all([
    encrypt(new Uint8Array()),
    encrypt(ciphertext.subarray(BLOCK_BYTES)),
  ])
  return joinBytes([
    first.map((byte, at) => byte ^ (stream[at] ?? 0)),
    rest.subarray(0, -TAG_BYTES),
  ])
}
