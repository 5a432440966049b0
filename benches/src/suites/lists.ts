import type { Filter } from 'marquetry'
import { load } from '../readers/marquetry.js'
import type { NativeTask, Task } from '../task.js'
import { TRIPS } from '../workloads.js'
import { longestPause, worstPause } from './pause.js'
import { compareCells, ours } from './ratios.js'
import { STREAMED } from './read.js'
import { casesOf, type Suite } from './suite.js'

/** A filter with a long list, and the same in SQL. */
interface List {
  name: string
  length: number
  filter(length: number): Filter
  where(length: number): string
}

/** Scatters the ids, over about three times as many as there are in the list. */
const STRIDE = 618_041
const rangeOf = (length: number) => (length * 10) / 3 + 3

const LISTS: List[] = [
  {
    name: 'or',
    length: 500,
    filter: (length) => ({
      $or: Array.from({ length }, (_, index) => ({
        zone: `value-${String(index % 265).padStart(18, '0')}`,
        distance: ((index * 37) % 997) / 100,
      })),
    }),
    where: (length) =>
      `(zone, distance) IN (SELECT printf('value-%018d', i % 265), (i * 37 % 997) / 100
        FROM range(${length}) AS list(i))`,
  },
  {
    name: 'in',
    length: 300_000,
    filter: (length) => ({
      id: { $in: Array.from({ length }, (_, index) => (index * STRIDE) % rangeOf(length)) },
    }),
    where: (length) =>
      `id IN (SELECT i * ${STRIDE} % ${rangeOf(length)} FROM range(${length}) AS list(i))`,
  },
]

function counting(list: List, length: number): Task {
  return async (input) => {
    const { openParquet } = await load('marquetry', input)
    const filter = list.filter(length)
    return async (emit) => {
      const file = await openParquet(input.bytes)
      emit({ column: 'count', values: [await file.count({ filter })] })
      file.close()
    }
  }
}

function listCases(list: List, mode: string, length: number) {
  const task = counting(list, length)
  const oracle: NativeTask = `SELECT count(*)::DOUBLE AS count FROM $file WHERE ${list.where(length)}`
  return [
    ...casesOf(mode, [TRIPS], { marquetry: task }, { oracle }),
    ...casesOf(`${mode}-pause`, [TRIPS], { marquetry: longestPause(task) }, { oracle }),
  ]
}

export const lists: Suite = {
  name: 'lists',
  title: 'Filters with long lists',
  method:
    '`count()` with an `$or` of 500 pairs of `zone` and `distance`, with an `$in` of 300,000 ' +
    'scattered ids, and with ten times each list. A pause is the longest between two ticks of a timer.',
  unit: 'ms',
  jointRounds: 7,
  cases: [
    ...casesOf('streamed', [TRIPS], { marquetry: STREAMED.marquetry }),
    ...LISTS.flatMap((list) => [
      ...listCases(list, list.name, list.length),
      ...listCases(list, `${list.name}-tenfold`, list.length * 10),
    ]),
  ],
  targets: (results) =>
    LISTS.flatMap(({ name, length }) => {
      const nameOf = (times: number) => `\`$${name}\` of ${(length * times).toLocaleString('en')}`
      return [
        ...compareCells(results, ours(name, TRIPS), ours('streamed', TRIPS), {
          label: `Time of a count with an ${nameOf(1)} against streaming, ${TRIPS}`,
          atMost: 5,
        }),
        ...compareCells(results, ours(`${name}-tenfold`, TRIPS), ours(name, TRIPS), {
          label: `Time of an ${nameOf(10)} against a tenth of the list`,
          atMost: 10,
        }),
        ...worstPause(results, ours(`${name}-pause`, TRIPS), nameOf(1), 100),
        ...worstPause(results, ours(`${name}-tenfold-pause`, TRIPS), nameOf(10)),
      ]
    }),
}
