import { writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { findTypeErrors } from '../support/types.js'
import { hasImports } from './runners.js'

/** What the runners give an example without imports, and Vite's `?url` imports. */
const PRELUDE = `import { init, openParquet, ParquetError, readParquet, readParquetSync } from 'marquetry';\
import { iterateColumns, iterateRows, readColumns, readRows } from 'marquetry/rows';\
import { tableFromIPC } from 'apache-arrow';`
const GLOBALS = `declare const url: string
declare module '*?url' { const address: string; export default address }`

/** The type errors in the examples that are scripts, each checked as TypeScript. */
export function checkTypes(examples, project) {
  const folder = project.makeFolder()
  const write = (name, text) => {
    writeFileSync(join(folder, name), text)
    return join(folder, name)
  }
  const scripts = examples.filter(({ kind }) => kind === 'node' || kind === 'browser')
  const paths = scripts.map(({ page, line, language, setup, code }) =>
    write(
      `${basename(page)}-${line}.${language === 'cjs' ? 'cjs' : 'mts'}`,
      `${hasImports(code) ? '' : PRELUDE}${setup};{}\n${code}`,
    ),
  )
  return findTypeErrors([write('globals.d.ts', GLOBALS), ...paths])
}
