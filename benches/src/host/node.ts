// Each line of stdin is a request in JSON, and gets one line of stdout as its answer.
import { readFileSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { createInterface } from 'node:readline'
import { createServer } from './serve.js'

const serve = createServer({
  // Unlike readFileSync, this never gives a slice of a shared pool.
  read: async (name) => new Uint8Array((await readFile(name)).buffer),
  compile: (name) => WebAssembly.compile(readFileSync(name)),
})

for await (const line of createInterface({ input: process.stdin })) {
  const reply = await serve(JSON.parse(line)).then(
    (value) => ({ value }),
    (error: unknown) => ({ error: String(error) }),
  )
  console.log(JSON.stringify(reply))
}
