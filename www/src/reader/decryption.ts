import type { Decryption } from 'marquetry'
import type { Keys } from '../model/keys'
import type { Data } from './opener'

/** Fails unless every key fits. A key also serves the columns that have the same key metadata. */
export async function openWithKeys(
  open: (decryption?: Decryption) => Promise<Data>,
  { given, aadPrefix }: Keys,
): Promise<{ data: Data; decryption?: Decryption }> {
  if (!given.length) return { data: await open() }
  const byMetadata = new Map<string, Uint8Array>()
  const asked = new Set<string | undefined>()
  const decryption: Decryption = {
    aadPrefix,
    getKey(keyMetadata, column) {
      asked.add(column)
      const key = given.findLast((entry) => entry.column === column)?.key
      if (key && keyMetadata.length) byMetadata.set(String(keyMetadata), key)
      return key ?? byMetadata.get(String(keyMetadata))
    },
  }
  const data = await open(decryption)
  for (const [at, { column, key }] of given.entries()) {
    if (column === undefined) continue
    const isOfFooter = (): boolean => !asked.has(column)
    await data.read({ columns: [column], limit: 1 }).catch((error) => {
      if (!isOfFooter()) throw error
    })
    // A column may be encrypted with the footer's key, even if the footer is plaintext.
    if (isOfFooter())
      return openWithKeys(open, { given: given.with(at, { column: undefined, key }), aadPrefix })
  }
  // This asks for the other columns' keys, so that the file map has their chunks.
  if (!('files' in data)) await data.explain({ limit: 0 }).catch(() => {})
  return { data, decryption }
}
