import assert from 'node:assert/strict'
import { importCoreEntry, importEntry } from './package.js'

const copies = [await importEntry('marquetry'), await importCoreEntry('marquetry')]

/** A validator for `assert.throws` and `assert.rejects`. */
export function parquetError(code, message = /./, details = {}) {
  return (error) => {
    const isOurs = copies.some(({ ParquetError }) => error instanceof ParquetError)
    assert.ok(isOurs, `Expected a ParquetError, found ${error?.stack}`)
    assert.equal(error.code, code, `Expected ${code}, found ${error.code}: ${error.message}`)
    assert.match(error.message, message)
    for (const [key, value] of Object.entries(details)) assert.equal(error[key], value, key)
    return true
  }
}
