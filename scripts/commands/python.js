import { setUpPython } from '../setup/python.js'
import { callerFolder } from '../system/paths.js'
import { run } from '../system/run.js'

/** @param {string[]} args */
export default async function python(args) {
  await run(await setUpPython(), args, { cwd: callerFolder })
}
