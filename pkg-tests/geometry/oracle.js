// The client of oracle.py, and what the tests of this folder share.
import { Random } from '../damage/random.js'
import { writeFiles } from '../support/files.js'
import { connect } from '../support/oracle.js'

const send = connect(new URL('oracle.py', import.meta.url))

export const files = await writeFiles('geometry')

export const named = (pattern) => Object.keys(files).filter((name) => pattern.test(name))

/** Calls a function of oracle.py. */
export function ask(action, path, { body, column = 'geometry', ...request } = {}) {
  return send({ action, path, column, ...request }, body && [body].flat())
}

/** Boxes of all sizes within an extent. With `west > east`, a fifth of them cross the antimeridian. */
export function seededBoxes(seed, count, [west, south, east, north] = [-180, -90, 180, 90]) {
  const random = new Random(seed)
  const between = (least, greatest) => least + ((greatest - least) * random.below(1e9)) / 1e9
  const span = (least, greatest, share) => {
    const start = between(least, greatest)
    return [start, Math.min(greatest, start + share * between(0, greatest - least))]
  }
  return Array.from({ length: count }, (_, index) => {
    const share = random.pick([0.03, 0.1, 0.3, 1])
    const [[left, right], [bottom, top]] = [span(west, east, share), span(south, north, share)]
    return index % 5 === 4 ? [right, bottom, left, top] : [left, bottom, right, top]
  })
}
