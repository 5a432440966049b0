// The main entry's functions over the slim module. Their types bring their documentation along.

import { slimEngine } from '../engine/slim.js'
import { openFile, readFile, readFileSync } from '../file/open.js'
import type * as main from './index.js'

export * from './common.js'

export const readParquet: typeof main.readParquet = (source, options) =>
  readFile(slimEngine, source, options, {})

export const readParquetSync: typeof main.readParquetSync = (source, options) =>
  readFileSync(slimEngine, source, options)

export const openParquet: typeof main.openParquet = (source, options) =>
  openFile(slimEngine, source, options, {})

export const init: typeof main.init = (wasm) => slimEngine.init(wasm)
