import { Failure, log } from './log.js'

/**
 * Runs the named parts of a command, or all of them. One that fails does not stop the rest.
 * @param {Record<string, () => Promise<void>>} parts
 * @param {string[]} names
 */
export async function runParts(parts, names) {
  const unknown = names.find((name) => !Object.hasOwn(parts, name))
  if (unknown !== undefined) {
    throw new Failure(`Expected any of ${Object.keys(parts).join(', ')}, found "${unknown}".`)
  }
  const failed = []
  for (const [name, part] of Object.entries(parts)) {
    if (names.length > 0 && !names.includes(name)) continue
    log(`Running ${name}`)
    try {
      await part()
    } catch (error) {
      if (!(error instanceof Failure)) throw error
      log(error.message)
      failed.push(name)
    }
  }
  if (failed.length > 0) throw new Failure(`These parts failed: ${failed.join(', ')}`)
}
