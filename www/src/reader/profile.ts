import type { SchemaField } from 'marquetry'
import { iterateRows, type Row } from 'marquetry/rows'
import { NANOSECONDS } from '../../../src/js/values/units'
import { isNumeric, isTemporal, listPaths } from '../model/fields'
import { type Bin, Histogram } from './histogram'
import { giveWay, type Job } from './job'
import type { Selection } from './selection'
import { TopValues } from './top-values'
import { formatValue } from './values'

export interface Profile {
  rows: number
  nulls: number
  facts: [label: string, text: string][]
  /** Dates and timestamps are in days since 1970, and times in hours. */
  histogram?: { bins: Bin[]; axis: 'number' | 'days' | 'hours' }
  top?: { values: [value: string, count: number][]; isExact: boolean }
}

interface Summary {
  add(value: unknown): void
  finish(): Omit<Profile, 'rows' | 'nulls'>
}

export async function profileColumn(
  selection: Selection,
  path: string,
  job: Job<number>,
): Promise<Profile> {
  const chain = listPaths(selection.file.schema).get(path) as SchemaField[]
  const field = chain.at(-1) as SchemaField
  const summary = isNumeric(field) || isTemporal(field) ? measure(field) : rank(field)
  let [rows, nulls] = [0, 0]
  await selection.forEachGroup(job, async (options) => {
    const read = { ...options, columns: [path], timestamp: 'bigint' } as const
    for await (const row of iterateRows(selection.file, read)) {
      let value: unknown = row
      for (const { name } of chain) value = value === null ? null : (value as Row)[name]
      if (value === null) nulls++
      else summary.add(value)
      if (++rows % 4096 === 0) await giveWay(job.signal)
    }
  })
  return { rows, nulls, ...summary.finish() }
}

function measure(field: SchemaField): Summary {
  const type = field.dataType
  const axis = type.kind === 'time' ? 'hours' : isTemporal(field) ? 'days' : 'number'
  const perDay = 'unit' in type ? Number(NANOSECONDS.day / NANOSECONDS[type.unit]) : 1
  const divisor = { days: perDay, hours: perDay / 24, number: 1 }[axis]
  const histogram = new Histogram(['int', 'date', 'duration'].includes(type.kind) ? 1 : 1e-300)
  let least: unknown
  let most: unknown
  let [sum, finite, other] = [0, 0, 0]
  // Decimals are texts of one scale, which a double may not tell apart.
  const exact = (value: unknown) =>
    (typeof value === 'string' ? BigInt(value.replace('.', '')) : value) as number | bigint
  return {
    add(value) {
      const number = Number(value) / divisor
      if (!Number.isFinite(number)) {
        other++
        return
      }
      if (number <= histogram.min && (!finite || exact(value) < exact(least))) least = value
      if (number >= histogram.max && (!finite || exact(value) > exact(most))) most = value
      histogram.add(number)
      sum += number
      finite++
    },
    finish() {
      const facts: Profile['facts'] = []
      if (finite) facts.push(['Min', formatValue(least, field)], ['Max', formatValue(most, field)])
      if (finite && axis === 'number') {
        facts.push(['Mean', String(Number((sum / finite).toPrecision(6)))])
      }
      if (other) facts.push(['NaN or infinite', other.toLocaleString('en')])
      if (!finite) return { facts }
      if (least === most)
        return { facts, top: { values: [[formatValue(least, field), finite]], isExact: true } }
      return { facts, histogram: { bins: histogram.finish(), axis } }
    },
  }
}

function rank(field: SchemaField): Summary {
  const top = new TopValues()
  const limit = 256
  let isClipped = false
  return {
    add(value) {
      const isShort = field.logicalType === 'STRING' && (value as string).length <= limit
      const text = isShort ? (value as string) : formatValue(value, field, { limit })
      isClipped ||= text.length > limit
      top.add(text)
    },
    finish() {
      const { isExact, distinct } = top
      const facts: Profile['facts'] = []
      if (isClipped) facts.push(['Compared', `first ${limit} characters`])
      if (isExact) facts.push(['Distinct', distinct.toLocaleString('en')])
      return { facts, top: { values: top.finish(8), isExact } }
    },
  }
}
