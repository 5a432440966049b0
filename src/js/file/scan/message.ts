import { platform } from '#platform'
import { allocateBytes } from '../../base/bytes.js'
import type { Bytes } from '../../base/types.js'
import type { Layout } from '../../engine/batch.js'
import type { Runtime } from '../../engine/runtime.js'

/** Ends an IPC stream: a continuation marker and a length of zero. */
export const END_OF_STREAM: readonly number[] = [255, 255, 255, 255, 0, 0, 0, 0]

/** One IPC message, to be taken by a single call. */
export interface Message {
  readonly length: number
  copyTo(target: Uint8Array, offset: number): void
  /** On a buffer of its own, or on `reused` if a copy has to be made. */
  copy(reused?: ReusedBuffer): Bytes
  layout(): Layout
}

/** Memory for one message after another. In browsers, touching new memory costs more than decoding. */
export class ReusedBuffer {
  /** Empty too if the user has transferred it. */
  #bytes: Bytes = new Uint8Array()

  /** A new view, which overwrites the last. */
  take(length: number): Bytes {
    // Messages differ a little in length, and the pages that none reaches cost nothing.
    if (length > this.#bytes.length) this.#bytes = allocateBytes(Math.ceil(1.25 * length))
    return this.#bytes.subarray(0, length)
  }
}

/** A message apart from its scan, as plain data. */
export interface MessageCopy {
  bytes: Bytes
  layout: Layout
}

export function copyMessage(message: Message): MessageCopy {
  return { bytes: message.copy(), layout: message.layout() }
}

/** A message that already has a buffer of its own, and so needs no copy. */
export function wrapMessage({ bytes, layout }: MessageCopy): Message {
  return {
    length: bytes.length,
    copyTo: (target, offset) => target.set(bytes, offset),
    copy: () => bytes,
    layout: () => layout,
  }
}

/**
 * A message that lies in wasm memory in segments, valid until its scan's next step.
 * Its table is u32s: the count of segments, the message's length, the count of field nodes, then
 * (address, length, offset) for the header and each buffer, then (length, nulls) for each node.
 */
export class WasmMessage implements Message {
  readonly length: number
  /** Not views of its memory: a sink may ask for the scan's fields first, and that can grow it. */
  readonly #runtime: Runtime
  readonly #table: number

  constructor(runtime: Runtime, address: number) {
    this.#runtime = runtime
    this.#table = address >>> 2
    this.length = runtime.words()[this.#table + 1] as number
  }

  /** Sets all `length` bytes. Each segment is padded with zeros to a multiple of 8. */
  copyTo(target: Uint8Array, offset: number): void {
    const memory = this.#runtime.bytes()
    const words = this.#runtime.words()
    const first = this.#table + 3
    const end = first + 3 * (words[this.#table] as number)
    for (let entry = first; entry < end; entry += 3) {
      if (words[entry + 1] === 0) continue
      const address = words[entry] as number
      const segment = memory.subarray(address, address + (words[entry + 1] as number))
      const start = offset + (words[entry + 2] as number)
      target.set(segment, start)
      for (let size = segment.length; size % 8 !== 0; size++) target[start + size] = 0
    }
  }

  copy(reused?: ReusedBuffer): Bytes {
    const bytes = reused?.take(this.length) ?? allocateBytes(this.length, platform.allocateDirty)
    this.copyTo(bytes, 0)
    return bytes
  }

  layout(): Layout {
    const table = this.#runtime.words().subarray(this.#table)
    const [segments = 0, , nodes = 0] = table
    const buffers = new Uint32Array(2 * (segments - 1))
    // The first segment is the header.
    for (let at = 0, entry = 6; at < buffers.length; at += 2, entry += 3) {
      buffers[at] = table[entry + 2] as number
      buffers[at + 1] = (table[entry + 2] as number) + (table[entry + 1] as number)
    }
    return { nodes: table.slice(3 + 3 * segments, 3 + 3 * segments + 2 * nodes), buffers }
  }
}
