import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { setUpPython } from '../../../scripts/setup/python.js'
import { hashFiles } from '../../../scripts/system/files.js'
import { withLock } from '../../../scripts/system/lock.js'
import { log } from '../../../scripts/system/log.js'
import { root } from '../../../scripts/system/paths.js'
import { run } from '../../../scripts/system/run.js'
import { FLIGHTS } from '../workloads.js'
import { benchFolder, keptFolder, packageFolder } from './folders.js'

const generator = join(benchFolder, 'make_workloads.py')

/** The paths of workloads by name. Those not yet on disk are written first. */
export async function provideWorkloads(
  names: string[],
  scale: number,
): Promise<Map<string, string>> {
  const version = hashFiles([generator, join(root, 'scripts/requirements.txt')])
  const folder = join(keptFolder, 'workloads', `${version}-scale-${scale}`)
  const locate = (name: string) =>
    join(name === FLIGHTS ? packageFolder('vega-datasets/data') : folder, `${name}.parquet`)

  await withLock(folder, async () => {
    const missing = names.filter((name) => name !== FLIGHTS && !existsSync(locate(name)))
    if (missing.length === 0) return
    log(`Writing ${missing.length} workloads to ${folder} (once)`)
    const args = [generator, folder, '--scale', String(scale), '--only', ...missing]
    await run(await setUpPython(), args)
  })
  return new Map(names.map((name) => [name, locate(name)]))
}
