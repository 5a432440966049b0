// The part of the plane, or of the globe, that a map shows.
import { clamp } from './arithmetic'

export type Bounds = [west: number, south: number, east: number, north: number]

export interface Frame {
  bounds: Bounds
  isDegrees: boolean
  /** If so, the map's longitudes go on past 180, and so do those of `bounds`. */
  crossesAntimeridian: boolean
}

export const TURN = 360

/** A longitude from 0 to 360. */
export function toEastward(x: number): number {
  return x < 0 ? x + TURN : x
}

/** From a box on the map to one in the column's coordinates, whose west may lie beyond its east. */
export function toStoredBox(box: Bounds, { isDegrees, crossesAntimeridian }: Frame): Bounds {
  const restoreX = (x: number): number => {
    if (!crossesAntimeridian) return x
    // The subtraction would leave stray digits.
    return x > 180 ? Number((Math.min(x, TURN) - TURN).toFixed(11)) : Math.max(x, 0)
  }
  const restoreY = (y: number): number => (isDegrees ? clamp(y, -90, 90) : y)
  return [restoreX(box[0]), restoreY(box[1]), restoreX(box[2]), restoreY(box[3])]
}
