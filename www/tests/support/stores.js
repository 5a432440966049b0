// The listings of a bucket and of a Hub, for the test files. Each has them as `lake`.
import { readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { folder } from './files.js'

const HUB_TREE = '/api/datasets/acme/lake/tree/main/'
const FILE_ROOTS = /^\/(?:lake|datasets\/acme\/lake\/resolve\/main)(?=\/)/

function listFiles(prefix) {
  return readdirSync(folder, { recursive: true })
    .filter((path) => path.startsWith(prefix) && statSync(join(folder, path)).isFile())
    .map((path) => ({ type: 'file', path, size: statSync(join(folder, path)).size }))
}

/** The body of a listing, if the request is for one. */
export function findListing(url) {
  const { pathname, searchParams } = new URL(url, 'http://127.0.0.1')
  if (pathname.startsWith(HUB_TREE))
    return JSON.stringify(listFiles(`${pathname.slice(HUB_TREE.length)}/`))
  if (!searchParams.has('list-type')) return undefined
  const contents = listFiles(searchParams.get('prefix')).map(
    ({ path, size }) => `<Contents><Key>${path}</Key><Size>${size}</Size></Contents>`,
  )
  return `<ListBucketResult><IsTruncated>false</IsTruncated>${contents.join('')}</ListBucketResult>`
}

/** A file's path, without its bucket or repository. */
export function findPath(url) {
  return decodeURIComponent(url.replace(FILE_ROOTS, ''))
}
