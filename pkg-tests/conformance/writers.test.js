// pyarrow, Polars, DuckDB and fastparquet, over types, codecs, nulls and page sizes.
import { test } from 'node:test'
import { writeFiles } from '../support/files.js'
import { chooseCases, describeEntries, refusesCodec } from './entries.js'
import { assertReadsInWays, FEW_WAYS } from './ways.js'

const files = await writeFiles('matrix')

describeEntries('the writer matrix', {}, ({ openParquet }, entry) => {
  for (const [number, [name, path]] of Object.entries(files).entries()) {
    test(name, async () => {
      const file = await openParquet(path)
      if (await refusesCodec(entry, file)) return
      // pyarrow refuses some of DuckDB's delta pages, so it reads the same rows from the v1 file.
      const twin = files[name.replace('duckdb-v2', 'duckdb-v1')]
      await assertReadsInWays(file, chooseCases(FEW_WAYS, entry, number), { path: twin })
      file.close()
    })
  }

  for (const name of ['pyarrow-fallback', 'pyarrow-snappy-v2-small']) {
    test(`${name} with every column named as a dictionary`, async () => {
      const path = files[name]
      const file = await openParquet(path)
      const dictionary = file.schema.map((field) => field.name)
      const ways = ['read', 'stream'].map((output) => [output, { dictionary, batchSize: 499 }])
      await assertReadsInWays(file, ways, { path })
    })
  }

  test('odd names select their columns', async () => {
    const path = files['pyarrow-names']
    const columns = ['__proto__', 'crème brûlée', 'a.b', '0', 'a', 'constructor']
    await assertReadsInWays(await openParquet(path), FEW_WAYS, { path }, { columns })
  })

  test('a name that the file has twice selects both columns', async () => {
    const path = files['pyarrow-duplicate-names']
    await assertReadsInWays(await openParquet(path), FEW_WAYS, { path }, { columns: ['', 'x'] })
  })

  test('two columns of 10,000 can be selected', async () => {
    const path = files['pyarrow-10000-columns']
    await assertReadsInWays(
      await openParquet(path),
      FEW_WAYS,
      { path },
      { columns: ['c9999', 'c1'] },
    )
  })
})
