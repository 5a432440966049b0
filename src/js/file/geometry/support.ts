import type { GeometrySupport } from '../footer/footer.js'
import { findGeometries } from './facts.js'
import { translateGeometry } from './translate.js'

/** An open passes this on, so that a page which only calls the slim `readParquet` can lack it. */
export const GEOMETRY: GeometrySupport = { find: findGeometries, translate: translateGeometry }
