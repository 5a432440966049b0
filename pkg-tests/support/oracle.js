// The client of oracle/serve.py: one Python process for each test file, started on first use.
import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { createInterface } from 'node:readline'
import { fileURLToPath } from 'node:url'

const ask = connect(new URL('../oracle/serve.py', import.meta.url))

/**
 * Fails unless `ipc` (one stream, whole or in chunks) is valid Arrow with the types, metadata and
 * values that pyarrow reads from the file at `path`. `options` are those of the read, and:
 * - `select`: paths as arrays of Arrow field names, which stand in for nested `columns`;
 * - `rows`: the numbers of the rows to expect, which stand in for `filter`, `offset` and the like;
 * - `arrows`: an IPC file with the right types and values, for a file that is no case for pyarrow;
 * - `valuesOnly`: for a stream that another library has written again.
 */
export async function assertReadsAs(ipc, path, options = {}) {
  const { difference } = await ask({ action: 'compare', path, options }, [ipc].flat())
  if (difference) assert.fail(`${difference}\nOptions: ${JSON.stringify(options)}`)
}

/** The footer as pyarrow reads it. */
export function describeFile(path) {
  return ask({ action: 'describe', path }, [])
}

/** The cells of each column that a filter can name, by its path. See oracle/cells.py. */
export function listCells(path) {
  return ask({ action: 'cells', path }, [])
}

/** Gives a function that sends a request and some bytes to a script that answers as serve.py does. */
export function connect(script) {
  const waiting = []
  let python

  function send(request, chunks = []) {
    python ??= start()
    const body = chunks.length === 1 ? chunks[0] : Buffer.concat(chunks)
    python.stdin.write(`${JSON.stringify({ ...request, length: body.length })}\n`)
    python.stdin.write(body)
    python.stdout.ref()
    return new Promise((resolve, reject) => waiting.push({ resolve, reject }))
  }

  /** Only a pending answer keeps this process alive, and Python ends when its input does. */
  function start() {
    const child = spawn(process.env.MARQUETRY_PYTHON, [fileURLToPath(script)], {
      stdio: ['pipe', 'pipe', 'inherit'],
    })
    const abandon = (cause) => {
      if (python !== child) return
      python = undefined
      for (const { reject } of waiting.splice(0)) reject(new Error('The oracle died.', { cause }))
    }
    child.on('error', abandon)
    child.stdin.on('error', abandon)
    createInterface(child.stdout)
      .on('close', abandon)
      .on('line', (line) => {
        const { resolve, reject } = waiting.shift()
        if (waiting.length === 0) child.stdout.unref()
        const { answer, crash } = JSON.parse(line)
        if (crash) reject(new Error(`The oracle failed:\n${crash}`))
        else resolve(answer)
      })
    child.unref()
    child.stdin.unref()
    return child
  }

  return send
}
