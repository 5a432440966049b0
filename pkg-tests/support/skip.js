/** Options for `test` or `describe` that skip with the reason given. CI may skip nothing. */
export function skipUnless(available, reason) {
  if (available) return {}
  if (process.env.CI === 'true') throw new Error(`CI may skip nothing, and ${reason}.`)
  return { skip: `SKIPPED: ${reason}` }
}
