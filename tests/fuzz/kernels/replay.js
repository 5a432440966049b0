// Runs the cases that a fuzz target has recorded through the kernel as real wasm.
// Usage: node replay.js KERNEL RECORD
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'

const [kernel, recordPath] = process.argv.slice(2)
const GUARD = 256
const GUARD_BYTE = 0xa5

const cwd = fileURLToPath(new URL('wasm/', import.meta.url))
const build = ['build', '--release', '--target', 'wasm32-unknown-unknown', '--target-dir', 'target']
execFileSync('cargo', build, { cwd, stdio: 'inherit' })
const wasm = readFileSync(`${cwd}target/wasm32-unknown-unknown/release/marquetry_fuzz_replay.wasm`)
const { exports } = (await WebAssembly.instantiate(wasm)).instance

// The cases lie in the last pages of memory, where even a read past the end traps. They move on if
// a kernel's allocations have made it grow.
const CASE_BYTES = 64 << 20
let end = 0

function check(input, size, expected, last) {
  if (exports.memory.buffer.byteLength !== end) {
    exports.memory.grow(CASE_BYTES >> 16)
    end = exports.memory.buffer.byteLength
  }
  const start = end - input.length - size - 2 * GUARD
  assert(start >= end - CASE_BYTES, 'the case is too large')
  const inputAt = last === 'input' ? end - input.length : start + GUARD
  const outAt = last === 'output' ? end - size : start + GUARD
  const view = (from, to) => Buffer.from(exports.memory.buffer, from, to - from)
  view(start, end)
    .fill(GUARD_BYTE)
    .set(input, inputAt - start)
  const before = Buffer.from(view(start, end))

  const filled = exports[kernel](inputAt, input.length, outAt, size)
  assert.equal(Boolean(filled), Boolean(expected), 'the verdicts differ')
  assert(!expected || expected.equals(view(outAt, outAt + size)), 'the outputs differ')
  view(outAt, outAt + size).fill(GUARD_BYTE)
  assert(before.equals(view(start, end)), 'a byte outside the output has changed')
}

const record = readFileSync(recordPath)
const counts = { valid: 0, invalid: 0 }
for (let at = 0; at < record.length; ) {
  const take = (length) => {
    at += length
    return record.subarray(at - length, at)
  }
  const [length, size, isValid] = [0, 1, 2].map(() => take(4).readUInt32LE())
  const input = take(length)
  const expected = isValid ? take(size) : undefined
  for (const last of ['input', 'output']) check(input, size, expected, last)
  counts[isValid ? 'valid' : 'invalid']++
}
assert(counts.valid > 0, 'the record has no valid case')
console.log(`${kernel}: ${counts.valid} valid and ${counts.invalid} invalid cases agree`)
