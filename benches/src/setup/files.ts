import { existsSync, renameSync } from 'node:fs'
import { join } from 'node:path'
import { installOnce } from '../../../scripts/setup/cache.js'
import { setUpPython } from '../../../scripts/setup/python.js'
import { hashFiles } from '../../../scripts/system/files.js'
import { withLock } from '../../../scripts/system/lock.js'
import { log } from '../../../scripts/system/log.js'
import { root } from '../../../scripts/system/paths.js'
import { run } from '../../../scripts/system/run.js'
import { EXTRA_WORKLOADS, FLIGHTS, LINEITEM, LINEITEM_TENFOLD } from '../workloads.js'
import { benchFolder, keptFolder, packageFolder } from './folders.js'

interface Generator {
  /** Changes whenever the files would. */
  version: string
  write(folder: string, names: string[], scale: number): Promise<void>
}

const TPCHGEN_VERSION = '4.0.0'
/** TPC-H's scale factor for a million rows of lineitem. */
const MILLION_ROWS = 0.1667

const tpch: Generator = {
  version: `tpchgen-${TPCHGEN_VERSION}`,
  async write(folder, names, scale) {
    const tool = await installOnce(`tpchgen-cli-${TPCHGEN_VERSION}`, async (target) => {
      const install = ['-m', 'pip', 'install', '--quiet', '--disable-pip-version-check']
      const args = [...install, '--target', target, `tpchgen-cli==${TPCHGEN_VERSION}`]
      await run(await setUpPython(), args, { isProgress: true })
    })
    for (const name of names) {
      const factor = MILLION_ROWS * scale * (name === LINEITEM_TENFOLD ? 10 : 1)
      const args = ['parquet', '--quiet', '--overwrite', '-T', 'lineitem', '-s', String(factor)]
      await run(join(tool, 'bin/tpchgen-cli'), [...args, '-o', folder])
      renameSync(join(folder, 'lineitem.parquet'), join(folder, `${name}.parquet`))
    }
  },
}

const main = script('make_workloads.py')
const extra = script('make_extra_workloads.py', 'make_workloads.py')

function script(name: string, ...imports: string[]): Generator {
  const sources = [name, ...imports].map((source) => join(benchFolder, source))
  return {
    version: hashFiles([...sources, join(root, 'scripts/requirements.txt')]),
    async write(folder, names, scale) {
      const args = [join(benchFolder, name), folder, '--scale', String(scale), '--only', ...names]
      await run(await setUpPython(), args)
    },
  }
}

function generatorOf(name: string): Generator | undefined {
  if (name === FLIGHTS) return undefined
  if (name === LINEITEM || name === LINEITEM_TENFOLD) return tpch
  return EXTRA_WORKLOADS.includes(name) ? extra : main
}

/** The paths of workloads by name. Those not yet on disk are written first. */
export async function provideWorkloads(
  names: string[],
  scale: number,
): Promise<Map<string, string>> {
  const folderOf = (generator: Generator | undefined) =>
    generator
      ? join(keptFolder, 'workloads', `${generator.version}-scale-${scale}`)
      : packageFolder('vega-datasets/data')
  const locate = (name: string) => join(folderOf(generatorOf(name)), `${name}.parquet`)

  for (const generator of [main, extra, tpch]) {
    const folder = folderOf(generator)
    await withLock(folder, async () => {
      const missing = names.filter(
        (name) => generatorOf(name) === generator && !existsSync(locate(name)),
      )
      if (missing.length === 0) return
      log(`Writing ${missing.length} workloads to ${folder} (once)`)
      await generator.write(folder, missing, scale)
    })
  }
  return new Map(names.map((name) => [name, locate(name)]))
}
