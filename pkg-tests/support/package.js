// The only way in to marquetry: the tarball that run.js installed.
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'

/** A project outside the repository that depends on the tarball. It is removed after the run. */
export const consumerFolder = process.env.MARQUETRY_CONSUMER
if (!consumerFolder) throw new Error('Run these tests with `npm test`, which installs the package.')

export const packageFolder = join(consumerFolder, 'node_modules/marquetry')
export const wasmPath = join(packageFolder, 'dist/marquetry.wasm')

/** Imports an entry by its public name, such as 'marquetry'. */
export const { load: importEntry } = await import(pathToFileURL(join(consumerFolder, 'load.js')))

/** The same, from a copy of the package that runs on the modules that a browser loads. */
export const { load: importCoreEntry } = await import(
  pathToFileURL(join(consumerFolder, 'cores/load.js'))
)
