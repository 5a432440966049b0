import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import * as fs from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { setTimeout } from 'node:timers/promises'
import { pathToFileURL } from 'node:url'
import { hostDuring } from '../remote/host.js'
import { writeFiles } from '../support/files.js'
import { packageFolder } from '../support/package.js'
import { attempt, bin, finish, makeFolder, marquetry, onTerminal, shell } from './bin.js'

const { damaged, values } = await writeFiles('printing')
const { known, large, 'long-strings': longStrings } = await writeFiles('basics')

/** A folder that holds only `out.csv`, with the text "old". */
function makeOldOutput() {
  const folder = makeFolder()
  const output = join(folder, 'out.csv')
  fs.writeFileSync(output, 'old')
  const assertUntouched = () => {
    assert.deepEqual(fs.readdirSync(folder), ['out.csv'])
    assert.equal(fs.readFileSync(output, 'utf8'), 'old')
  }
  return { folder, output, assertUntouched }
}

test('--help and --version', async () => {
  const { version } = JSON.parse(fs.readFileSync(join(packageFolder, 'package.json')))
  assert.equal(await marquetry('--version'), `${version}\n`)
  assert.match(await marquetry('cat', '-h'), /^Usage: marquetry/)
})

test('wrong usage exits with 2, and a failure with 1', async (context) => {
  const { url } = await hostDuring(context, Buffer.of(), () => ({ status: 404 }))
  const folder = makeFolder()
  const cases = [
    [2, /Expected a command/],
    [2, /found "constructor"/, 'constructor', known],
    [2, /convert FILE OUTPUT/, 'convert', known],
    [2, /Did you mean "--columns"/, 'cat', known, '--colums', 'n'],
    [2, /--limit.*missing/, 'cat', known, '--limit'],
    [2, /whole number/, 'cat', known, '--limit=-1'],
    [2, /schema does not take --limit/, 'schema', known, '-n', '1'],
    [2, /csv, jsonl or geojson, not "arrow"/, 'cat', known, '--format', 'arrow'],
    [2, /Cannot tell a format/, 'convert', known, join(folder, 'out.arrow')],
    [2, /--vertical or --format/, 'cat', known, '--vertical', '--format=csv'],
    [2, /tail does not take --offset/, 'tail', known, '--offset=1'],
    [2, /--where cannot read "n"/, 'count', known, '--where', 'n'],
    [2, /value "> 1"/, 'count', known, '--where', 'n => 1'],
    [2, /repeat --where/, 'count', known, '--where', 's = a and n = 1'],
    [2, /"is null"/, 'count', known, '--where', 's = null'],
    [2, /in quotes/, 'count', known, '--where', "s in ('a, b)"],
    [2, /Unknown column "nn"/, 'count', known, '--where', 'nn = 1'],
    [2, /"one"/, 'count', known, '--where', 'n = one'],
    [2, /2024-01-31/, 'count', values, '--where', 'date > 2024'],
    [2, /exactly/, 'count', values, '--filter', '{"ms": 0.5}'],
    [2, /Unknown column "nn".*"n"/, 'cat', known, '--format', 'csv', '-c', 'nn'],
    [2, /not JSON/, 'cat', known, '--filter', '{n: 1}'],
    [2, /Unknown operator/, 'head', known, '--filter', '{"n": {"$gr": 1}}'],
    [2, /must be an object/, 'head', known, '--filter', 'null'],
    [2, /too deep/, 'cat', known, '--filter', '['.repeat(20_000) + ']'.repeat(20_000)],
    [2, /exactly/, 'cat', values, '--filter', '{"int64": {"$lt": 9007199254740992.5}}'],
    [1, /IO: .*no such file/, 'head', join(folder, 'missing')],
    [1, /NOT_PARQUET/, 'meta', join(packageFolder, 'package.json')],
    [1, /IO: (?!.*secret).*404/, 'schema', `${url}?key=secret`],
    [1, /write ".*no.out\.csv": no such file/, 'convert', known, join(folder, 'no/out.csv')],
  ]
  for (const [expected, message, ...args] of cases) {
    const { code, stdout, stderr } = await attempt(...args)
    assert.deepEqual({ code, stdout }, { code: expected, stdout: '' }, stderr)
    assert.match(stderr, message)
    assert.match(stderr, /^marquetry: .*\n(See marquetry --help\.\n)?$/)
  }
  assert.deepEqual(fs.readdirSync(folder), [])
})

