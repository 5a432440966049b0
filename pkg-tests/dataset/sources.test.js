// Folders, globs and lists, and what is refused.
import assert from 'node:assert/strict'
import * as fs from 'node:fs'
import { dirname, join, relative } from 'node:path'
import { test } from 'node:test'
import { pathToFileURL } from 'node:url'
import { tableFromIPC } from 'apache-arrow'
import { bundle } from '../support/bundle.js'
import { parquetError } from '../support/errors.js'
import { consumerFolder, importEntry } from '../support/package.js'
import { root } from './support.js'

const { openParquet } = await importEntry('marquetry')
const { openDataset } = await importEntry('marquetry/dataset')
const { readRows } = await importEntry('marquetry/rows')

const small = join(root, 'types/int8.parquet')
const bytes = fs.readFileSync(small)

/** Each name is a copy of one file, unless it comes with contents. */
function makeFolder(...files) {
  const folder = fs.mkdtempSync(join(consumerFolder, 'dataset-'))
  for (const [name, contents = bytes] of files.map((file) => [file].flat())) {
    fs.mkdirSync(dirname(join(folder, name)), { recursive: true })
    fs.writeFileSync(join(folder, name), contents)
  }
  return folder
}

test('a listing is sorted, and skips markers, checksums and empty files', async () => {
  const kept = ['000000_0', '[a]/0.parquet', '_k=1/0.parquet', 'b.parquet', 'b/0.parquet']
  const skipped = [
    ['_SUCCESS', 'x'],
    ['b/.0.crc', 'x'],
    '_temporary/0.parquet',
    ['empty.parquet', ''],
  ]
  const folder = makeFolder(...kept.toReversed(), ...skipped)
  fs.symlinkSync(folder, join(folder, 'b/loop'))
  fs.symlinkSync(small, join(folder, 'link.parquet'))
  const list = async (location) =>
    (await openDataset(location)).files.map(({ path }) => relative(folder, path))
  for (const location of [folder, `${folder}/`, pathToFileURL(folder), relative('.', folder)])
    assert.deepEqual(await list(location), [...kept, 'link.parquet'])
  assert.deepEqual(await list(`${folder}/*/?.parquet`), [
    '[a]/0.parquet',
    '_k=1/0.parquet',
    'b/0.parquet',
  ])
  assert.deepEqual(await list(`${folder}/**/{b,link}.*`), ['b.parquet', 'link.parquet'])
  assert.deepEqual(await list(`${folder}/[a]`), ['[a]/0.parquet'])
  assert.deepEqual(await list(`${folder}/_temporary`), ['_temporary/0.parquet'])
  assert.deepEqual(await list(`${folder}/b.parquet`), ['b.parquet'])
  const { files } = await openDataset(`${folder}/_k=1`)
  assert.deepEqual(files, [
    { path: `${folder}/_k=1/0.parquet`, byteLength: bytes.length, partition: { _k: 1n } },
  ])
})

test('a link to a folder above the root does not bring in its neighbours', async () => {
  const folder = makeFolder('trips/0.parquet', 'trips2/0.parquet', 'trip/0.parquet')
  fs.symlinkSync('..', join(folder, 'trips/up'))
  fs.symlinkSync('../trip', join(folder, 'trips/more'))
  const { files } = await openDataset(join(folder, 'trips'))
  assert.deepEqual(
    files.map(({ path }) => relative(folder, path)),
    ['trips/0.parquet', 'trips/more/0.parquet'],
  )
})

test('a list takes every kind of source, in its order, and can be read again', async () => {
  const sources = [
    new File([bytes], 'z.parquet'),
    bytes,
    small,
    new Response(bytes),
    fs.createReadStream(small),
    {
      source: 'its own',
      byteLength: bytes.length,
      slice: (start, end) => bytes.subarray(start, end),
    },
  ]
  const dataset = await openDataset(new Set(sources))
  const paths = ['z.parquet', 'files[1]', small, 'files[3]', 'files[4]', 'files[5]']
  for (const _ of [0, 1]) {
    const rows = await readRows(dataset, { filter: { v: -128 }, fileName: 'file' })
    assert.deepEqual(
      rows,
      paths.map((file) => ({ v: -128, file })),
    )
  }
})

test('the Files of a folder are chosen as a listing would', async () => {
  const inFolder = (name, contents = bytes) => new File([contents], `_trips/${name}`)
  const files = [
    inFolder('k=2/0'),
    inFolder('_SUCCESS', 'x'),
    inFolder('k=1/0'),
    inFolder('k=1/1', ''),
  ]
  assert.deepEqual(
    (await openDataset(files)).files.map((it) => [it.partition.k, it.byteLength]),
    [2n, 1n].map((k) => [k, bytes.length]),
  )
  await assert.rejects(
    openDataset([...files, inFolder('_delta_log/0.json')]),
    parquetError('UNSUPPORTED'),
  )
})

