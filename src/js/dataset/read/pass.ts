import { type Consumer, joinParts } from '../../file/parts/join.js'
import { ALL_ROWS } from '../../file/parts/part.js'
import { Driver } from '../../file/scan/driver.js'
import { ProgressMeter } from '../../file/scan/progress.js'
import type { Reading, Selection } from './context.js'
import { planParts } from './parts.js'
import type { Projection } from './query.js'

/** A read that prepares its output. `wake` lets it report the bytes that have come. */
export interface Preparing extends Reading {
  wake(): void
}

/** A trip through some files, whose batches go to the read itself and not to its sink. */
export function startPass(
  reading: Preparing,
  projection: Projection,
  selections: Selection[],
  consumer: Consumer,
): Driver {
  const producer = joinParts(planParts(reading, projection, selections, ALL_ROWS), consumer)
  return new Driver(producer, new ProgressMeter(reading.traffic, reading.wake), reading.signal)
}
