import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { root } from '../../../scripts/system/paths.js'
import { benchFolder, packageFolder } from './folders.js'

const PACKAGES = ['parquet-wasm', 'hyparquet']

/** Of the libraries that run in JavaScript. */
export function readVersions(): Record<string, string> {
  return {
    marquetry: readPackageVersion(root),
    ...Object.fromEntries(PACKAGES.map((name) => [name, readPackageVersion(packageFolder(name))])),
    'arrow-rs': readCrateVersion('arrow-rs', 'parquet'),
    snap: readCrateVersion('floor', 'snap'),
    'structured-zstd': readCrateVersion('floor', 'structured-zstd'),
  }
}

function readCrateVersion(folder: string, name: string): string {
  const lock = readFileSync(join(benchFolder, folder, 'Cargo.lock'), 'utf8')
  return lock.match(new RegExp(`^name = "${name}"\nversion = "(.+)"`, 'm'))?.[1] ?? 'unknown'
}

function readPackageVersion(folder: string): string {
  return JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')).version
}
