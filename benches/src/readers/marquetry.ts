import type { ReadOptions } from 'marquetry'
import type { Input, Task } from '../task.js'
import type { Build } from './names.js'

type Library = typeof import('marquetry')

const IMPORTS: Record<Build, () => Promise<Library>> = {
  marquetry: () => import('marquetry'),
  baseline: () => import('marquetry-baseline'),
  scalar: () => import('marquetry-scalar'),
}

const loaded: Partial<Record<Build, Promise<Library>>> = {}

export function load(build: Build, { compile }: Input): Promise<Library> {
  loaded[build] ??= IMPORTS[build]().then(async (library) => {
    await library.init(await compile(build))
    return library
  })
  return loaded[build]
}

export function streamed(build: Build, options: ReadOptions = {}): Task {
  return async (input) => {
    const { openParquet } = await load(build, input)
    return async (emit) => {
      const file = await openParquet(input.bytes)
      for await (const table of file.batches(options)) emit({ table })
      file.close()
    }
  }
}

export function whole(build: Build, options: ReadOptions = {}): Task {
  return async (input) => {
    const { readParquet } = await load(build, input)
    return async (emit) => emit({ table: [await readParquet(input.bytes, options)] })
  }
}
