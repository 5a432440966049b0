import { join, resolve } from 'node:path'
import { buildPackage } from '../build/package.js'
import { Failure } from '../system/log.js'
import { callerFolder, root } from '../system/paths.js'
import { run } from '../system/run.js'

const SAMPLE = join(root, 'samples/veneers.parquet')

/** @param {string[]} args */
export default async function start(args) {
  if (args.length > 1)
    throw new Failure(`Expected at most one file, found ${args.length} arguments.`)
  const path = resolve(callerFolder, args[0] ?? SAMPLE)
  await buildPackage()
  for (const command of ['schema', 'head']) {
    console.log(
      `\n$ npx marquetry ${command} ${args.length > 0 ? 'FILE' : 'samples/veneers.parquet'}`,
    )
    await run(process.execPath, [join(root, 'dist/cli.js'), command, path]).catch(() => {
      // It has said why.
      throw new Failure('The file could not be shown.')
    })
  }
  await timeRead(path)
}

/** @param {string} path */
async function timeRead(path) {
  const { init, openParquet, ParquetError } = await import('marquetry')
  try {
    await init()
    const started = performance.now()
    const file = await openParquet(path)
    for await (const _ of file.batches());
    const milliseconds = (performance.now() - started).toFixed(1)
    console.log(`\nRead ${file.numRows.toLocaleString('en')} rows in ${milliseconds} ms.`)
  } catch (error) {
    if (!(error instanceof ParquetError)) throw error
    throw new Failure(`${error.code}: ${error.message}`)
  }
}
