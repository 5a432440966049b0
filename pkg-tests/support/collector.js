import { setImmediate } from 'node:timers/promises'
import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'

setFlagsFromString('--expose-gc')
const gc = runInNewContext('gc')

/** Collects garbage and lets finalizers run, often enough for what they release to go too. */
export async function collectGarbage() {
  for (let round = 0; round < 4; round++) {
    await setImmediate()
    gc()
    await setImmediate()
  }
}
