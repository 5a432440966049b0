// SeaweedFS as an S3 server on loopback, which takes only requests signed with these made-up keys.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:net'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { AwsClient } from 'aws4fetch'
import { consumerFolder } from '../support/package.js'

const KEYS = { accessKeyId: 'made-up-id', secretAccessKey: 'made-up-secret' }

const HOST = '127.0.0.1'
const SERVICES = ['s3', 'master', 'volume', 'filer']
const START_MILLISECONDS = 120_000
/** The server ends when this process does, since that closes the shell's input. */
const WATCH = '"$@" & read _; kill -9 $!; wait'

/** It cannot be asked to choose its own. */
async function findFreePorts(count) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, HOST))
  await Promise.all(servers.map((server) => once(server, 'listening')))
  const ports = servers.map((server) => server.address().port)
  await Promise.all(servers.map((server) => once(server.close(), 'close')))
  return ports
}

export function createClient(options) {
  return new AwsClient({ ...KEYS, service: 's3', region: 'us-east-1', retries: 0, ...options })
}

/** With the empty bucket `lake`. */
export async function startSeaweedFs(program) {
  const folder = mkdtempSync(join(consumerFolder, 'seaweedfs-'))
  const credentials = [{ accessKey: KEYS.accessKeyId, secretKey: KEYS.secretAccessKey }]
  const identities = [{ name: 'tests', credentials, actions: ['Admin', 'Read', 'List', 'Write'] }]
  writeFileSync(join(folder, 's3.json'), JSON.stringify({ identities }))
  const flags = SERVICES.flatMap((name) => [`${name}.port`, `${name}.port.grpc`])
  const ports = await findFreePorts(flags.length)
  const args = [
    ...[program, 'server', `-ip=${HOST}`, `-ip.bind=${HOST}`, '-master.telemetry=false', '-dir=.'],
    ...['-s3', '-s3.config=s3.json', '-s3.port.iceberg=0', '-master.volumeSizeLimitMB=16'],
    '-master.peers=none',
    ...['-s3.localSocket=s3.sock', '-filer.localSocket=filer.sock', '-volume.minFreeSpace=0'],
    ...flags.map((flag, at) => `-${flag}=${ports[at]}`),
  ]
  const env = { HOME: folder, TMPDIR: folder, AWS_EC2_METADATA_DISABLED: 'true' }
  const child = spawn('/bin/sh', ['-c', WATCH, 'sh', ...args], {
    cwd: folder,
    env,
    stdio: ['pipe', 'ignore', 'pipe'],
  })
  let log = ''
  child.stderr.on('data', (text) => {
    log += text
  })
  const closed = once(child, 'close')
  const close = async () => {
    child.stdin.end()
    await closed
    // It has no option to keep these elsewhere.
    for (const [at, name] of SERVICES.entries())
      rmSync(`/tmp/seaweedfs-${name}-grpc-${ports[2 * at + 1]}.sock`, { force: true })
  }

  const endpoint = `http://${HOST}:${ports[0]}`
  // While it starts, it answers some uploads with status 500.
  const client = createClient({ retries: 10 })
  const put = (key, body) =>
    client.fetch(`${endpoint}/lake/${key.split('/').map(encodeURIComponent).join('/')}`, {
      method: 'PUT',
      body,
    })
  const isReady = async () => (await put('')).status < 500 && (await put('ready', 'yes')).ok
  for (const start = Date.now(); !(await isReady().catch(() => false)); await setTimeout(200)) {
    if (Date.now() - start < START_MILLISECONDS) continue
    await close()
    throw new Error(`SeaweedFS did not start:\n${log.slice(-4000)}`)
  }
  return { endpoint, put, close }
}
