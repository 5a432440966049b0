import { homedir } from 'node:os'
import { join, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'

export const root = resolve(fileURLToPath(import.meta.url), '../../..')

export const sourceFolder = join(root, 'src/js')

/** Intermediate files of the scripts, beside cargo's own. */
export const workFolder = join(root, 'target/scripts')

/** Installed tools, shared by all clones. */
export const cacheFolder = join(
  process.env.XDG_CACHE_HOME || join(homedir(), '.cache'),
  'marquetry',
)

/** Where the user typed the command: npm changes to the package's folder. */
export const callerFolder = process.env.INIT_CWD ?? process.cwd()
