import { join } from 'node:path'
import { root } from '../../scripts/system/paths.js'
import { packageFolder, wasmPath } from '../support/package.js'

export const MODULES = { full: wasmPath, slim: join(packageFolder, 'dist/marquetry-slim.wasm') }
export const ENTRIES = { full: 'marquetry', slim: 'marquetry/slim' }
export const seedsFolder = join(root, 'tests/fixtures/seeds')
