// A bucket and a Hub on loopback, as their documentation describes them, with short pages.
import { readFileSync } from 'node:fs'
import { join, relative } from 'node:path'
import { answer, hostDuring, OPEN_CORS, withHeaders } from '../remote/host.js'
import { listPaths, root } from './support.js'

const PAGE_LENGTH = 4
const NOT_FOUND = { status: 404 }
const CORS = {
  ...OPEN_CORS,
  'access-control-allow-headers': 'range, authorization',
  'access-control-expose-headers': 'content-range, etag, link',
}

/** A dataset's files by their keys, under a prefix. */
export function loadObjects(name, prefix) {
  const key = (path) => prefix + relative(join(root, name), path)
  return new Map(listPaths(name).map((path) => [key(path), readFileSync(path)]))
}

function findPage(objects, prefix, start) {
  const keys = [...objects.keys()].filter((key) => key.startsWith(prefix)).sort()
  const end = Number(start ?? 0) + PAGE_LENGTH
  return { keys: keys.slice(end - PAGE_LENGTH, end), next: end < keys.length ? end : undefined }
}

function hostStore(context, reply, behave) {
  return hostDuring(context, Buffer.of(), async (request) => {
    const url = new URL(request.url, `http://${request.headers.host}`)
    request.key = decodeURIComponent(url.pathname)
    const right = request.method === 'OPTIONS' ? { status: 204 } : reply(request, url)
    const chosen = (await behave?.(request, right)) ?? right
    return withHeaders(chosen, CORS)
  })
}

/** The bucket is `lake`. `behave` is as for remote/host.js. */
export function hostBucket(context, objects, behave) {
  const reply = (request, { searchParams }) => {
    request.isListing = searchParams.get('list-type') === '2'
    if (!request.isListing) {
      const bytes = objects.get(request.key.replace('/lake/', ''))
      return bytes ? answer(bytes, request.range) : NOT_FOUND
    }
    const start = searchParams.get('continuation-token')?.replace('a+b/&=', '')
    const { keys, next } = findPage(objects, searchParams.get('prefix'), start)
    const contents = keys.map((key) => {
      const encoded = encodeURIComponent(key).replaceAll('%20', '+')
      return `<Contents><Key>${encoded}</Key><Size>${objects.get(key).length}</Size></Contents>`
    })
    const token = next ? `<NextContinuationToken>a+b/&amp;=${next}</NextContinuationToken>` : ''
    const body = `<?xml version="1.0" encoding="UTF-8"?>
<ListBucketResult xmlns="http://s3.amazonaws.com/doc/2006-03-01/"><EncodingType>url</EncodingType>
<IsTruncated>${Boolean(next)}</IsTruncated>${token}${contents.join('')}</ListBucketResult>`
    return { status: 200, body: Buffer.from(body) }
  }
  return hostStore(context, reply, behave)
}

/** The repository is `acme/trips`, at any revision. Its files redirect to `cdn`, another origin. */
export async function hostHub(context, objects, behave) {
  const cdn = await hostBucket(context, objects)
  const reply = (request, url) => {
    const [, api, revision, escaped = ''] =
      /^(\/api)?\/datasets\/acme\/trips\/(?:tree|resolve)\/([^/]+)(?:\/(.*))?$/.exec(
        url.pathname,
      ) ?? []
    if (!revision) return NOT_FOUND
    Object.assign(request, { revision, isListing: Boolean(api) })
    if (!api) return { status: 302, headers: { location: `${cdn.origin}/lake/${escaped}` } }
    const prefix = escaped && `${decodeURIComponent(escaped)}/`
    const { keys, next } = findPage(objects, prefix, url.searchParams.get('cursor'))
    if (keys.length === 0 || url.searchParams.get('recursive') !== 'true') return NOT_FOUND
    const items = keys.map((path) => ({
      type: 'file',
      oid: '0',
      size: objects.get(path).length,
      path,
    }))
    items.push({ type: 'directory', oid: '0', size: 0, path: `${prefix}folder` })
    url.searchParams.set('cursor', next)
    const headers = next ? { link: `<${url}>; rel="next"` } : {}
    return { status: 200, headers, body: Buffer.from(JSON.stringify(items)) }
  }
  return { ...(await hostStore(context, reply, behave)), cdn }
}
