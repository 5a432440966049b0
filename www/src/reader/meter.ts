import type { ByteSource } from 'marquetry'
import { mergeRanges, type Range } from '../model/ranges'

export interface Traffic {
  requests: number
  /** With repeats, which `ranges` leaves out. */
  bytes: number
  ranges: Range[]
}

/** Records which bytes the library takes from a source. */
export class Meter {
  #requests = 0
  #bytes = 0
  /** Negative positions count from the end, since CORS can hide where a suffix starts. */
  #ranges: Range[] = []

  constructor(private readonly onChange: () => void) {}

  read(byteLength: number): Traffic {
    const placed = this.#ranges.map(
      ([start, end]): Range =>
        start < 0 ? [Math.max(0, start + byteLength), end + byteLength] : [start, end],
    )
    this.#ranges = mergeRanges(placed)
    return { requests: this.#requests, bytes: this.#bytes, ranges: this.#ranges }
  }

  watchBlob(blob: Blob): ByteSource {
    return {
      byteLength: blob.size,
      slice: async (start, end) => {
        this.#requests++
        const bytes = await blob.slice(start, end).arrayBuffer()
        this.#record(start, bytes.byteLength)
        return bytes
      },
    }
  }

  readonly fetch = async (address: string, init: RequestInit): Promise<Response> => {
    this.#requests++
    const response = await fetch(address, init)
    if (!response.ok || !response.body) return response
    let position = response.status === 206 ? findStart(response, init) : 0
    const counter = new TransformStream<Uint8Array, Uint8Array>({
      transform: (chunk, controller) => {
        this.#record(position, chunk.length)
        position += chunk.length
        controller.enqueue(chunk)
      },
    })
    const { url, redirected, type } = response
    return Object.defineProperties(new Response(response.body.pipeThrough(counter), response), {
      url: { value: url },
      redirected: { value: redirected },
      type: { value: type },
    })
  }

  #record(start: number, length: number): void {
    this.#bytes += length
    this.#ranges.push([start, start + length])
    this.onChange()
  }
}

function findStart(response: Response, init: RequestInit): number {
  const range = response.headers.get('content-range') ?? new Headers(init.headers).get('range')
  return Number(/-?\d+/.exec(range ?? '')?.[0] ?? 0)
}
