import type { OpenOptions } from 'marquetry'
import { mergeRanges, type Range, sumRanges } from '../model/ranges'
import type { LocalFile } from '../model/source'
import { NoReply } from './failures'

export interface Traffic {
  requests: number
  /** With repeats, which `covered` leaves out. */
  bytes: number
  covered: number
  /** Of the file that the map shows. */
  ranges: Range[]
}

/** Records which bytes the library takes from each file. */
export class Meter {
  #requests = 0
  #bytes = 0
  /** Negative positions count from the end, since CORS can hide where a suffix starts. */
  readonly #ranges = new Map<string, Range[]>()
  readonly #unmerged = new Set<string>()

  constructor(private readonly onChange: () => void) {}

  read(mapped: { name: string; size: number } | undefined): Traffic {
    for (const name of this.#unmerged)
      this.#ranges.set(name, mergeRanges(this.#ranges.get(name) ?? []))
    this.#unmerged.clear()
    if (mapped) {
      const { name, size } = mapped
      const placed = (this.#ranges.get(name) ?? []).map(([start, end]): Range => {
        // A suffix may be longer than the file.
        const from = start < 0 ? Math.max(0, start + size) : start
        return [from, from + end - start]
      })
      this.#ranges.set(name, mergeRanges(placed))
    }
    const covered = [...this.#ranges.values()].reduce((sum, ranges) => sum + sumRanges(ranges), 0)
    const ranges = (mapped && this.#ranges.get(mapped.name)) ?? []
    return { requests: this.#requests, bytes: this.#bytes, covered, ranges }
  }

  /** A File again, so that the library lists a folder's files as it would an input's. */
  watchFile({ file, path }: LocalFile): File {
    const slice = (start: number, end: number): Blob => {
      this.#requests++
      this.#record(path, start, end - start)
      return file.slice(start, end)
    }
    return Object.defineProperties(new File([file], file.name), {
      webkitRelativePath: { value: path },
      slice: { value: slice },
    })
  }

  /** Without a name, each URL is a file of its own. */
  watchFetch(name?: string): OpenOptions['fetch'] {
    return async (address, init) => {
      this.#requests++
      const response = await fetch(address, init).catch((cause) => {
        throw new NoReply(undefined, { cause })
      })
      if (!response.ok || !response.body) return response
      let position = response.status === 206 ? findStart(response, init) : 0
      const counter = new TransformStream<Uint8Array, Uint8Array>({
        transform: (chunk, controller) => {
          this.#record(name ?? address, position, chunk.length)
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
  }

  #record(name: string, start: number, length: number): void {
    this.#bytes += length
    const ranges = this.#ranges.get(name) ?? []
    ranges.push([start, start + length])
    this.#ranges.set(name, ranges)
    this.#unmerged.add(name)
    this.onChange()
  }
}

function findStart(response: Response, init: RequestInit): number {
  const range = response.headers.get('content-range') ?? new Headers(init.headers).get('range')
  return Number(/-?\d+/.exec(range ?? '')?.[0] ?? 0)
}
