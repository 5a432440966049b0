import { join } from 'node:path'
import ts from 'typescript'
import { root } from '../../scripts/system/paths.js'

/** The errors that `tsc --strict` finds in some files, as text. */
export function findTypeErrors(paths, options) {
  const settings = {
    strict: true,
    allowJs: true,
    checkJs: true,
    skipLibCheck: true,
    target: ts.ScriptTarget.ES2022,
    module: ts.ModuleKind.NodeNext,
    typeRoots: [join(root, 'node_modules/@types')],
    types: ['node'],
    ...options,
  }
  const program = ts.createProgram(paths, settings)
  const errors = paths.flatMap((path) => {
    const file = program.getSourceFile(path)
    return [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)]
  })
  return ts.formatDiagnostics(errors, ts.createCompilerHost(settings))
}
