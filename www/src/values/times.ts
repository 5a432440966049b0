// Times as the grid shows them: in their zone, and with a space for the T.
import { asText, formatTimestamp } from '../../../src/js/values/format-time'
import { parseInstant } from '../../../src/js/values/parse'
import { isInfinite, NANOSECONDS, type TemporalType } from '../../../src/js/values/units'
import { Zone } from './zones'

export function findZone(type: TemporalType): Zone {
  return Zone.named(type.kind === 'timestamp' ? type.timezone : undefined)
}

export function formatTemporal(count: bigint, type: TemporalType): string {
  if (type.kind === 'duration') return `${count} ${type.unit}`
  const zone = findZone(type)
  if (type.kind !== 'timestamp' || zone.name === 'UTC' || isInfinite(count, type))
    return tidy(String(asText(count, type)))
  const unit = NANOSECONDS[type.unit]
  const offset = zone.offsetAt(count * unit)
  return tidy(formatTimestamp(count + offset / unit, type.unit)) + formatOffset(offset)
}

/** For the text that rows give with `timestamp: 'iso'`. */
export function formatIso(text: string, type: TemporalType): string {
  const instant = findZone(type).name === 'UTC' ? undefined : parseInstant(text)
  if (!instant) return tidy(text)
  return formatTemporal(instant[0] / instant[1] / NANOSECONDS[type.unit], type)
}

/** Drops a zero fraction, and pads a signed year to four digits and not six. */
function tidy(text: string): string {
  return text
    .replace(/^([+-])00?(?=\d{4,}-)/, '$1')
    .replace(/\.0+(?=Z?$)/, '')
    .replace('T', ' ')
}

/** Before standard time, an offset has seconds. */
function formatOffset(offset: bigint): string {
  const seconds = (offset < 0n ? -offset : offset) / NANOSECONDS.s
  const clock = String(asText(seconds, { kind: 'time', bitWidth: 32, unit: 's' }))
  return (offset < 0n ? '-' : '+') + clock.replace(/:00$/, '')
}
