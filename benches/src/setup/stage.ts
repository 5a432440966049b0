// A run works from a folder of its own, so that a build made meanwhile cannot change it.
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { join } from 'node:path'
import { build } from 'esbuild'
import { Failure } from '../../../scripts/system/log.js'
import { root } from '../../../scripts/system/paths.js'
import type { Options } from '../options.js'
import { BUILDS, type Build, type Reader } from '../readers/names.js'
import type { Runtime } from '../results.js'
import { buildCrate, buildScalar } from './builds.js'
import { provideWorkloads } from './files.js'
import { benchFolder, packageFolder } from './folders.js'

/** Makes a folder with `NAME.parquet`, `READER.wasm` and the hosts' scripts, until we exit. */
export async function createStage(options: Options): Promise<string> {
  // Below benches/, where Node finds the peers.
  const parent = join(benchFolder, 'target')
  mkdirSync(parent, { recursive: true })
  const stage = mkdtempSync(join(parent, 'run-'))
  process.on('exit', () => rmSync(stage, { recursive: true, force: true }))

  for (const [name, path] of await provideWorkloads(options.workloads, options.scale)) {
    symlinkSync(path, join(stage, `${name}.parquet`))
  }
  const parquetWasm = packageFolder('parquet-wasm/esm/parquet_wasm_bg.wasm')
  symlinkSync(parquetWasm, join(stage, 'parquet-wasm.wasm'))
  for (const reader of options.readers) await stageReader(stage, reader, options)
  if (options.readers.includes('floor') || options.suites.includes('pages')) {
    writeFileSync(join(stage, 'floor.wasm'), await buildCrate('floor', 'floor'))
  }
  for (const runtime of options.runtimes) await bundleHost(stage, runtime, options.readers)
  return stage
}

async function stageReader(stage: string, reader: Reader, { baseline }: Options): Promise<void> {
  const wasm = join(stage, `${reader}.wasm`)
  const dist = join(root, 'dist')
  if (reader === 'marquetry') installBuild(stage, reader, dist)
  if (reader === 'baseline' && baseline) installBuild(stage, reader, baseline)
  if (reader === 'scalar') await buildScalar(installBuild(stage, reader, dist))
  if (reader === 'arrow-rs') writeFileSync(wasm, await buildCrate(reader, 'arrow_rs_peer'))
}

/** Returns the installed copy of dist/. */
function installBuild(stage: string, name: Build, dist: string): string {
  if (!existsSync(join(dist, 'marquetry.wasm'))) {
    throw new Failure(`Expected marquetry.wasm in ${dist}.`)
  }
  const folder = join(stage, 'node_modules', packageOf(name))
  cpSync(dist, join(folder, 'dist'), { recursive: true })
  cpSync(join(root, 'package.json'), join(folder, 'package.json'))
  symlinkSync(join(folder, 'dist/marquetry.wasm'), join(stage, `${name}.wasm`))
  return join(folder, 'dist')
}

function packageOf(name: Build): string {
  return name === 'marquetry' ? name : `marquetry-${name}`
}

/** Node loads each library as it is installed, and a page as a bundle of its own. */
async function bundleHost(stage: string, runtime: Runtime, readers: Reader[]): Promise<void> {
  const absent = BUILDS.filter((name) => !readers.includes(name)).map(packageOf)
  await build({
    ...(runtime === 'node'
      ? { platform: 'node', packages: 'external' }
      : { platform: 'browser', external: absent, nodePaths: [join(stage, 'node_modules')] }),
    entryPoints: {
      host: join(benchFolder, 'src/host', runtime === 'node' ? 'node.ts' : 'page.ts'),
    },
    outdir: join(stage, runtime),
    bundle: true,
    splitting: true,
    format: 'esm',
    // The paths of tsconfig.json lead to types only.
    tsconfigRaw: {},
    logLevel: 'error',
  })
  // esbuild leaves a worker's script and the modules behind, which other bundlers copy.
  const dist = join(stage, 'node_modules/marquetry/dist')
  for (const name of readdirSync(dist)) {
    if (name === 'worker-thread.js' || name.endsWith('.wasm')) {
      cpSync(join(dist, name), join(stage, runtime, name))
    }
  }
}
