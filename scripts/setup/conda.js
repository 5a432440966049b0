import { run } from '../system/run.js'

/**
 * @param {string} folder
 * @param {string[]} packages From conda-forge.
 */
export function createCondaEnvironment(folder, packages) {
  const args = ['create', '--yes', '--quiet', '--prefix', folder, '--channel', 'conda-forge']
  return run('micromamba', [...args, ...packages], { isProgress: true })
}
