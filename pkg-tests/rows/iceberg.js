// shredded_variant/cases.json gives each expected value as Apache Iceberg prints it.
import { fromHex } from './python.js'

const DAY_NANOSECONDS = 86_400n * 10n ** 9n

function toNanoseconds(iso) {
  const [, whole, fraction = '', zone = 'Z'] = /^([^.+]{10,19})(?:\.(\d+))?([+-].*)?$/.exec(iso)
  const milliseconds = Date.parse(whole.length > 10 ? whole.replace(' ', 'T') + zone : whole)
  return BigInt(milliseconds) * 10n ** 6n + BigInt(fraction.padEnd(9, '0'))
}

/** A Variant's date or timestamp under the option `timestamp`. */
export function toInstant(iso, timestamp) {
  const nanoseconds = toNanoseconds(iso)
  if (timestamp === 'bigint') return iso.length > 10 ? nanoseconds : nanoseconds / DAY_NANOSECONDS
  return new Date(Number(toNanoseconds(iso.replace(/(\.\d{3})\d+/, '$1')) / 10n ** 6n))
}

export const toTime = (text) => toNanoseconds(`1970-01-01T${text}`) / 1000n

function parsePrimitive(type, text, timestamp) {
  if (/^(NULL|BOOLEAN)/.test(type)) return JSON.parse(text)
  if (/^(INT|DOUBLE)/.test(type)) return Number(text)
  if (/^(DATE|TIMESTAMP)/.test(type)) return toInstant(text, timestamp)
  if (/^(DECIMAL|STRING|UUID)/.test(type)) return text
  return { FLOAT: Math.fround, BINARY: fromHex, TIME: toTime }[type](text)
}

/** Rewrites the text as JSON, with each primitive as its index in a list. */
export function parsePrinted(text, timestamp) {
  const primitives = []
  const json = text
    .replace(/Variant\(metadata=VariantMetadata\(dict=\{.*?\}\), value=/g, '')
    .replace(/Variant\(type=(\w+), value=([^)]*)\)/g, (_, type, value) =>
      String(primitives.push(parsePrimitive(type, value, timestamp)) - 1),
    )
    .replace(/VariantArray\(|VariantObject\(fields=|\)/g, '')
    .replace(/(\w+):/g, '"$1":')
  return JSON.parse(json, (_, value) => (typeof value === 'number' ? primitives[value] : value))
}
