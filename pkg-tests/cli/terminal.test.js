import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { setTimeout } from 'node:timers/promises'
import { hostDuring } from '../remote/host.js'
import { writeFiles } from '../support/files.js'
import { makeFolder, marquetry, onTerminal } from './bin.js'

const { controls, wide, values } = await writeFiles('printing')
const { large, orders } = await writeFiles('basics')
const UNSAFE = /(?!\n)[\p{Control}\p{Bidi_Control}\u2028\u2029]/u

test('no command sends a control character to a terminal', async () => {
  const commands = [
    ['schema', controls],
    ['schema', controls, '--json'],
    ['meta', controls],
    ['meta', controls, '--json'],
    ['schema', controls, '--ts'],
    ['head', controls],
    ['tail', controls, '--vertical'],
    ['cat', controls],
    ['cat', controls, '--format', 'csv'],
    ['convert', controls, '/dev/stdout', '--format', 'csv'],
    // Messages that quote the file, an argument, and Node's own parser.
    ['cat', controls, '--columns', 'a\x9b\u061c\u200f\u2028\u202e\u2066z'],
    ['convert', controls, '/missing/\x9b\u202e\u200f.csv'],
    ['cat', controls, '--filter', '\x1b\x9b\u202e'],
  ]
  for (const command of commands) {
    const { erased, screen } = await onTerminal(400, ...command)
    assert.doesNotMatch(erased.join('') + screen, UNSAFE, command.join(' '))
    assert.match(screen, /\\u009b.*\\u202e/, command.join(' '))
  }
})

test('escaped JSON means the same, and a pipe gets the characters as they are', async () => {
  const piped = await marquetry('cat', controls)
  assert.match(piped, UNSAFE)
  assert.deepEqual(JSON.parse((await onTerminal(80, 'cat', controls)).screen), JSON.parse(piped))
})

test('Arrow is not written to a terminal', async () => {
  for (const output of ['-', '/dev/stdout']) {
    const { code, screen } = await onTerminal(80, 'convert', values, output, '--format', 'arrow')
    assert.equal(code, 2)
    assert.match(screen, /^marquetry: Arrow is binary/)
  }
})

test('a table aligns wide and combining characters, and cuts only on a terminal', async () => {
  const { screen, widths } = await onTerminal(40, 'head', wide)
  // The last column is aligned right, so every line ends in the same cell.
  assert.deepEqual(widths, Array(9).fill(40))
  assert.match(screen, /漢… +1000000\n$/)
  assert.match(await marquetry('head', wide), /漢{100} /)
})

test('a row that is wider than the first ones is not cut while there is room', async () => {
  const { screen } = await onTerminal(80, 'head', orders, '-c', 'price', '-n', '5000')
  assert.match(screen, /\n +0\.5\n.*\n1249\.75\n +1250\n$/s)
})

test('columns without room are named', async () => {
  for (const columns of [1, 30, 100]) {
    const { code, screen, widths } = await onTerminal(columns, 'head', values)
    assert.equal(code, 0)
    assert.ok(Math.max(...widths) <= columns, screen)
    if (columns > 1) assert.match(screen, /\n\d+ more columns: \w+.*\n$/)
  }
})

test('progress is drawn on a terminal, erased at the end, and kept out of pipes', async (context) => {
  const { url } = await hostDuring(context, readFileSync(large), () => setTimeout(250))
  const command = ['convert', url, join(makeFolder(), 'out.arrows')]
  const { code, erased, screen } = await onTerminal(80, ...command)
  assert.deepEqual([code, screen], [0, ''])
  assert.match(erased[1], /^[\d,]+ of 300,000 rows \(\d+%\), [\d.]+ \w+ read$/)
  assert.equal(await marquetry(...command), '')
})
