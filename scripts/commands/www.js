import { buildViewer, runVite } from '../build/viewer.js'
import { Failure } from '../system/log.js'

/** @param {string[]} args */
export default async function www(args) {
  const action = args.join(' ')
  if (action && action !== 'build') {
    throw new Failure(`Expected "build" or nothing, found "${action}".`)
  }
  await buildViewer()
  if (!action) await runVite(['preview', '--port', process.env.PORT || '4173'])
}
