// A geometry column's coordinate system and edges.

import { classOf } from '../../base/describe.js'
import type { GeometryInfo } from '../../base/types.js'
import type { WasmField } from '../../engine/bindings.js'
import { formatJson, isText, type Json, parseJson } from './json.js'

export const METADATA_KEY = 'ARROW:extension:metadata'

interface Space extends Pick<GeometryInfo, 'crs' | 'edges'> {
  /** Both, as the metadata of a GeoArrow type. */
  metadata: string
}

/**
 * `listed` is the field's entry in the key `geo`. The field's own metadata comes from its logical
 * type or from a stored Arrow schema.
 */
export function findSpace(field: WasmField, listed: Json, isNative: boolean): Space {
  const ownText = field.metadata.get(METADATA_KEY)
  const own = parseJson(ownText)
  const crs = findCrs(listed, own)
  const ofLogicalType = field.logicalType === 'GEOGRAPHY' ? 'spherical' : undefined
  const curvedEdges = [own?.edges, listed?.edges, ofLogicalType].find(
    (name) => isText(name) && name !== 'planar',
  )
  // It may say more, such as a `crs_type`.
  const keepsOwn = own?.crs && (isNative || own.crs === crs) && own.edges === curvedEdges
  const metadata = keepsOwn
    ? ownText
    : formatJson({
        crs: crs ?? undefined,
        crs_type: crs && !isText(crs) ? 'projjson' : undefined,
        edges: curvedEdges,
      })
  return { crs, edges: curvedEdges ?? 'planar', metadata: metadata ?? '{}' }
}

/** Without a `crs`, GeoParquet means longitude and latitude, and GeoArrow that it is unknown. */
function findCrs(listed: Json, own: Json): GeometryInfo['crs'] {
  const crs = listed?.crs !== undefined ? listed.crs : (own?.crs ?? (listed ? 'OGC:CRS84' : null))
  return isText(crs) || classOf(crs) === 'Object' ? crs : null
}
