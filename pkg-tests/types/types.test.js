import assert from 'node:assert/strict'
import { copyFileSync, mkdtempSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { consumerFolder } from '../support/package.js'
import { findTypeErrors } from '../support/types.js'

test('released programs compile, results take a type, and operators are checked', () => {
  const folder = mkdtempSync(join(consumerFolder, 'types-'))
  const paths = ['released', 'checked'].map((name) => {
    copyFileSync(new URL(`${name}.ts`, import.meta.url), join(folder, `${name}.mts`))
    return join(folder, `${name}.mts`)
  })
  assert.equal(findTypeErrors(paths, { skipLibCheck: false }), '')
})
