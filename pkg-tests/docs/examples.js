// Finds the examples in a page of Markdown. docs/development.md has the convention.

const BLOCK =
  /(?:^ *<!-- setup:((?:(?!-->)[\s\S])*)-->\s*?)?^( *)(`{3,}|~{3,})(.*)\n([\s\S]*?)^ *\3 *$/gm
const SCRIPT = /^([cm]?[jt]sx?|javascript|typescript)$/
const COMMAND = /\bnpx marquetry\b/
/** Code in a block of any other language, or of none. */
const LOOKS_LIKE_CODE = /<script|\bfrom ['"]marquetry|\b(read|open)Parquet\(|\breadRows\(/

/**
 * Each has a `kind`: 'node', 'browser', 'shell', 'marked' (not to be run) or 'unknown'. `prints`
 * lists lines that it must print, and `output` is all that it must print.
 */
export function findExamples(markdown) {
  const blocks = Array.from(markdown.matchAll(BLOCK), (match) => {
    const [, setup = '', , , info, code] = match
    const [language, ...marks] = info.trim().split(/\s+/)
    const line = markdown.slice(0, match.index).split('\n').length
    return { language, marks, setup, code, line }
  })
  return blocks.flatMap((block, index) => {
    const kind = classify(block)
    if (!kind) return []
    const next = blocks[index + 1]
    const output = next?.marks.includes('output') ? next.code : undefined
    const prints = Array.from(block.code.matchAll(/\/\/ => (.*)/g), ([, text]) => text)
    return { ...block, kind, prints, output }
  })
}

function classify({ language, marks, code }) {
  const mark = marks.join(' ')
  if (mark === 'signature' || mark === 'fragment') return 'marked'
  if (mark === 'output') return undefined
  if (SCRIPT.test(language)) return { '': 'node', browser: 'browser' }[mark] ?? 'unknown'
  if (COMMAND.test(code)) return /^(ba)?sh$/.test(language) && !mark ? 'shell' : 'unknown'
  return LOOKS_LIKE_CODE.test(code) ? 'unknown' : undefined
}
