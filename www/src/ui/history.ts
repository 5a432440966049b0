// The browser's history. An entry for a URL has all in its address. That for a local file has only
// a key to this page's memory, so that Back and Forward work and nothing of the file is stored.
import { formatAddress, parseAddress } from '../model/address'
import type { Source } from '../model/source'
import type { View } from '../model/view'

export interface Visit {
  source: Source
  view: View
  /** The first row on screen, from 0. */
  row: number
}

/** Safari refuses more than 100 changes of the address in 30 seconds. */
const PAUSE_MILLISECONDS = 320

const localVisits = new Map<string, Visit>()
let pause: ReturnType<typeof setTimeout> | undefined
let waiting: Visit | undefined

/** Undefined on the start page. */
export function readVisit(): Visit | undefined {
  waiting = undefined
  return localVisits.get(history.state) ?? parseAddress(location.hash)
}

export function pushVisit(visit: Visit | undefined): void {
  flush()
  const isLocal = visit && !('url' in visit.source)
  const key = isLocal ? `${performance.timeOrigin} ${localVisits.size}` : null
  const hash = visit ? findHash(visit) : ''
  if (key && visit) localVisits.set(key, visit)
  if (key !== history.state || hash !== location.hash)
    history.pushState(key, '', hash || location.pathname + location.search)
}

export function replaceVisit(visit: Visit): void {
  waiting = visit
  flush()
}

/** For scrolling, which changes the row many times a second. */
export function replaceVisitSoon(visit: Visit): void {
  waiting = visit
  if (pause !== undefined) return
  flush()
  pause = setTimeout(() => {
    pause = undefined
    if (waiting) replaceVisitSoon(waiting)
  }, PAUSE_MILLISECONDS)
}

function flush(): void {
  if (!waiting) return
  if (localVisits.has(history.state)) localVisits.set(history.state, waiting)
  else history.replaceState(null, '', findHash(waiting))
  waiting = undefined
}

function findHash({ source, ...rest }: Visit): string {
  return 'url' in source ? formatAddress({ source, ...rest }) : ''
}
