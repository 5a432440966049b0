import type { Source } from '../base/types.js'
import { openLocations } from '../dataset/open.js'
import type { Dataset, DatasetOptions, Entry, Location } from '../dataset/types.js'
import { fullEngine } from '../engine/full.js'

export { ParquetError } from '../base/error.js'
export type {
  Dataset,
  DatasetFile,
  DatasetOptions,
  DatasetPlan,
  DatasetReadOptions,
  Entry,
  Location,
} from '../dataset/types.js'

/** Opens a folder, a glob, a bucket, a Hugging Face repository or a list of files as one table. */
export function openDataset(
  files: Location | Iterable<Source | Entry>,
  options?: DatasetOptions,
): Promise<Dataset> {
  return openLocations(fullEngine, [files], options)
}
