import type { ByteSource, OpenOptions } from 'marquetry'
import * as marquetry from '../readers/marquetry.js'
import type { Task } from '../task.js'
import { ENCRYPTED_WORKLOADS, TRIPS } from '../workloads.js'
import { compareCells, ours } from './ratios.js'
import { casesOf, type Suite } from './suite.js'

/** As in make_extra_workloads.py. */
const KEY = '0123456789012345'
const WORKLOADS = [TRIPS, ...ENCRYPTED_WORKLOADS]
const LOOK_UP = { filter: { id: 1234 } }
const LATENCY_MILLISECONDS = 50

function optionsFor(workload: string): OpenOptions {
  return workload === TRIPS ? {} : { decryption: { footerKey: new TextEncoder().encode(KEY) } }
}

const streamed: Task = async (input) => {
  const { openParquet } = await marquetry.load('marquetry', input)
  return async (emit) => {
    const file = await openParquet(input.bytes, optionsFor(input.workload.name))
    for await (const table of file.batches()) emit({ table })
    file.close()
  }
}

/** Its figure is the latency of its longest chain of requests, each made after the last one's answer. */
const lookUp: Task = async (input) => {
  const { readParquet } = await marquetry.load('marquetry', input)
  return async (emit) => {
    let roundTrips = 0
    const source: ByteSource = {
      byteLength: input.bytes.length,
      async slice(start, end) {
        const number = roundTrips + 1
        await new Promise((resolve) => setTimeout(resolve, LATENCY_MILLISECONDS))
        roundTrips = Math.max(roundTrips, number)
        return input.bytes.subarray(start, end)
      },
    }
    emit({ table: [await readParquet(source, { ...optionsFor(input.workload.name), ...LOOK_UP })] })
    return roundTrips * LATENCY_MILLISECONDS
  }
}

export const encryption: Suite = {
  name: 'encryption',
  title: 'Encrypted files',
  method:
    'Trips with every column and the footer encrypted, beside the plain file. A look-up is by ' +
    `\`id\`, with the open, and its figure is ${LATENCY_MILLISECONDS} ms for each round trip.`,
  unit: 'ms',
  jointRounds: 15,
  cases: [
    ...casesOf('streamed', WORKLOADS, { marquetry: streamed, pyarrow: 'pyarrow-streamed' }),
    ...casesOf('look-up', WORKLOADS, { marquetry: lookUp }, { oracle: 'pyarrow-look-up' }),
  ],
  targets: (results) =>
    ENCRYPTED_WORKLOADS.flatMap((workload) => [
      ...compareCells(results, ours('streamed', workload), ours('streamed', TRIPS), {
        label: `Time of streaming against the plain file, ${workload}`,
        atMost: 1.5,
      }),
      ...compareCells(
        results,
        ours('streamed', workload),
        { mode: 'streamed', workload, reader: 'pyarrow' },
        { label: `Time of streaming against native pyarrow, ${workload}` },
      ),
      ...compareCells(results, ours('look-up', workload), ours('look-up', TRIPS), {
        label: `Round trips of a look-up against the plain file, ${workload}`,
        atMost: 1,
      }),
    ]),
}
