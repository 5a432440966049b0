// esbuild makes a chunk for each set of entries that share code, which is a dozen for the main entry.
// A page without a bundler would spend much of its first read on those requests, so they are joined.
import { build } from 'esbuild'
import { Failure } from '../system/log.js'

const IMPORTED_CHUNK = /(?:from|import) "\.\/(chunk-\w+\.js)"/g
const EXPORTS = /^export \{([^}]*)\};$/m

/**
 * Joins the chunks that the main entry imports into two: what the slim entry imports too, and the rest.
 * @param {Map<string, string>} scripts By name.
 */
export async function joinChunks(scripts) {
  /** @param {string} entry */
  const listChunks = (entry) =>
    Array.from(scripts.get(entry)?.matchAll(IMPORTED_CHUNK) ?? [], ([, name = '']) => name)
  const shared = listChunks('index.js').filter((name) => listChunks('slim.js').includes(name))
  const rest = listChunks('index.js').filter((name) => !shared.includes(name))
  return join(await join(scripts, shared, 'chunk-shared.js'), rest, 'chunk-full.js')
}

/**
 * @param {Map<string, string>} scripts
 * @param {string[]} chunks
 * @param {string} joined The name of the script that takes their place.
 */
async function join(scripts, chunks, joined) {
  checkExports(chunks.map((name) => scripts.get(name) ?? ''))
  const { outputFiles } = await build({
    stdin: { contents: chunks.map((name) => `export * from './${name}'`).join('\n') },
    bundle: true,
    format: 'esm',
    platform: 'neutral',
    write: false,
    plugins: [
      {
        name: 'chunks',
        setup({ onResolve, onLoad }) {
          onResolve({ filter: /./ }, ({ path }) =>
            chunks.includes(path.slice(2))
              ? { path: path.slice(2), namespace: 'chunk' }
              : { path, external: true },
          )
          onLoad({ filter: /./ }, ({ path }) => ({ contents: scripts.get(path) ?? '' }))
        },
      },
    ],
  })
  /** @param {string} text */
  const redirect = (text) => {
    const renamed = text.replace(IMPORTED_CHUNK, (clause, name) =>
      chunks.includes(name) ? clause.replace(name, joined) : clause,
    )
    const bare = `import "./${joined}";\n`
    return renamed.replaceAll(bare, (line, at) => (at === renamed.indexOf(bare) ? line : ''))
  }
  const others = [...scripts].filter(([name]) => !chunks.includes(name))
  const result = new Map(others.map(([name, text]) => [name, redirect(text)]))
  return result.set(joined, outputFiles[0]?.text ?? '')
}

/**
 * `export *` would silently leave out a name that two chunks export.
 * @param {string[]} texts
 */
function checkExports(texts) {
  const names = texts.flatMap((text) => EXPORTS.exec(text)?.[1]?.match(/[\w$]+(?=,|\s*$)/g) ?? [])
  const repeated = names.find((name, at) => names.indexOf(name) !== at)
  if (repeated) throw new Failure(`Two chunks export the name ${repeated}. Rename one in src/js.`)
}
