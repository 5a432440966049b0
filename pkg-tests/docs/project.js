// Where examples run: a project with the installed package and its peers, served on loopback.
import { existsSync, mkdirSync, mkdtempSync, readFileSync, symlinkSync } from 'node:fs'
import { basename, dirname, extname, join } from 'node:path'
import { root } from '../../scripts/system/paths.js'
import { answer } from '../remote/host.js'
import { writeDatasets, writeFiles, writeTrips } from '../support/files.js'
import { consumerFolder, packageFolder } from '../support/package.js'
import { serve } from '../support/server.js'

const PEERS = [
  'apache-arrow',
  '@uwdata/flechette',
  '@duckdb/duckdb-wasm',
  'hyparquet',
  'arquero',
  '@observablehq/plot',
  '@deck.gl/core',
  '@geoarrow/deck.gl-geoarrow',
]
const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.wasm': 'application/wasm' }

export async function createProject() {
  const folder = mkdtempSync(join(consumerFolder, 'examples-'))
  for (const peer of PEERS)
    link(join(root, 'pkg-tests/node_modules', peer), join(folder, 'node_modules', peer))
  const encrypted = await writeFiles('encrypted')
  const data = {
    'trips.parquet': (await writeTrips())['trips-pyarrow-snappy'],
    'secret.parquet': encrypted.uniform,
    'wrapped.parquet': encrypted.twice,
    'buildings.parquet': (await writeFiles('geometry')).buildings,
    trips: join(await writeDatasets(), 'pyarrow'),
    'samples/veneers.parquet': join(root, 'samples/veneers.parquet'),
  }
  const addData = (target) => {
    for (const [name, path] of Object.entries(data)) link(path, join(target, name))
    return target
  }
  addData(folder)

  const contents = new Map()
  const server = await serve(({ url, method, headers }, response) => {
    const { pathname } = new URL(url, server.origin)
    // A bundler that copies assets would have put the package's own beside the script.
    const places = [join(folder, pathname), join(packageFolder, 'dist', basename(pathname))]
    const path = places.find((place) => extname(place) && existsSync(place))
    if (!path) return response.writeHead(404).end()
    if (!contents.has(path)) contents.set(path, readFileSync(path))
    const { status, headers: sent, body = '' } = answer(contents.get(path), headers.range)
    const type = TYPES[extname(path)] ?? 'application/octet-stream'
    response.writeHead(status, { ...sent, 'content-type': type, 'content-length': body.length })
    return response.end(method === 'HEAD' ? undefined : body)
  })

  return {
    ...server,
    folder,
    /** A folder for one example, with the data files in it. */
    makeFolder: () => addData(mkdtempSync(join(folder, 'example-'))),
    /** The code with example.com as the loopback server. No example may reach further. */
    localize(code) {
      const local = code.replaceAll('https://example.com', server.origin)
      const [foreign] = /https?:\/\/(?!127\.0\.0\.1:)\S+/.exec(local) ?? []
      if (foreign) throw new Error(`An example may name only https://example.com, not ${foreign}`)
      return local
    },
  }
}

function link(target, path) {
  mkdirSync(dirname(path), { recursive: true })
  symlinkSync(target, path)
}
