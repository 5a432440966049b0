// Timeouts, retries and the limit on requests, with a replaced fetch and a mock clock.
import assert from 'node:assert/strict'
import { getEventListeners } from 'node:events'
import { Readable } from 'node:stream'
import { test } from 'node:test'
import { parquetError } from '../support/errors.js'
import { assertReadsAs } from '../support/oracle.js'
import { importEntry } from '../support/package.js'
import { runScript } from '../support/script.js'
import { FILES } from './files.js'
import { answer } from './host.js'

const { init, openParquet, readParquet } = await importEntry('marquetry')
const { readRows } = await importEntry('marquetry/rows')
const { path, bytes, options } = FILES.large
const ADDRESS = 'mock://host/data.parquet'
const never = new Promise(() => {})
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds))
await init()

/** Runs `work` on a mock clock, which moves by `step` milliseconds in each turn of the event loop. */
async function onMockClock(t, work, step = 50) {
  const timers = new Map()
  const clock = { now: 0, timers }
  const schedule = (repeats) => (callback, delay) => {
    const timer = { callback, delay, repeats }
    timers.set(timer, clock.now + delay)
    return timer
  }
  const clear = (timer) => timers.delete(timer)
  const mocks = Object.entries({
    setTimeout: schedule(false),
    setInterval: schedule(true),
    clearTimeout: clear,
    clearInterval: clear,
  }).map(([name, mock]) => t.mock.method(globalThis, name, mock))
  let isDone = false
  const outcome = work(clock).finally(() => {
    isDone = true
  })
  outcome.catch(() => {})
  while (!isDone && clock.now < 20_000 * step) {
    await new Promise((resolve) => setImmediate(resolve))
    clock.now += step
    for (const [timer, due] of [...timers]) {
      if (due > clock.now || !timers.delete(timer)) continue
      if (timer.repeats) timers.set(timer, clock.now + timer.delay)
      timer.callback()
    }
  }
  for (const { mock } of mocks) mock.restore()
  assert.ok(isDone, 'The read hangs.')
  assert.equal(timers.size, 0, 'A timer outlives the read.')
  return outcome
}

/** A fetch that ignores its signal. `behave(index, reply)` may give another reply. */
function mockFetch(behave = () => {}) {
  const requests = []
  async function fetch(_, { headers, method, signal }) {
    const range = headers.get('range')
    const index = requests.push({ range, method, signal }) - 1
    const right = answer(bytes, range)
    const { body, ...init } = (await behave(index, right)) ?? right
    return new Response(body, init)
  }
  return { fetch, requests }
}

/** A body whose parts come `gap` milliseconds apart, and that stalls after `count` of them. */
function trickle(reply, gap, count = 4) {
  const size = Math.ceil(reply.body.length / 4)
  let sent = 0
  const pull = async (controller) => {
    if (sent === 4) return controller.close()
    await (sent === count ? never : pause(gap))
    controller.enqueue(reply.body.subarray(sent * size, ++sent * size))
  }
  return { ...reply, body: new ReadableStream({ pull }) }
}

const STALLS = {
  'before its head': () => never,
  'before its body': (reply) => trickle(reply, 0, 0),
  'inside its body': (reply) => trickle(reply, 0, 2),
}
for (const [place, stall] of Object.entries(STALLS)) {
  for (const [moment, stalled] of Object.entries({ open: 0, read: 1 })) {
    test(`a request of the ${moment} that stalls ${place} is retried after a minute`, async (t) => {
      const { fetch, requests } = mockFetch((index, reply) =>
        index === stalled ? stall(reply) : reply,
      )
      const read = async (clock) => {
        const file = await openParquet(ADDRESS, { fetch })
        const results = await Promise.all([file.read(options), file.read(options)])
        assert.ok(clock.now >= 60_000 && clock.now < 90_000, `${clock.now} ms`)
        return results
      }
      for (const ipc of await onMockClock(t, read)) await assertReadsAs(ipc, path, options)
      assert.deepEqual(
        requests.filter(({ signal }) => signal.aborted),
        [requests[stalled]],
      )
    })
  }
}

