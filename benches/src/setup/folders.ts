import { join } from 'node:path'
import { root } from '../../../scripts/system/paths.js'

export const benchFolder = join(root, 'benches')

/** Workloads and builds, kept between runs. */
export const keptFolder = join(root, 'target/bench')

export const resultsFolder = join(keptFolder, 'results')

export function packageFolder(name: string): string {
  return join(benchFolder, 'node_modules', name)
}
