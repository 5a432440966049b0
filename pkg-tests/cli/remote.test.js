import assert from 'node:assert/strict'
import { test } from 'node:test'
import { FILES } from '../remote/files.js'
import { hostDuring, withHeaders } from '../remote/host.js'
import { attempt, marquetry } from './bin.js'

const { path, bytes } = FILES.large

test('--no-check-version reads from replicas that disagree', async (t) => {
  const replicas = ({ index }, reply) => withHeaders(reply, { etag: `"${index}"` })
  const { url } = await hostDuring(t, bytes, replicas)
  assert.match((await attempt('head', url)).stderr, /checkVersion/)
  assert.equal(await marquetry('head', url, '--no-check-version'), await marquetry('head', path))
})

test('--timeout ends the requests to a server that never answers', async (t) => {
  const { url, requests } = await hostDuring(t, bytes, () => new Promise(() => {}))
  const { code, stderr } = await attempt('schema', url, '--timeout', '20')
  assert.equal(code, 1)
  assert.match(stderr, /timed out after 20 ms/)
  await Promise.all(requests.map(({ closed }) => closed))
  assert.equal((await attempt('schema', url, '--timeout', '0')).code, 2)
})
