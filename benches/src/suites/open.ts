import * as marquetry from '../readers/marquetry.js'
import * as parquetWasm from '../readers/parquet-wasm.js'
import type { Emit } from '../task.js'
import { compareCells } from './ratios.js'
import { casesOf, forBuilds, type Suite } from './suite.js'

const mode = 'open'
const workload = 'wide-footer'

function emitNames(fields: { name: string }[], emit: Emit): void {
  for (const { name } of fields) emit({ column: name, values: [] })
}

export const open: Suite = {
  name: 'open',
  title: 'Opening a file',
  method:
    "From bytes to a schema in JavaScript: `openParquet` and its `schema`, parquet-wasm's " +
    "`readSchema` as IPC, and hyparquet's `parquetMetadata` and `parquetSchema`.",
  unit: 'ms',
  cases: casesOf(mode, [workload], {
    ...forBuilds((build) => async (input) => {
      const { openParquet } = await marquetry.load(build, input)
      return async (emit) => {
        const file = await openParquet(input.bytes)
        emitNames(file.schema, emit)
        file.close()
      }
    }),
    'parquet-wasm': async (input) => {
      const { readSchema } = await parquetWasm.load(input)
      return (emit) => emit({ table: [readSchema(input.bytes).intoIPCStream()] })
    },
    hyparquet: async ({ bytes }) => {
      const { parquetMetadata, parquetSchema } = await import('hyparquet')
      return (emit) => {
        const { children } = parquetSchema(parquetMetadata(bytes.buffer))
        const fields = children.map(({ element }) => element)
        emitNames(fields, emit)
      }
    },
  }),
  expect: (reference) =>
    Object.fromEntries(Object.keys(reference).map((name) => [name, { rows: 0, hash: 0 }])),
  targets: (results, runtime) =>
    compareCells(
      results,
      { mode, workload, reader: 'parquet-wasm' },
      { mode, workload, reader: 'marquetry' },
      {
        label: `Speed against parquet-wasm's readSchema, ${workload}`,
        atLeast: runtime === 'node' ? 3 : 1,
      },
    ),
}
