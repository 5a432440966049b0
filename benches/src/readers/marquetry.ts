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

/** marquetry loads its module as it does for any user. The other builds have to be given theirs. */
export function load(build: Build, { compile }: Input): Promise<Library> {
  loaded[build] ??= IMPORTS[build]().then(async (library) => {
    if (build !== 'marquetry') await library.init(await compile(build))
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

/** With the values that `hyparquet.columns` gives, but for the class of a list of numbers. */
export const columns: Task = async ({ bytes }) => {
  const { readColumns } = await import('marquetry/rows')
  const options = { timestamp: 'number', decimal: 'float64', map: 'object', list: 'typed' } as const
  return async (emit) => {
    const { columns } = await readColumns(bytes, options)
    for (const [column, values] of Object.entries(columns)) emit({ column, values })
  }
}
