import type { Emit, Task } from '../task.js'
import { WHOLE } from './read.js'
import { type Case, casesOf, type Suite } from './suite.js'

const WORKLOADS = ['dict-1k-optional', 'trips-pyarrow-snappy', 'text-snappy']

/** Loads an Arrow library, and gives a function from IPC to arrays of values. */
type Consumer = () => Promise<(messages: Uint8Array[], emit: Emit) => void>

const apacheArrow: Consumer = async () => {
  const { tableFromIPC } = await import('apache-arrow')
  return (messages, emit) => {
    const table = tableFromIPC(messages)
    table.schema.fields.forEach(({ name }, index) => {
      const vector = table.getChildAt(index)
      // toArray() would give a number for a null.
      if (vector) emit({ column: name, values: vector.nullCount ? [...vector] : vector.toArray() })
    })
  }
}

const flechette: Consumer = async () => {
  const { tableFromIPC } = await import('@uwdata/flechette')
  return (messages, emit) => {
    const table = tableFromIPC(messages, { useBigInt: true, useBigIntTimestamp: true })
    table.schema.fields.forEach(({ name }, index) => {
      emit({ column: name, values: table.getChildAt(index).toArray() })
    })
  }
}

function consuming(task: Task, consumer: Consumer): Task {
  return async (input) => {
    const [run, consume] = await Promise.all([task(input), consumer()])
    return (emit) => run((part) => ('table' in part ? consume(part.table, emit) : emit(part)))
  }
}

function casesThrough(mode: string, consumer: Consumer): Case[] {
  return casesOf(mode, WORKLOADS, {
    marquetry: consuming(WHOLE.marquetry, consumer),
    'parquet-wasm': consuming(WHOLE['parquet-wasm'], consumer),
    hyparquet: WHOLE.hyparquet,
  })
}

export const consume: Suite = {
  name: 'consume',
  title: 'Reading and taking every value',
  method:
    'A whole read, then `tableFromIPC` and every column as an array of JavaScript values. ' +
    'hyparquet gives such arrays itself, and shares the strings of a dictionary.',
  unit: 'ms',
  cases: [...casesThrough('apache-arrow', apacheArrow), ...casesThrough('flechette', flechette)],
}
