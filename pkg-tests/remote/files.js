import { readFileSync } from 'node:fs'
import { writeFiles } from '../support/files.js'

const { prunable, small } = await writeFiles('filters')
const { 'long-footer': longFooter } = await writeFiles('extents')
const load = (path, options) => ({ path, options, bytes: readFileSync(path) })

/** A file longer than the tail request, one shorter, and one whose footer is longer. */
export const FILES = {
  large: load(prunable, { columns: ['kind', 'gapped'] }),
  short: load(small, {}),
  'long-footer': load(longFooter, {}),
}
