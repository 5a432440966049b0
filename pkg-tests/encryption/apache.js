// What Apache's encrypted files hold.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { mkdtempSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { tableFromIPC } from '@uwdata/flechette'
import { corpusFile } from '../support/corpus.js'
import { assertReadsAs } from '../support/oracle.js'
import { consumerFolder } from '../support/package.js'
import { EncryptedAnatomy } from './anatomy.js'
import { APACHE_KEYS } from './files.js'

export const BLOOM_FILE = 'encrypt_columns_and_footer_bloom_filter.parquet.encrypted'
export const BLOOM_KEYS = {
  footerKey: Buffer.from(APACHE_KEYS.kf),
  columnKeys: {
    double_field: Buffer.from(APACHE_KEYS.kc1),
    float_field: Buffer.from(APACHE_KEYS.kc2),
  },
}

export function takeBloomFileApart() {
  const findKey = (path) => BLOOM_KEYS.columnKeys[path] ?? BLOOM_KEYS.footerKey
  return new EncryptedAnatomy(readFileSync(corpusFile(BLOOM_FILE)), findKey)
}

/** pyarrow takes no column keys. The files of 50 rows have one table, and it reads the uniform one. */
const DECRYPT = `import sys, pyarrow as pa, pyarrow.parquet as pq, pyarrow.parquet.encryption as pe
keys = pe.create_decryption_properties(sys.argv[2].encode())
file = pq.ParquetFile(sys.argv[1], decryption_properties=keys, coerce_int96_timestamp_unit="us")
table = file.read()
with pa.ipc.new_stream(sys.argv[3], table.schema) as stream: stream.write_table(table)`

let arrows

function decryptUniform() {
  const path = join(mkdtempSync(join(consumerFolder, 'uniform-')), 'expected.arrows')
  const file = corpusFile('uniform_encryption.parquet.encrypted')
  execFileSync(process.env.MARQUETRY_PYTHON, ['-c', DECRYPT, file, APACHE_KEYS.kf, path])
  return path
}

/** The values of the Bloom file's encrypted columns, which are PLAIN and not compressed. */
function decryptBloomColumn(column, View) {
  const anatomy = takeBloomFileApart()
  const pages = anatomy.modules().filter((it) => it.type === 2 && it.column === column)
  return pages.flatMap((page) => [...new View(Uint8Array.from(anatomy.open(page)).buffer)])
}

export async function assertIsApacheTable(ipc, name) {
  const table = tableFromIPC(Uint8Array.from(ipc))
  const values = (column) => [...table.getChild(column)]
  const count = (length, compute) => Array.from({ length }, (_, row) => compute(row))
  if (name.startsWith('external')) {
    assert.deepEqual(values('integers'), count(100, Number))
    assert.deepEqual(
      values('strings'),
      count(100, (row) => `${'abcdefghij'[row % 10]}${row}`),
    )
  } else if (name === BLOOM_FILE) {
    assert.equal(table.numRows, 2000)
    assert.deepEqual(values('double_field'), decryptBloomColumn(0, Float64Array))
    assert.deepEqual(values('float_field'), decryptBloomColumn(1, Float32Array))
    assert.deepEqual(values('int32_field'), count(2000, Number))
    assert.deepEqual(
      values('name'),
      count(2000, (row) => `name_${row}`),
    )
  } else {
    arrows ??= decryptUniform()
    await assertReadsAs(ipc, corpusFile(name), { arrows })
  }
}
