// The wasm modules that only the benchmark needs. None of them goes near dist/.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { generateGlue } from '../../../scripts/build/glue.js'
import { buildModule } from '../../../scripts/build/module.js'
import { runStep } from '../../../scripts/build/step.js'
import { bundleScripts } from '../../../scripts/build/typescript.js'
import { variants } from '../../../scripts/build/variants.js'
import { WASM_TARGET } from '../../../scripts/setup/rust.js'
import { replaceFile } from '../../../scripts/system/files.js'
import { Failure } from '../../../scripts/system/log.js'
import { run } from '../../../scripts/system/run.js'
import { benchFolder, keptFolder } from './folders.js'

/** Puts the full module, built without SIMD128, over that in a copy of dist/. */
export async function buildScalar(dist: string): Promise<void> {
  const full = variants.find(({ name }) => name === 'full')
  if (!full?.glue || !full.wasm) throw new Failure('Expected a build variant named full.')
  const rustflags = [...full.rustflags, '-Ctarget-feature=-simd128']
  const built = await buildModule({ ...full, name: 'scalar', folder: 'scalar', rustflags })
  replaceFile(join(dist, full.wasm), built.wasm)
  const scripts = await bundleScripts({ [full.glue]: generateGlue(built).script })
  for (const [name, text] of scripts) replaceFile(join(dist, name), text)
}

/** Builds a crate under benches/ as we build our own. The root's cargo settings turn SIMD128 on. */
export async function buildCrate(name: string, library: string): Promise<Buffer> {
  const targetFolder = join(keptFolder, name)
  const args = ['build', '--release', '--target', WASM_TARGET]
  await run('cargo', [...args, '--target-dir', targetFolder], { cwd: join(benchFolder, name) })
  const compiled = join(targetFolder, WASM_TARGET, 'release', `${library}.wasm`)
  // Inlining would slow a first call, and the package's build forbids it too.
  const flags = ['-O3', ...(name === 'floor' ? ['--one-caller-inline-max-function-size=0'] : [])]
  const folder = await runStep(`module-${name}`, { files: [compiled], settings: flags }, (out) =>
    run('wasm-opt', [...flags, '--strip-debug', compiled, '-o', join(out, 'optimised.wasm')]),
  )
  return readFileSync(join(folder, 'optimised.wasm'))
}
