/** An expected way to fail: its message is printed without a stack. */
export class Failure extends Error {}

/**
 * Progress goes to stderr, which leaves stdout to a command's result.
 * @param {string} message
 */
export function log(message) {
  console.error(`[marquetry] ${message}`)
}
