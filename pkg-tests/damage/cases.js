// A case is a damaged file and a way to read it. All of it follows from a module and a number.
import { readFileSync } from 'node:fs'
import { basename } from 'node:path'
import { Anatomy } from './anatomy.js'
import { HARMS } from './harms.js'
import { Random } from './random.js'

const [GZIP, BROTLI, ZSTD] = [2, 4, 6]

/** `paths` are those of sound files. Returns a function from a number to its case. */
export function prepareCases(paths, module) {
  const missing = module === 'slim' ? [GZIP, BROTLI] : []
  const seeds = paths
    .map((path) => ({ name: basename(path), file: readFileSync(path) }))
    .map((seed) => ({ ...seed, codecs: new Anatomy(seed.file).codecs() }))
    .filter(({ codecs }) => !codecs.some((codec) => missing.includes(codec)))
  // The modules differ in their Zstandard decoders, so those get a share of their own.
  const zstandard = seeds.filter(({ codecs }) => codecs.includes(ZSTD))
  // So does WKB, which is parsed only under options of its own.
  const geometry = seeds.filter(({ name }) => name.startsWith('geometry'))

  return (number) => {
    const random = new Random(`${module} ${number}`)
    const { name, file } = random.pick([zstandard, zstandard, geometry][random.below(8)] ?? seeds)
    const harm = random.pick(Object.keys(HARMS))
    const bytes = HARMS[harm](random, file)
    const options = {
      batchSize: random.pick([65_536, 65_536, 7, 64]),
      dictionary: random.pick([undefined, undefined, true]),
      decimal: random.pick(['decimal', 'float64', 'string']),
      binaryAsString: random.below(8) === 0,
      verifyChecksums: random.below(2) === 0,
    }
    const isGeometry = name.startsWith('geometry')
    if (isGeometry && module === 'full') {
      options.geometry = random.pick([undefined, 'multipolygon', 'multipolygon z'])
      options.filter = random.pick([undefined, { geometry: { $bbox: [15, 0, 2, 9] } }])
    }
    const way = random.pick(['read', 'batches', ...(isGeometry ? ['rows'] : [])])
    return { bytes, options, way, label: `${name}, ${harm}, ${way}(${JSON.stringify(options)})` }
  }
}
