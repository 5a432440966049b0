// 32-bit hashes of JavaScript values. arrow.ts gives the same ones from Arrow's buffers.

export const NULL_HASH = 0x5bd1e995
export const LIST_SEED = 0x27d4eb2f

const encoder = new TextEncoder()
const scratch = new ArrayBuffer(8)
const words = new Int32Array(scratch)
const asFloat = new Float64Array(scratch)
const asBigInt = new BigInt64Array(scratch)
let text = new Uint8Array(1024)

export function mix(hash: number, word: number): number {
  const product = Math.imul(hash ^ word, 0x9e3779b1)
  return (((product << 13) | (product >>> 19)) + 1) | 0
}

export function hashPair(first: number, second: number): number {
  return mix(mix(1, first), second)
}

export function hashNumber(value: number): number {
  asFloat[0] = value
  return hashPair(words[0] as number, words[1] as number)
}

export function hashBytes(bytes: Uint8Array, start: number, end: number): number {
  let hash = end - start
  for (let index = start; index < end; index++) hash = mix(hash, bytes[index] as number)
  return hash
}

export function hashString(value: string): number {
  if (text.length < value.length * 3) text = new Uint8Array(value.length * 3)
  return hashBytes(text, 0, encoder.encodeInto(value, text).written)
}

export function hashValue(value: unknown): number {
  if (value === null || value === undefined) return NULL_HASH
  if (typeof value === 'number') return hashNumber(value)
  if (typeof value === 'boolean') return Number(value)
  if (typeof value === 'string') return hashString(value)
  if (typeof value === 'bigint') {
    asBigInt[0] = value
    return hashPair(words[0] as number, words[1] as number)
  }
  if (Array.isArray(value) || ArrayBuffer.isView(value)) {
    let hash = LIST_SEED
    for (const item of value as Iterable<unknown>) hash = mix(hash, hashValue(item))
    return hash
  }
  // A sum, because an object's keys may come in any order.
  let hash = 0
  for (const [key, item] of Object.entries(value)) {
    hash = (hash + hashPair(hashString(key), hashValue(item))) | 0
  }
  return hash
}
