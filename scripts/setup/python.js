import { join } from 'node:path'
import { hashFiles } from '../system/files.js'
import { Failure } from '../system/log.js'
import { cacheFolder, root } from '../system/paths.js'
import { probe, run } from '../system/run.js'
import { installOnce } from './cache.js'

const requirements = join(root, 'scripts/requirements.txt')

/** The interpreter that has our Python packages. Child processes find it in MARQUETRY_PYTHON. */
export async function setUpPython() {
  process.env.MARQUETRY_PYTHON ||= interpreterIn(
    await installOnce(`python-${hashFiles([requirements])}`, createEnvironment),
  )
  // Without bytecode, each of the tests' many processes would spend a second on compiling pandas.
  delete process.env.PYTHONDONTWRITEBYTECODE
  process.env.PYTHONPYCACHEPREFIX ||= join(cacheFolder, 'bytecode')
  return process.env.MARQUETRY_PYTHON
}

/** @param {string} folder */
async function createEnvironment(folder) {
  const base = ['python3', 'python', 'python3.13', 'python3.12', 'python3.11'].find(
    (name) => probe(name, ['-c', 'import sys; print(sys.version_info >= (3, 11))']) === 'True',
  )
  if (!base) throw new Failure('Expected Python 3.11 or later on PATH, found none.')
  await run(base, ['-m', 'venv', folder], { isProgress: true })
  const install = ['-m', 'pip', 'install', '--quiet', '--disable-pip-version-check', '--no-compile']
  await run(interpreterIn(folder), [...install, '-r', requirements], { isProgress: true })
}

/** @param {string} folder */
function interpreterIn(folder) {
  return join(folder, 'bin/python')
}
