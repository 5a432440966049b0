import { Failure, log } from './log.js'

/**
 * Runs the named parts of a command, or all of them, or all but those after `--except`.
 * One that fails does not stop the rest.
 * @param {Record<string, () => Promise<unknown>>} parts
 * @param {string[]} args
 */
export async function runParts(parts, args) {
  const isExcept = args[0] === '--except'
  const names = args.slice(isExcept ? 1 : 0)
  const unknown = names.find((name) => !Object.hasOwn(parts, name))
  if (unknown !== undefined) {
    throw new Failure(`Expected any of ${Object.keys(parts).join(', ')}, found "${unknown}".`)
  }
  const failed = []
  for (const [name, part] of Object.entries(parts)) {
    if (names.length > 0 && names.includes(name) === isExcept) continue
    log(`Running ${name}`)
    const started = performance.now()
    try {
      await part()
      log(`Finished ${name} in ${Math.round((performance.now() - started) / 1000)} s`)
    } catch (error) {
      if (!(error instanceof Failure)) throw error
      log(error.message)
      failed.push(name)
    }
  }
  if (failed.length > 0) throw new Failure(`These parts failed: ${failed.join(', ')}`)
}
