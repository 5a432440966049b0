// Where test files come from. Written ones are kept under target/ until their writers change.
import { readdirSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { runStep } from '../../scripts/build/step.js'
import { withLock } from '../../scripts/system/lock.js'
import { root, workFolder } from '../../scripts/system/paths.js'
import { run } from '../../scripts/system/run.js'

const writers = join(root, 'pkg-tests/writers')

export const quirksFolder = join(root, 'tests/fixtures/quirks')
export const flightsPath = join(
  root,
  'pkg-tests/node_modules/vega-datasets/data/flights-3m.parquet',
)

export function quirk(name) {
  return join(quirksFolder, `${name}.parquet`)
}

/** The paths of the files that `writers/<script>.py` writes, by name without the extension. */
export function writeFiles(script) {
  const modules = readdirSync(writers).filter((name) => name.endsWith('.py'))
  const sources = modules.map((name) => join(writers, name))
  return writeOnce(script, join(writers, `${script}.py`), [], sources)
}

/** The folder with the datasets that `writers/datasets.py` writes. */
export async function writeDatasets() {
  return dirname((await writeFiles('datasets')).whole)
}

/** The same for the benchmark's million trips, from three writers. */
export function writeTrips() {
  const names = ['trips-pyarrow-snappy', 'trips-duckdb-snappy', 'trips-polars-zstd']
  return writeOnce('workloads', join(root, 'benches/make_workloads.py'), ['--only', ...names], [])
}

/** The trips as one row group, `once` and `tenfold`. */
export async function writeTallTrips() {
  const trips = (await writeTrips())['trips-pyarrow-snappy']
  return writeOnce('tall', join(writers, 'tall.py'), [trips], [])
}

async function writeOnce(name, script, args, sources) {
  const step = `test-files-${name}`
  const files = [script, ...sources, join(root, 'scripts/requirements.txt')]
  let folder
  await withLock(join(workFolder, step), async () => {
    folder = await runStep(step, { files, settings: args }, (out) =>
      run(process.env.MARQUETRY_PYTHON, [script, out, ...args], { isProgress: true }),
    )
  })
  const written = readdirSync(folder).filter((file) => file.endsWith('.parquet'))
  if (written.length === 0) throw new Error(`${script} wrote no files.`)
  return Object.fromEntries(
    written.map((file) => [file.slice(0, -'.parquet'.length), join(folder, file)]),
  )
}
