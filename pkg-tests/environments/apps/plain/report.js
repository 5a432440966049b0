// For a browser that nothing drives: it posts what it read.
import * as full from '/node_modules/marquetry/dist/index.js'
import * as slim from '/node_modules/marquetry/dist/slim.js'

for (const [name, { readParquet }] of Object.entries({ full, slim })) {
  const body = await readParquet('/orders.parquet').catch(String)
  await fetch(`/${name}`, { method: 'POST', body })
}