test('a server that only stalls gives IO, after one timeout for each try', async (t) => {
  const given = { timeout: 1000, retries: 2 }
  for (const read of [openParquet, readRows]) {
    const { fetch, requests } = mockFetch(() => never)
    await assert.rejects(
      onMockClock(t, () => read(ADDRESS, { ...given, fetch })),
      parquetError('IO', /timed out after 1000 ms.*timeout/),
    )
    assert.equal(requests.length, 3)
  }
  for (const stall of [STALLS['before its head'], STALLS['before its body']]) {
    const { fetch } = mockFetch((index, reply) => (index > 0 ? stall(reply) : reply))
    await assert.rejects(
      onMockClock(t, () => readParquet(ADDRESS, { ...options, ...given, fetch })),
      parquetError('IO', /timed out/),
    )
  }
})

test('Infinity, or a timeout beyond what a timer holds, waits for a slow server', async (t) => {
  for (const timeout of [Number.POSITIVE_INFINITY, 2 ** 40]) {
    const { fetch } = mockFetch(() => pause(3_600_000))
    const open = (clock) => {
      const opening = openParquet(ADDRESS, { fetch, timeout, retries: 0 })
      return pause(1).then(() => {
        for (const { delay } of clock.timers.keys()) assert.ok(delay < 2 ** 31)
        return opening
      })
    }
    await onMockClock(t, open, 60_000)
  }
})

test('a slow body, a queue and a paused consumer are no timeout', async (t) => {
  const { fetch, requests } = mockFetch((_, reply) => trickle(reply, 600))
  const rows = await onMockClock(t, async () => {
    const file = await openParquet(ADDRESS, { fetch, timeout: 1000, retries: 0, concurrency: 1 })
    let rows
    for await (const _ of file.batches({ ...options, onProgress: (it) => ({ rows } = it) }))
      await pause(5000)
    return rows
  })
  assert.equal(rows, 400_000)
  assert.ok(requests.length > 2 && requests.every(({ signal }) => !signal.aborted))
})

test('a thread that is blocked for longer than the timeout is no timeout', async (t) => {
  await onMockClock(t, (clock) => {
    const { fetch } = mockFetch(async () => {
      await pause(100)
      clock.now += 10_000
      await pause(200)
    })
    return openParquet(ADDRESS, { fetch, timeout: 1000, retries: 0 })
  })
})

test('a request that the browser holds back behind others spends no retry', async (t) => {
  // One connection, which each reply keeps for 2.4 s.
  let isBusy = false
  const fetch = async (_, { headers, signal }) => {
    while (isBusy && !signal.aborted) await pause(10)
    signal.throwIfAborted()
    isBusy = true
    const { body, ...init } = trickle(answer(bytes, headers.get('range')), 600)
    const flush = () => {
      isBusy = false
    }
    return new Response(body.pipeThrough(new TransformStream({ flush })), init)
  }
  const read = () => readParquet(ADDRESS, { ...options, fetch, timeout: 1000, retries: 1 })
  await assertReadsAs(await onMockClock(t, read), path, options)
})

test('a body that is a Node stream is timed by its parts too', async (t) => {
  const fetch = async (_, { headers }) => {
    const reply = trickle(answer(bytes, headers.get('range')), 600)
    const body = Readable.fromWeb(reply.body)
    return { ok: true, status: reply.status, headers: new Headers(reply.headers), body }
  }
  const read = () => readParquet(ADDRESS, { ...options, fetch, timeout: 1000, retries: 0 })
  await assertReadsAs(await onMockClock(t, read), path, options)
})

test('after the open, a slow compressed range gets the whole timeout', async (t) => {
  const { fetch } = mockFetch((index, reply) => ({
    ...trickle(reply, index === 0 ? 0 : 5000),
    headers: { ...reply.headers, 'content-encoding': 'gzip' },
  }))
  const read = () => readParquet(ADDRESS, { ...options, fetch, retries: 0 })
  await assertReadsAs(await onMockClock(t, read), path, options)
})