test('FILE may be standard input or a pipe, but no terminal', async () => {
  const expected = await marquetry('cat', known)
  for (const script of ['"$0" cat - < "$1"', 'cat "$1" | "$0" cat -', '"$0" cat <(cat "$1")']) {
    const { stdout, stderr, code } = await shell(script, known)
    assert.deepEqual([stdout, stderr, code], [expected, '', 0])
  }
  const empty = await shell('true | "$0" cat -')
  assert.equal(empty.code, 1)
  assert.match(empty.stderr, /empty/)
  const { code, screen } = await onTerminal(80, 'cat', '-')
  assert.equal(code, 2)
  assert.match(screen, /standard input is a terminal/)
})

test('a closed pipe ends it quietly', async () => {
  for (const command of ['cat "$1"', 'convert "$1" - --format arrow']) {
    const { code, bytes, stderr } = await shell(`"$0" ${command} | head -c 5`, large)
    assert.deepEqual([code, bytes.length, stderr], [0, 5, ''])
  }
})

test('a slow reader holds it back, and the output passes through a small heap', async () => {
  const child = spawn(process.execPath, ['--max-old-space-size=32', bin, 'cat', longStrings])
  const closed = once(child, 'close')
  await once(child.stdout, 'readable')
  await setTimeout(500)
  let length = 0
  for await (const chunk of child.stdout) length += chunk.length
  assert.deepEqual(await closed, [0, null])
  assert.equal(length, 1499 * 100_000 + 1 + 1500 * '{"s":""}\n'.length)
})

test('a failure half-way keeps the old output', async () => {
  const { output, assertUntouched } = makeOldOutput()
  for (const format of ['csv', 'arrow']) {
    const { code, stderr } = await attempt('convert', damaged, output, '--format', format)
    assert.equal(code, 1)
    assert.match(stderr, /CHECKSUM/)
    assertUntouched()
  }
})

test('so does a write that fails', async () => {
  const { output, assertUntouched } = makeOldOutput()
  for (const command of ['convert "$1" "$2"', 'cat "$1" > "$3"']) {
    const script = `ulimit -f 100; "$0" ${command}`
    const { code, stderr } = await shell(script, large, output, join(makeFolder(), 'out'))
    assert.equal(code, 1)
    assert.match(stderr, /Could not write .*: file too large/)
  }
  assertUntouched()
})

for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
  test(`so does ${name}`, async (context) => {
    const { folder, output, assertUntouched } = makeOldOutput()
    let during
    const { url } = await hostDuring(context, fs.readFileSync(large), ({ index }) => {
      if (index !== 1) return undefined
      during = fs.readdirSync(folder)
      child.kill(name)
      return new Promise(() => {})
    })
    const child = spawn(bin, ['convert', url, output])
    const { signal, stderr } = await finish(child)
    assert.deepEqual([signal, stderr, during.length], [name, '', 2])
    assertUntouched()
  })
}

test('success replaces the output, through a link and with its mode', async () => {
  const { folder, output } = makeOldOutput()
  const link = join(folder, 'link.csv')
  fs.chmodSync(output, 0o660)
  fs.symlinkSync('out.csv', link)
  await marquetry('convert', known, link, '-c', 's')
  assert.equal(fs.readFileSync(output, 'utf8'), 's\nfirst\n""\n\n')
  assert.equal(fs.statSync(output).mode & 0o777, 0o660)
  assert.deepEqual(fs.readdirSync(folder), ['link.csv', 'out.csv'])
})

test('a named pipe and /dev/stdout are written in place', async () => {
  const { folder, output } = makeOldOutput()
  const convert = '"$0" convert "$1" --format csv -c n -n 1'
  const script = `mkfifo "$2"; ${convert} "$2" & cat "$2"; ${convert} /dev/stdout >> "$3"`
  const { stdout } = await shell(script, known, join(folder, 'fifo'), output)
  assert.deepEqual([stdout, fs.readFileSync(output, 'utf8')], ['n\n1\n', 'oldn\n1\n'])
})

test('the input is never the output, under any name', async () => {
  const folder = makeFolder()
  const [input, soft, hard] = ['in', 'soft', 'hard'].map((name) => join(folder, name))
  fs.copyFileSync(known, input)
  fs.symlinkSync(input, soft)
  fs.linkSync(input, hard)
  const results = [
    await shell('"$0" cat "$1" >> "$1"', input),
    await shell('"$0" convert - "$1" --format csv < "$1"', input),
  ]
  for (const pair of [
    [input, input],
    [input, soft],
    [pathToFileURL(input).href, hard],
  ])
    results.push(await attempt('convert', ...pair, '--format', 'csv'))
  for (const { code, stderr } of results) {
    assert.equal(code, 2)
    assert.match(stderr, /The output is the input/)
  }
  assert.deepEqual(fs.readFileSync(input), fs.readFileSync(known))
})
