import { setUpPython } from '../setup/python.js'
import { setUpRust } from '../setup/rust.js'
import { manifests } from '../system/crates.js'
import { runParts } from '../system/parts.js'
import { run, runDevTool } from '../system/run.js'

/** @param {string[]} names */
export default async function format(names) {
  await runParts(
    {
      rustfmt: formatRust,
      biome: () => runDevTool('biome', ['check', '--write', '--linter-enabled=false']),
      ruff: formatPython,
    },
    names,
  )
}

async function formatRust() {
  await setUpRust()
  for (const manifest of manifests) await run('cargo', ['fmt', '--manifest-path', manifest])
}

async function formatPython() {
  const python = await setUpPython()
  await run(python, ['-m', 'ruff', 'check', '--select', 'I', '--fix'])
  await run(python, ['-m', 'ruff', 'format'])
}
