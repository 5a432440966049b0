import { init, readParquet } from 'marquetry'

export * from './common.js'

export async function save(file: File, module: WebAssembly.Module): Promise<Blob> {
  await init(module)
  return new Blob([await readParquet(file)])
}

// @ts-expect-error Node's types must not come with the package.
Buffer.alloc(0)
