import { copyFileSync } from 'node:fs'
import { join } from 'node:path'
import { buildPackage } from '../build/package.js'
import { installDependencies } from '../setup/dependencies.js'
import { setUpPython } from '../setup/python.js'
import { setUpRust, WASM_TARGET } from '../setup/rust.js'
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
      biome: () => runDevTool('biome', ['check', '--error-on-warnings']),
      tsc: checkTypeScript,
      ruff: runRuff,
      mypy: async () => run(await setUpPython(), ['-m', 'mypy', 'scripts', 'benches']),
    },
    names,
  )
}

async function checkRustFormat() {
  await run('cargo', ['fmt', '--check'])
  await run('cargo', ['fmt', '--check', ...NO_STD_CRATE])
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

async function checkTypeScript() {
  // Building makes the generated sources, and the types that the other projects import.
  await buildPackage()
  await installDependencies(join(root, 'benches'))
  for (const project of ['.', 'scripts', 'benches'])
    await runDevTool('tsc', ['-p', project, '--noEmit'])
}

async function runRuff() {
  const python = await setUpPython()
  await run(python, ['-m', 'ruff', 'check'])
  await run(python, ['-m', 'ruff', 'format', '--check'])
}