test('a table of Delta Lake, Iceberg or Hudi is refused, with what to do', async () => {
  for (const [marker, format] of [
    ['_delta_log/0.json', 'Delta Lake'],
    ['metadata/v1.metadata.json', 'Iceberg'],
    ['.hoodie/hoodie.properties', 'Hudi'],
  ]) {
    const folder = makeFolder(
      [`t/${marker}`, '{}'],
      't/data/0.parquet',
      't/data/k=1/0.parquet',
      'other/0.parquet',
    )
    const isRefusal = parquetError(
      'UNSUPPORTED',
      new RegExp(`/t/" is a table of ${format}.*entries`),
    )
    for (const location of ['', '/t', '/t/*/*.parquet', '/**/*.parquet'])
      await assert.rejects(openDataset(folder + location), isRefusal)
    const isInside = parquetError('UNSUPPORTED', new RegExp(`/t" is a table of ${format}`))
    for (const location of ['/t/data', '/t/data/*.parquet', '/t/data/k=1'])
      await assert.rejects(openDataset(folder + location), isInside)
    assert.equal(await (await openDataset(`${folder}/other`)).count(), 2)
    assert.equal(await (await openDataset(`${folder}/{other,none}/*`)).count(), 2)
  }
})

test('no file, a file that is not Parquet and one that vanishes are errors that name it', async () => {
  const folder = makeFolder('a.parquet', ['b.txt', 'some words'], 'c.parquet')
  const [text, last] = [join(folder, 'b.txt'), join(folder, 'c.parquet')]
  for (const file of [`${folder}/none`, `${folder}/*.none`, makeFolder(['_SUCCESS', ''])])
    await assert.rejects(
      openDataset(file),
      parquetError('IO', /no such file|No file was found/, { file }),
    )

  const isText = parquetError('NOT_PARQUET', /b.txt.*plain text.*glob/, { file: text })
  await assert.rejects(openDataset(folder, { schema: 'union' }), isText)
  const dataset = await openDataset(folder)
  for (const method of ['read', 'count', 'explain']) await assert.rejects(dataset[method](), isText)
  for (const options of [{}, { filter: { v: -128 }, limit: 5 }]) {
    const batches = dataset.batches(options)
    assert.ok(tableFromIPC((await batches.next()).value).numRows > 0)
    await assert.rejects(batches.next(), isText)
  }
  assert.equal((await readRows(dataset, { limit: 2 })).length, 2)

  const [unopened, opened] = [
    await openDataset(`${folder}/*.parquet`),
    await openDataset(`${folder}/*.parquet`),
  ]
  await opened.count()
  fs.rmSync(last)
  await assert.rejects(unopened.read(), parquetError('IO', /c.parquet/, { file: last }))
  await assert.rejects(opened.read(), parquetError('FILE_CHANGED', /c.parquet/, { file: last }))
})

test('an entry that its file contradicts is an error', async () => {
  for (const [entry, code, message] of [
    [{ numRows: 3 }, 'FILE_CHANGED', /2 rows, and was known to have 3/],
    [{ numRows: 0 }, 'FILE_CHANGED', /2 rows, and was known to have 0/],
    [{ byteLength: 3 }, 'FILE_CHANGED', /known to have 3/],
    [{ deletedRows: [2] }, 'INVALID_OPTION', /deletedRows has 2/],
  ]) {
    const dataset = await openDataset([bytes, { source: bytes, path: 'b', ...entry }])
    await assert.rejects(dataset.read(), parquetError(code, message, { file: 'b' }))
  }
})

test('wrong arguments are INVALID_OPTION', async () => {
  const dataset = await openDataset([bytes, bytes])
  const closed = await openDataset([bytes, bytes])
  const started = closed.read()
  closed[Symbol.dispose]()
  assert.equal(tableFromIPC(await started).numRows, 4)
  for (const [attempt, message] of [
    [() => openDataset([]), /no files/],
    [() => openDataset(bytes), /a folder, a glob/],
    [() => openDataset(''), /a folder, a glob/],
    [() => openDataset([bytes, null]), /files\[1\] must be a source/],
    [() => openDataset([{ source: bytes, numrows: 1 }]), /Did you mean "numRows"/],
    [() => openDataset([{ source: bytes, deletedRows: [-1] }]), /deletedRows\[0\]/],
    [() => openDataset([{ source: bytes, bounds: { v: 1 } }]), /bounds.v must be an object/],
    [() => openDataset([bytes], { schema: 'all' }), /"first", "union"/],
    [() => openDataset([bytes], { endpoint: 'localhost' }), /endpoint/],
    [() => openDataset([bytes], { byteLength: 1 }), /for each file/],
    [() => openDataset([bytes], { workers: 0 }), /workers/],
    [() => dataset.read({ rowGroups: [0] }), /rowGroups must be left out/],
    [() => dataset.count({ rowGroups: [0] }), /rowGroups must be left out/],
    [() => dataset.read({ columns: ['w'] }), /Did you mean "v"|Unknown column/],
    [() => dataset.read({ take: [0, 4] }), /take\[1\].*not including, 4/],
    [() => dataset.read({ fileName: 'v' }), /fileName is "v"/],
    [() => dataset.read({ fileName: 'a', rowNumber: 'a' }), /rowNumber is "a"/],
    [() => dataset.batches({ filter: { v: 'a' } }).next(), /filter.v must be a number/],
    [async () => readRows(await openParquet(bytes), { fileName: 'a' }), /option of a dataset/],
    [() => closed.count(), /closed/],
  ])
    await assert.rejects(attempt, parquetError('INVALID_OPTION', message))
})

test('the other entries have none of the code of datasets', async () => {
  const marks = /__HIVE_DEFAULT_PARTITION__|SCHEMA_MISMATCH|list-type=2/g
  assert.equal(new Set((await bundle('marquetry/dataset')).match(marks)).size, 3)
  for (const entry of ['marquetry', 'marquetry/slim', 'marquetry/rows', 'marquetry/worker'])
    assert.doesNotMatch(await bundle(entry), marks)
})