for (const status of [408, 429, 500, 502, 503, 504, 520, 522, 524]) {
  test(`three seconds of ${status} are outlasted, at the open and in a read`, async (t) => {
    const ipc = await onMockClock(t, async (clock) => {
      let upAt = 3000
      const { fetch } = mockFetch(() => (clock.now < upAt ? { status } : undefined))
      const file = await openParquet(ADDRESS, { fetch })
      upAt = clock.now + 3000
      return file.read(options)
    })
    await assertReadsAs(ipc, path, options)
  })
}

test('five resets at the open are outlasted, and no request is for the whole file', async (t) => {
  const { fetch, requests } = mockFetch((index) => {
    if (index < 5) throw new TypeError('reset')
  })
  const file = await onMockClock(t, () => openParquet(ADDRESS, { fetch }))
  assert.equal(file.metadata.downloaded, undefined)
  assert.ok(requests.every(({ range, method }) => range || method === 'HEAD'))
})

for (const status of [429, 503]) {
  test(`a server that answers ${status} to a third request at once is read`, async (t) => {
    let [active, refused] = [0, 0]
    const { fetch, requests } = mockFetch(async () => {
      if (active === 2) {
        refused++
        return { status }
      }
      active++
      await pause(2000)
      active--
    })
    const read = async () => {
      const file = await openParquet(ADDRESS, { fetch, retries: 1 })
      const ipc = await file.read(options)
      assert.ok(refused > 0)
      const before = requests.length
      refused = 0
      await file.read({ columns: ['id'] })
      assert.ok(refused <= 1 && requests.length - before > 4, `${refused} more were refused`)
      return ipc
    }
    await assertReadsAs(await onMockClock(t, read), path, options)
  })

  test(`a server that answers ${status} for ever after the open gives IO`, async (t) => {
    const { fetch } = mockFetch((index) => (index > 0 ? { status } : undefined))
    await assert.rejects(
      onMockClock(t, () => readParquet(ADDRESS, { ...options, fetch })),
      parquetError('IO', /later/, { status }),
    )
  })
}

test('a lowered limit rises again', async (t) => {
  let [active, most] = [0, 0]
  const { fetch } = mockFetch(async (index, { headers }) => {
    if (index > 0 && index < 4) return { status: 429 }
    most = Math.max(most, ++active)
    await pause(100)
    active--
    // Short replies make for many requests.
    const [start, last] = headers['content-range'].match(/\d+/g).map(Number)
    return index === 0 ? undefined : answer(bytes, `bytes=${start}-${Math.min(last, start + 9999)}`)
  })
  await onMockClock(t, async () => {
    const file = await openParquet(ADDRESS, { fetch, concurrency: 4 })
    await file.read(options)
    most = 0
    await file.read({ columns: ['id'] })
  })
  assert.equal(most, 4)
})

test('requests share one listener on requestInit.signal, and leave none', async () => {
  const { signal } = new AbortController()
  let most = 0
  const { fetch } = mockFetch(() => {
    most = Math.max(most, getEventListeners(signal, 'abort').length)
  })
  const read = () => readParquet(ADDRESS, { ...options, fetch, requestInit: { signal } })
  await Promise.all(Array.from({ length: 12 }, read))
  assert.deepEqual([most, getEventListeners(signal, 'abort').length], [1, 0])
})

test('no timer is left after an abort or an early return, though fetch never answers', async () => {
  const output = await runScript(
    `import { readFileSync } from 'node:fs'
    import { openParquet } from 'marquetry'
    const bytes = readFileSync(process.argv[1])
    const answer = ${answer}
    const fetch = async (_, { headers }) => {
      const { body, ...init } = answer(bytes, headers.get('range'))
      const start = Number(/\\d+/.exec(init.headers['content-range']))
      if (file && start > bytes.length / 2) await new Promise(() => {})
      return new Response(body, init)
    }
    let file
    file = await openParquet('${ADDRESS}', { fetch })
    for await (const _ of file.batches({ columns: ['id'], batchSize: 100 })) break
    const controller = new AbortController()
    const onProgress = () => controller.abort()
    await file.read({ signal: controller.signal, onProgress }).catch(() => {})
    await new Promise((resolve) => setImmediate(resolve))
    console.log(process.getActiveResourcesInfo().filter((kind) => kind === 'Timeout').length)`,
    path,
  )
  assert.equal(String(output).trim(), '0')
})
