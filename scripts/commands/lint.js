import { copyFileSync } from 'node:fs'
import { join } from 'node:path'
import { buildPackage } from '../build/package.js'
import { installDependencies } from '../setup/dependencies.js'
import { setUpPython } from '../setup/python.js'
import { setUpRust, WASM_TARGET } from '../setup/rust.js'
import { manifests } from '../system/crates.js'
import { runParts } from '../system/parts.js'
import { root } from '../system/paths.js'
import { run, runDevTool } from '../system/run.js'

const NO_STD_CRATE = ['--manifest-path', 'tests/no-std/Cargo.toml']

/** @param {string[]} names */
export default async function lint(names) {
  await setUpRust()
  await runParts(
    {
      rustfmt: checkRustFormat,
      clippy: () => runClippy(['--all-targets']),
      'no-std': checkNoStd,
      'clippy-tools': checkToolCrates,
      biome: () => runDevTool('biome', ['check', '--error-on-warnings']),
      tsc: checkTypeScript,
      ruff: runRuff,
      mypy: async () => run(await setUpPython(), ['-m', 'mypy', 'scripts', 'benches']),
    },
    names,
  )
}

async function checkRustFormat() {
  for (const manifest of manifests)
    await run('cargo', ['fmt', '--check', '--manifest-path', manifest])
}

/** @param {string[]} args */
async function runClippy(args) {
  for (const target of [[], ['--target', WASM_TARGET]]) {
    await run('cargo', ['clippy', ...args, ...target, '--', '-D', 'warnings'])
  }
}

async function checkNoStd() {
  // The proof must be of the dependency versions that we ship.
  copyFileSync(join(root, 'Cargo.lock'), join(root, 'tests/no-std/Cargo.lock'))
  await runClippy([...NO_STD_CRATE, '--target-dir', 'target'])
}

/** Not benches/arrow-rs, which would check all of arrow-rs once more. */
async function checkToolCrates() {
  const rest = ['--target-dir', 'target', '--', '-D', 'warnings']
  for (const crate of ['floor', 'kernels']) {
    const manifest = ['--manifest-path', `benches/${crate}/Cargo.toml`, '--locked']
    await run('cargo', ['clippy', ...manifest, '--target', WASM_TARGET, ...rest])
  }
  // Nothing is linked, so libfuzzer-sys need not compile its C++.
  const env = { CUSTOM_LIBFUZZER_PATH: join(root, 'target/libunused.a') }
  await run('cargo', ['clippy', '--manifest-path', 'tests/fuzz/Cargo.toml', ...rest], { env })
}

async function checkTypeScript() {
  // Building makes the generated sources, and the types that the other projects import.
  await buildPackage()
  await installDependencies(join(root, 'benches'))
  await installDependencies(join(root, 'www'))
  for (const project of ['.', 'scripts', 'benches', 'www'])
    await runDevTool('tsc', ['-p', project, '--noEmit'])
}

async function runRuff() {
  const python = await setUpPython()
  await run(python, ['-m', 'ruff', 'check'])
  await run(python, ['-m', 'ruff', 'format', '--check'])
}
