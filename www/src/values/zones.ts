// Time zones. Instants and wall-clock times are both nanoseconds since 1970.
import { NANOSECONDS, SECONDS_PER_DAY } from '../../../src/js/values/units'
import { findFirst, roundDown } from '../model/arithmetic'

const OFFSET = /([+-])(\d\d):?(\d\d)?(?::(\d\d))?$/
/** `Intl` refuses the days beyond 100 million. */
const LAST_SECOND = 8e12
const MOST_KEPT_DAYS = 100_000

export class Zone {
  static readonly #known = new Map<string, Zone>()
  /** `UTC` for a zone that the browser does not know. */
  readonly name: string = 'UTC'
  readonly #fixed: bigint | undefined = 0n
  readonly #format: Intl.DateTimeFormat | undefined
  /** The offset at the start of each day, since `Intl` is slow. */
  readonly #offsets = new Map<number, bigint>()

  static named(name = 'UTC'): Zone {
    const zone = Zone.#known.get(name) ?? new Zone(name)
    Zone.#known.set(name, zone)
    return zone
  }

  private constructor(name: string) {
    if (/^(?:UTC)?$/.test(name)) return
    try {
      const isFixed = /^[+-]/.test(name)
      const options = { timeZone: name, timeZoneName: 'longOffset' } as const
      this.#format = isFixed ? undefined : new Intl.DateTimeFormat('en', options)
      this.#fixed = isFixed ? parseOffset(name) : undefined
      this.name = name
    } catch {
      // Its times are shown in UTC, and marked so.
    }
  }

  offsetAt(instant: bigint): bigint {
    if (this.#fixed !== undefined) return this.#fixed
    const second = Number(roundDown(instant, NANOSECONDS.s) / NANOSECONDS.s)
    if (Math.abs(second) > LAST_SECOND) return 0n
    const day = Math.floor(second / SECONDS_PER_DAY)
    const offset = this.#offsetOfDay(day)
    return offset === this.#offsetOfDay(day + 1) ? offset : this.#lookUp(second)
  }

  /** Two in the hour that autumn repeats, and none in the one that spring skips. */
  findInstants(wall: bigint): bigint[] {
    const [early, late] = this.#listCandidates(wall)
    if (early === late) return [early]
    return [early, late].filter((instant) => instant + this.offsetAt(instant) === wall)
  }

  /** When the clock first reaches a time, or jumps past it. */
  findStart(wall: bigint): bigint {
    const [first] = this.findInstants(wall)
    if (first !== undefined) return first
    const [after, before] = this.#listCandidates(roundDown(wall, NANOSECONDS.s))
    const instantAt = (second: number): bigint => before + BigInt(second) * NANOSECONDS.s
    const hasJumped = (second: number): boolean =>
      this.offsetAt(instantAt(second)) !== this.offsetAt(before)
    return instantAt(findFirst(Number((after - before) / NANOSECONDS.s), hasJumped))
  }

  /** The instant of a time by the offset of the day before, and by that of the day after. */
  #listCandidates(wall: bigint): [bigint, bigint] {
    return [
      wall - this.offsetAt(wall - NANOSECONDS.day),
      wall - this.offsetAt(wall + NANOSECONDS.day),
    ]
  }

  #offsetOfDay(day: number): bigint {
    let offset = this.#offsets.get(day)
    if (offset === undefined) {
      if (this.#offsets.size === MOST_KEPT_DAYS) this.#offsets.clear()
      offset = this.#lookUp(day * SECONDS_PER_DAY)
      this.#offsets.set(day, offset)
    }
    return offset
  }

  #lookUp(second: number): bigint {
    return parseOffset(this.#format?.format(second * 1000) ?? '')
  }
}

/** From the end of a text. Without one, as in `Z` or `GMT`, it is zero. */
export function parseOffset(text: string): bigint {
  const [, sign, hours = 0, minutes = 0, seconds = 0] = OFFSET.exec(text) ?? []
  const offset = BigInt(3600 * Number(hours) + 60 * Number(minutes) + Number(seconds))
  return (sign === '-' ? -offset : offset) * NANOSECONDS.s
}
