// Decrypts a footer, or checks its signature. It is loaded only when `decryption` is given.

import { joinBytes } from '../../base/bytes.js'
import { ParquetError } from '../../base/error.js'
import type { Bytes } from '../../base/types.js'
import type { WasmFileCrypto } from '../../engine/bindings.js'
import type { Runtime } from '../../engine/runtime.js'
import type { Footer } from '../footer/footer.js'
import type { StoredFooter } from '../footer/locate.js'
import { decryptModule, FOOTER, isSigned, SIGNATURE_BYTES } from './cipher.js'
import { ColumnDecryptor, type OpenedFooter } from './columns.js'
import { importKey, Keys, requireEncryptUsage } from './keys.js'

export type OpenEncrypted = (
  runtime: Runtime,
  stored: StoredFooter,
  createFooter: (bytes: Uint8Array) => Footer,
) => Promise<Footer>

/** Checks the option, which need not wait for the file. */
export function acceptKeys(given: unknown): OpenEncrypted {
  const keys = new Keys(given)
  if (typeof crypto === 'undefined' || !crypto.subtle) {
    throw new ParquetError(
      'UNSUPPORTED',
      'Decryption needs WebCrypto, which a page has only in a secure context. Serve it over HTTPS or from localhost.',
    )
  }
  return async (runtime, stored, createFooter) => {
    await runtime.sides.link(['decryption'])
    const opened = await openFooter(runtime, stored, keys)
    const footer = createFooter(opened.bytes)
    footer.decryptor = new ColumnDecryptor(footer, opened, keys)
    return footer
  }
}

async function openFooter(
  runtime: Runtime,
  { bytes: stored, isEncrypted }: StoredFooter,
  keys: Keys,
): Promise<OpenedFooter> {
  // A copy, so that what is checked is what is parsed.
  const bytes = joinBytes([stored])
  const found = readFileCrypto(runtime, bytes, isEncrypted)
  const cipher = { aad: findAad(found, keys.aadPrefix), isCtr: found.isCtr }
  const given = await keys.find(found.keyMetadata)
  const key = given && (await importKey(given, cipher.isCtr))
  if (isEncrypted) {
    if (!key) {
      throw new ParquetError(
        'ENCRYPTED',
        "The file's footer is encrypted. Give its key as decryption.footerKey, or from getKey.",
      )
    }
    const plaintext = await decryptModule(cipher, key, FOOTER, bytes.subarray(found.end))
    if (!plaintext) throw footerError('does not decrypt')
    return { cipher, key, bytes: plaintext }
  }
  const signed = bytes.subarray(0, -SIGNATURE_BYTES)
  if (key) {
    requireEncryptUsage(key.gcm, "Checking a plaintext footer's signature")
    const isGenuine =
      found.end <= signed.length &&
      (await isSigned(cipher, key, signed, bytes.subarray(-SIGNATURE_BYTES)))
    if (!isGenuine) throw footerError('does not match its signature')
  }
  return { cipher, key, bytes }
}

function readFileCrypto(runtime: Runtime, bytes: Bytes, isEncrypted: boolean): WasmFileCrypto {
  const found = runtime.guard(() => runtime.bindings.fileCrypto?.(bytes, isEncrypted))
  if (found) return found
  throw new ParquetError(
    'DECRYPTION',
    'Keys were given, and the file is not encrypted, so it may have been replaced. If it is meant to be plain, open it without decryption.',
  )
}

function findAad(
  { aadPrefix: stored, aadFileUnique, supplyAadPrefix }: WasmFileCrypto,
  given: Bytes | undefined,
): Bytes {
  if (!aadFileUnique) {
    throw new ParquetError(
      'UNSUPPORTED',
      "The file is encrypted in DuckDB's own way, in which nothing ties a page to its place. Read it with DuckDB, or encrypt it with pyarrow or Spark.",
    )
  }
  if (given && stored && String(given) !== String(stored)) {
    throw new ParquetError(
      'DECRYPTION',
      'The file stores another AAD prefix than decryption.aadPrefix. Check that it is the right file.',
    )
  }
  if (supplyAadPrefix && !given) {
    throw new ParquetError(
      'DECRYPTION',
      'The file was encrypted with an AAD prefix that it does not store. Give it as decryption.aadPrefix.',
    )
  }
  return joinBytes([given ?? stored ?? new Uint8Array(), aadFileUnique])
}

function footerError(finding: string): ParquetError {
  return new ParquetError(
    'DECRYPTION',
    `The footer ${finding}. Check its key and any aadPrefix, or get a new copy of the file: it may have been changed.`,
  )
}
