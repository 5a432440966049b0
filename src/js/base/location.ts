import { classOf } from './describe.js'

/** Whether a value says where a file is, as a URL or a path. */
export function isLocation(value: unknown): value is URL | string {
  return typeof value === 'string' || classOf(value) === 'URL'
}
