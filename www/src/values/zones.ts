// Time zones. Instants and wall-clock times are both nanoseconds since 1970.
import { NANOSECONDS, SECONDS_PER_DAY } from '../../../src/js/values/units'
import { roundDown } from '../model/ranges'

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

  /** Two in the hour that autumn repeats. A time that spring skips moves forward. */
  findInstants(wall: bigint): [bigint, ...bigint[]] {
    const early = wall - this.offsetAt(wall - NANOSECONDS.day)
    const late = wall - this.offsetAt(wall + NANOSECONDS.day)
    if (early === late || late + this.offsetAt(late) !== wall) return [early]
    return early + this.offsetAt(early) === wall ? [early, late] : [late]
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
