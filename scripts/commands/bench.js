import { join } from 'node:path'
import { buildPackage } from '../build/package.js'
import { installDependencies } from '../setup/dependencies.js'
import { setUpPython } from '../setup/python.js'
import { setUpRust } from '../setup/rust.js'
import { setUpWasmBindgen, setUpWasmOpt } from '../setup/wasm-tools.js'
import { root } from '../system/paths.js'
import { run } from '../system/run.js'

/** @param {string[]} args */
export default async function bench(args) {
  const folder = join(root, 'benches')
  const given = args.filter((arg) => arg !== '--no-build')
  const [first, ...rest] = given
  if (first !== 'docs') await (args.includes('--no-build') ? setUpCompilers() : buildPackage())
  await setUpPython()
  await installDependencies(folder)
  const isScript = first === 'kernels' || first === 'docs'
  // Not through `npm run`, which would forget the caller's folder.
  const script = isScript ? [`src/${first}.ts`, ...rest] : ['src/main.ts', ...given]
  await run(process.execPath, ['--import', 'tsx', ...script], { cwd: folder })
}

/** For the modules that only the benchmark builds. */
async function setUpCompilers() {
  await setUpRust()
  await setUpWasmBindgen()
  await setUpWasmOpt()
}
