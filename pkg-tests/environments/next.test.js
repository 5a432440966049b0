import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { cpSync, mkdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { needsBrowser } from '../support/browser.js'
import { assertReadsAs } from '../support/oracle.js'
import { visit } from './support/pages.js'
import { createProject, mixed, QUIET, runIn, suiteFolder, tool } from './support/project.js'

/** Below this suite, because Turbopack follows no link out of a project to find Next.js. */
const parent = join(suiteFolder, 'target')

async function withServer(cwd, work) {
  const args = ['start', '--hostname', '127.0.0.1', '--port', '0']
  const env = { ...process.env, ...QUIET }
  const stdio = ['ignore', 'pipe', 'inherit']
  const server = spawn(tool('next'), args, { cwd, env, stdio, timeout: 120_000 })
  const exit = once(server, 'exit')
  try {
    const origin = await new Promise((resolve, reject) => {
      let printed = ''
      server.stdout.on('data', (text) => {
        printed += text
        if (printed.includes('Ready')) resolve(printed.match(/http:\/\/127\.0\.0\.1:\d+/)?.[0])
      })
      exit.then(() => reject(new Error(`The server ended:\n${printed}`)), reject)
    })
    await work(origin)
  } finally {
    server.kill()
    await exit
  }
}

for (const bundler of ['turbopack', 'webpack']) {
  test(`Next.js with ${bundler}, on the client and the server`, needsBrowser, async (context) => {
    mkdirSync(parent, { recursive: true })
    const project = createProject(['next'], parent)
    context.after(() => rmSync(project, { recursive: true, force: true }))
    cpSync(mixed, join(project, 'public/orders.parquet'))
    await runIn(project, tool('next'), ['build', `--${bundler}`])
    // A deployment may hold nothing but the build.
    rmSync(join(project, 'node_modules'), { recursive: true })
    await withServer(project, async (origin) => {
      await assertReadsAs(await visit(origin), mixed)
      const response = await fetch(`${origin}/api/read`, { method: 'POST' })
      await assertReadsAs(new Uint8Array(await response.arrayBuffer()), mixed)
    })
  })
}
