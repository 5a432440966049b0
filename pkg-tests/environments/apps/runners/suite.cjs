// The same tests for Jest and Vitest, with jsdom or without. `expected.json` is from pyarrow.
const { readFileSync } = require('node:fs')

module.exports = ({ main, slim, rows, dataset, worker }) => {
  const expected = JSON.parse(readFileSync('expected.json', 'utf8'))
  const bytes = readFileSync(expected.path)
  const readCities = async (source) => (await rows.readRows(source)).map(({ city }) => city)

  test('runs in the environment that was asked for', () => {
    expect(typeof document).toBe(process.env.ENVIRONMENT === 'jsdom' ? 'object' : 'undefined')
  })

  test('reads a path, bytes and a File', async () => {
    for (const source of [expected.path, bytes, new File([bytes], 'orders.parquet')])
      expect(await readCities(source)).toEqual(expected.cities)
  })

  test('every entry reads, filters and streams', async () => {
    for (const entry of [main, slim, worker]) {
      const file = await entry.openParquet(new Blob([bytes]))
      expect(await readCities(file)).toEqual(expected.cities)
      const [city] = expected.cities
      const matches = expected.cities.filter((other) => other === city)
      expect(await file.count({ filter: { city } })).toBe(matches.length)
      for await (const chunk of file.stream()) expect(chunk.length % 8).toBe(0)
    }
    expect(main.readParquetSync(bytes).length).toBe((await main.readParquet(bytes)).length)
  })

  test('reads a glob as a dataset', async () => {
    const found = await dataset.openDataset(expected.path.replace(/t$/, '?'))
    expect(await readCities(found)).toEqual(expected.cities)
  })

  test('decrypts', async () => {
    const decryption = { footerKey: Buffer.from('0123456789012345') }
    const found = await rows.readRows('secret.parquet', {
      decryption,
      columns: ['id'],
      offset: 119,
    })
    expect(found.map(({ id }) => Number(id))).toEqual([119])
  })

  test('the entries share one ParquetError', async () => {
    await expect(rows.readRows(new Uint8Array(20))).rejects.toBeInstanceOf(slim.ParquetError)
  })
}
