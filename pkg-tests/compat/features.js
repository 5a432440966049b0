// Finds the built-ins and Web APIs that code uses, as paths in MDN's browser-compat-data. Types tell
// `blob.bytes()` from our own `block.bytes`. TypeScript 5 is used since 7 has no stable API.
import compat from '@mdn/browser-compat-data/forLegacyNode'
import ts from 'typescript'

/** Where the data keeps each kind of global. */
const SECTIONS = ['javascript.builtins', 'api', 'javascript.builtins.Intl', 'webassembly.api']

export function findEntry(path) {
  return path.split('.').reduce((entry, key) => entry?.[key], compat)?.__compat
}

/** Maps each feature that the files or their imports use to a file that uses it. */
export function findFeatures(files, paths = {}) {
  const program = ts.createProgram(files, {
    target: ts.ScriptTarget.ESNext,
    module: ts.ModuleKind.Preserve,
    allowJs: true,
    strict: true,
    types: [],
    paths,
  })
  const checker = program.getTypeChecker()
  const isBuiltIn = (symbol) =>
    symbol?.declarations?.some((it) => program.isSourceFileDefaultLibrary(it.getSourceFile()))

  /** The names under which the data may list a member of this type. */
  function nameOwners(receiver, member) {
    const type = checker.getNonNullableType(receiver)
    const symbols = (type.types ?? [type]).map((it) => checker.getApparentType(it).symbol)
    const declarations = symbols.flatMap((it) => it?.declarations ?? [])
    // An inherited member is listed under the interface that declares it.
    declarations.push(...member.declarations.map(({ parent }) => parent))
    return declarations.map((node) =>
      ((node.name ?? node.parent?.name)?.text ?? '')
        .replace(/^Readonly|Constructor$/g, '')
        .replace(/^(Big)?(Int|Uint|Float)\d+(Clamped)?Array$/, '$& TypedArray')
        .replace('IteratorObject', 'Iterator'),
    )
  }

  function nameMember(receiver, name) {
    const member = checker.getPropertyOfType(
      checker.getApparentType(checker.getNonNullableType(receiver)),
      name,
    )
    if (!isBuiltIn(member)) return []
    const owners = nameOwners(receiver, member).flatMap((owner) => owner.split(' '))
    // A member of globalThis, Intl or WebAssembly.
    if (receiver.symbol?.flags & ts.SymbolFlags.Namespace)
      return [name, `${name}_static`, `Window.${name}`]
    return owners.flatMap((owner) => [`${owner}.${name}`, `${owner}.${name}_static`])
  }

  function name(node) {
    const typeOf = (it) => checker.getTypeAtLocation(it)
    if (ts.isPropertyAccessExpression(node))
      return nameMember(typeOf(node.expression), node.name.text)
    if (ts.isBindingElement(node) && ts.isObjectBindingPattern(node.parent))
      return nameMember(typeOf(node.parent), (node.propertyName ?? node.name).text)
    if (ts.isForOfStatement(node) && node.awaitModifier)
      return [`${typeOf(node.expression).symbol?.name}.@@asyncIterator`]
    const isGlobal = ts.isIdentifier(node) && node.parent.name !== node
    return isGlobal && isBuiltIn(checker.getSymbolAtLocation(node))
      ? [node.text, `Window.${node.text}`]
      : []
  }

  const features = new Map()
  for (const file of program.getSourceFiles().filter((it) => !it.isDeclarationFile)) {
    const visit = (node) => {
      if (ts.isTypeNode(node) || ts.isInterfaceDeclaration(node)) return
      for (const found of name(node)) {
        for (const path of SECTIONS.map((section) => `${section}.${found}`))
          if (findEntry(path)) features.set(path, file.fileName)
      }
      ts.forEachChild(node, visit)
    }
    visit(file)
  }
  return features
}

/** The first version with full and lasting support, as a number: 16.4, or Infinity for none. */
export function firstVersion(path, browser) {
  const versions = [findEntry(path).support[browser]]
    .flat()
    .filter((it) => !(it.flags || it.prefix || it.alternative_name || it.version_removed))
    .map((it) => Number.parseFloat(String(it.version_added).replace('≤', '')))
  return Math.min(...versions.filter(Number.isFinite))
}
