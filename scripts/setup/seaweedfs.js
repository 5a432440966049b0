import { join } from 'node:path'
import { findProgram } from '../system/run.js'
import { installOnce } from './cache.js'
import { createCondaEnvironment } from './conda.js'

const PACKAGE = 'seaweedfs=4.18'

/** The path of `weed`, an S3 server to test against, or undefined without micromamba. */
export async function setUpSeaweedFs() {
  if (!findProgram('micromamba')) return undefined
  const name = PACKAGE.replace('=', '-')
  const folder = await installOnce(name, (folder) => createCondaEnvironment(folder, [PACKAGE]))
  return join(folder, 'bin/weed')
}
