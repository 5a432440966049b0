import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { root } from '../../../scripts/system/paths.js'
import { benchFolder, packageFolder } from './folders.js'

const PACKAGES = ['parquet-wasm', 'hyparquet', 'apache-arrow', '@uwdata/flechette']

/** Of the libraries that run in JavaScript. */
export function readVersions(): Record<string, string> {
  const lock = readFileSync(join(benchFolder, 'arrow-rs/Cargo.lock'), 'utf8')
  return {
    marquetry: readPackageVersion(root),
    ...Object.fromEntries(PACKAGES.map((name) => [name, readPackageVersion(packageFolder(name))])),
    'arrow-rs': lock.match(/^name = "parquet"\nversion = "(.+)"/m)?.[1] ?? 'unknown',
  }
}

function readPackageVersion(folder: string): string {
  return JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')).version
}
