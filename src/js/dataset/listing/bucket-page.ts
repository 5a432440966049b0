// One page of a bucket's listing. It is apart so that only a listing loads the XML parser.

import { parseXml, type XmlElement } from '@rgrove/parse-xml'
import type { Listing } from './listing.js'

export function readPage(
  listing: Listing,
  text: string,
): { objects: { key: string; size: number }[]; token: string | undefined } {
  try {
    const page = parseXml(text).root as XmlElement
    const isEncoded = find(page, 'EncodingType')[0]?.text === 'url'
    const objects = find(page, 'Contents').map((object) => {
      const key = readText(object, 'Key', /./s)
      return {
        key: isEncoded ? decodeURIComponent(key.replaceAll('+', ' ')) : key,
        size: Number(readText(object, 'Size', /^\d{1,15}$/)),
      }
    })
    const isTruncated = readText(page, 'IsTruncated', /^(true|false)$/) === 'true'
    return {
      objects,
      token: isTruncated ? readText(page, 'NextContinuationToken', /./s) : undefined,
    }
  } catch (cause) {
    throw listing.failure('the reply is cut off, or is not a listing. Check the endpoint', cause)
  }
}

function find({ children }: XmlElement, name: string): XmlElement[] {
  return (children as XmlElement[]).filter((child) => child.name === name)
}

function readText(parent: XmlElement, name: string, pattern: RegExp): string {
  const text = find(parent, name)[0]?.text ?? ''
  if (!pattern.test(text)) throw new Error(`${name} is missing or wrong`)
  return text
}
