import { build } from 'esbuild'
import { consumerFolder } from './package.js'

/** One browser module with all the exports of an installed entry, or of a file. */
export async function bundle(specifier) {
  const { outputFiles } = await build({
    stdin: { contents: `export * from ${JSON.stringify(specifier)}`, resolveDir: consumerFolder },
    bundle: true,
    format: 'esm',
    platform: 'browser',
    write: false,
  })
  return outputFiles[0].text
}
