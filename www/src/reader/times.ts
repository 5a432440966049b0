// Times as the grid shows them: in their zone, and with a space for the T.
import { asText, formatTimestamp } from '../../../src/js/values/format-time'
import { PER_SECOND, type TemporalType } from '../../../src/js/values/units'

const zoneFormats = new Map<string, Intl.DateTimeFormat | undefined>()

export function formatTemporal(count: bigint, type: TemporalType): string {
  if (type.kind === 'duration') return `${count} ${type.unit}`
  if (type.kind !== 'timestamp') return trimZeros(String(asText(count, type)))
  const perSecond = BigInt(PER_SECOND[type.unit])
  const seconds = Number(count / perSecond) - (count % perSecond < 0n ? 1 : 0)
  const [shift, suffix] = type.timezone ? findOffset(type.timezone, seconds) : [0, '']
  const text = formatTimestamp(count + BigInt(shift) * perSecond, type.unit)
  return trimZeros(text).replace('T', ' ') + suffix
}

/** Drops a zero fraction, and pads a signed year to four digits and not six. */
function trimZeros(text: string): string {
  return text.replace(/^([+-])00?(?=\d{4,}-)/, '$1').replace(/\.0+$/, '')
}

/** A zone that the browser does not know, or a time beyond its tables, is shown in UTC. */
function findOffset(zone: string, seconds: number): [seconds: number, suffix: string] {
  if (zone === 'UTC' || Math.abs(seconds) > 8e12) return [0, 'Z']
  const text = /^[+-]/.test(zone) ? zone : findZoneFormat(zone)?.format(seconds * 1000)
  if (text === undefined) return [0, 'Z']
  const [suffix = '+00:00', sign, hours = 0, minutes = 0, rest = 0] =
    /([+-])(\d\d):(\d\d)(?::(\d\d))?$/.exec(text) ?? []
  const shift = 3600 * Number(hours) + 60 * Number(minutes) + Number(rest)
  return [sign === '-' ? -shift : shift, suffix]
}

function findZoneFormat(timeZone: string): Intl.DateTimeFormat | undefined {
  if (!zoneFormats.has(timeZone)) {
    try {
      const options = { timeZone, timeZoneName: 'longOffset' } as const
      zoneFormats.set(timeZone, new Intl.DateTimeFormat('en', options))
    } catch {
      zoneFormats.set(timeZone, undefined)
    }
  }
  return zoneFormats.get(timeZone)
}
