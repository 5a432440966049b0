// Runs cases in a child process under caps on memory and time, and has pyarrow check the output.
import { fork, spawn } from 'node:child_process'
import { once } from 'node:events'
import { text } from 'node:stream/consumers'
import { fileURLToPath } from 'node:url'

const WASM_MEBIBYTES = 64
const HEAP_MEBIBYTES = 256
/** For one case, which takes about a millisecond. It is only there to end a hang. */
const PATIENCE_MILLISECONDS = 30_000

const beside = (name) => fileURLToPath(new URL(name, import.meta.url))

/** `check` takes accepted outcomes, and `finish` gives the faults among them. */
export function startValidator() {
  const stdio = ['pipe', 'pipe', 'inherit']
  const python = spawn(process.env.MARQUETRY_PYTHON, [beside('validate.py')], { stdio })
  const ending = Promise.all([text(python.stdout), once(python, 'close')])
  return {
    check({ number, output, rows }) {
      python.stdin.write(`${JSON.stringify({ number, rows, length: output.length })}\n`)
      python.stdin.write(output)
    },
    async finish() {
      python.stdin.end()
      const [lines, [status]] = await ending
      if (status !== 0) throw new Error('The validator died.')
      return lines.split('\n').filter(Boolean).map(JSON.parse)
    },
  }
}

/** `task` is the message that reader.js expects. */
export async function runTrial(task) {
  const execArgv = [
    `--wasm-max-mem-pages=${WASM_MEBIBYTES * 16}`,
    `--max-old-space-size=${HEAP_MEBIBYTES}`,
  ]
  const reader = fork(beside('reader.js'), { execArgv, serialization: 'advanced' })
  const watchdog = setTimeout(() => reader.kill('SIGKILL'), PATIENCE_MILLISECONDS)
  const validator = startValidator()
  const report = { tally: {}, faults: [] }
  let next = task.first

  reader.on('message', (outcome) => {
    watchdog.refresh()
    if (outcome.goodOutput) return Object.assign(report, outcome)
    next++
    const verdict = outcome.fault ? 'fault' : (outcome.code ?? 'accepted')
    report.tally[verdict] = (report.tally[verdict] ?? 0) + 1
    if (outcome.fault) report.faults.push(outcome)
    else if (outcome.output) validator.check(outcome)
  })
  reader.send(task)
  const [status, signal] = await once(reader, 'close')
  clearTimeout(watchdog)
  if (status !== 0) {
    report.faults.push({ number: next, fault: `The reader hung or died (${signal ?? status}).` })
  }
  report.faults.push(...(await validator.finish()))
  return report
}
