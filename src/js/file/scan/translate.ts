import type { Work } from '../../base/clock.js'
import type { ReadOptions } from '../../base/types.js'
import type { WasmReadOptions } from '../../engine/bindings.js'
import { encodeFilter } from '../filter/encode.js'
import { normalize } from '../filter/expression.js'
import { parseFilter } from '../filter/parse.js'
import type { Footer } from '../footer/footer.js'
import { translateGeometry } from '../geometry/translate.js'
import { checkTake, encodeOrder } from './order.js'

export const DEFAULT_BATCH_SIZE = 65_536
/** Arrow's JavaScript readers count rows in 32 signed bits. */
export const LARGEST_BATCH_SIZE = 2 ** 31 - 1

/** Fills in the defaults, turns names into ids or refuses them, and gets the columns' decryption keys. */
export function* translateOptions(footer: Footer, options: ReadOptions): Work<WasmReadOptions> {
  const findIds = (paths: readonly string[], option: string): number[] =>
    paths.flatMap((path) => footer.schema().columns.find(path, option)).map(({ id }) => id)

  const translated: WasmReadOptions = {
    offset: options.offset ?? 0,
    limit: options.limit ?? Number.POSITIVE_INFINITY,
    pruning: options.pruning ?? true,
    batchSize: Math.min(options.batchSize ?? DEFAULT_BATCH_SIZE, LARGEST_BATCH_SIZE),
    // Unknown to the file's writer, who therefore cannot choose entries that collide.
    hashSeed: Math.floor(Math.random() * 2 ** 32),
    decimal: options.decimal ?? 'decimal',
    int64: options.int64 === 'float64' ? 'float64' : 'int64',
    int96: options.int96 ?? 'us',
    binaryAsString: options.binaryAsString ?? false,
    replaceInvalidUtf8: options.invalidUtf8 === 'replace',
    verifyChecksums: options.verifyChecksums ?? true,
  }
  const { columns, dictionary, filter, rowGroups } = options
  if (columns) translated.columns = findIds(columns, 'columns')
  if (dictionary === true) translated.allDictionaries = true
  else if (dictionary !== undefined) translated.dictionary = findIds(dictionary || [], 'dictionary')
  // The types that a geometry column declares may be encrypted with it.
  if (footer.decryptor && options.geometry && footer.schema().geometries.length > 0)
    yield* footer.decryptor.prepare?.(translated) ?? []
  translated.geometries = translateGeometry(footer, options.geometry, translated.columns)
  if (rowGroups) {
    for (const [at, index] of rowGroups.entries()) footer.checkRowGroup(index, `rowGroups[${at}]`)
    translated.rowGroups = [...new Set(rowGroups)].sort((a, b) => a - b)
  }
  if (options.take) translated.take = checkTake(options, footer.numRows())
  const orderBy = encodeOrder(options.orderBy ?? [], footer)
  if (orderBy.length > 0) translated.orderBy = orderBy
  if (options.rowNumber) translated.rowNumber = options.rowNumber
  if (filter && Object.keys(filter).length > 0) {
    const expression = parseFilter(filter, footer.schema(), ['filter'])
    Object.assign(translated, yield* encodeFilter(normalize(expression)))
  }
  yield* footer.decryptor?.prepare?.(translated) ?? []
  return translated
}
