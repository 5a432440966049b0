import assert from 'node:assert/strict'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { after, describe, test } from 'node:test'
import { root } from '../../scripts/system/paths.js'
import { needsBrowser, startBrowser } from '../support/browser.js'
import { findExamples } from './examples.js'
import { createProject } from './project.js'
import { runInBrowser, runInNode, runInShell } from './runners.js'
import { checkTypes } from './types.js'

const project = await createProject()
let browser
after(async () => {
  project.close()
  await (await browser)?.close()
})

const runners = {
  node: runInNode,
  shell: runInShell,
  async browser(example) {
    browser ??= startBrowser()
    return runInBrowser(example, project, await browser)
  },
  unknown() {
    assert.fail('This block is neither run nor marked. See "Examples" in docs/development.md.')
  },
}

async function check(example) {
  const printed = await runners[example.kind](example, project)
  if (example.output !== undefined) assert.equal(printed, example.output)
  for (const line of example.prints)
    assert.ok(printed.split('\n').includes(line), `Expected "${line}" in:\n${printed}`)
}

const docs = readdirSync(join(root, 'docs'), { recursive: true }).map((name) => `docs/${name}`)
const examples = ['README.md', ...docs]
  .filter((name) => name.endsWith('.md'))
  .flatMap((page) =>
    findExamples(readFileSync(join(root, page), 'utf8')).map((it) => ({ ...it, page })),
  )
  .filter(({ kind }) => kind !== 'marked')

describe('the examples of', { concurrency: 2 }, () => {
  for (const example of examples) {
    const options = example.kind === 'browser' ? needsBrowser : {}
    test(`${example.page}:${example.line} (${example.kind})`, options, () => check(example))
  }
})

test('the examples pass strict TypeScript, and a wrong one does not', () => {
  const code = 'for (const { fare } of await readRows(url)) fare.toFixed()'
  const wrong = { page: 'wrong.md', line: 1, kind: 'node', language: 'js', setup: '', code }
  const errors = checkTypes([...examples, wrong], project)
  assert.match(errors, /^[^\n]*wrong\.md[^\n]*'fare' is of type 'unknown'\.\n$/)
})

describe('the check fails', () => {
  const block = (info, code) => `\`\`\`${info}\n${code}\n\`\`\`\n`
  const cases = {
    'an example that throws': [block('js', "import { nothing } from 'marquetry'"), /nothing/],
    'a wrong result': [block('js', "import 'node:fs'\nconsole.log(1) // => 2"), /Expected "2"/],
    'a failing command': [block('sh', 'npx marquetry head missing | cat'), /no such file/],
    'a wrong output': [block('sh', ': npx marquetry') + block('text output', 'x'), /equal/],
    'an unknown mark': [block('js skip', '1'), /neither run nor marked/],
    'code without a language': [block('', 'npx marquetry --help'), /neither run nor marked/],
    'another host': [block('js', "// 'https://elsewhere.invalid/a'"), /may name only/],
    'a page that throws': [block('js browser', 'boom()'), /boom/, needsBrowser],
  }
  for (const [name, [markdown, message, options = {}]] of Object.entries(cases))
    test(name, options, () => assert.rejects(check(findExamples(markdown)[0]), message))
})
