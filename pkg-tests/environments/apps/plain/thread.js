// A worker does not see the page's import map.
import { readParquet } from '/node_modules/marquetry/dist/index.js'

readParquet('/orders.parquet').then(postMessage, (error) => postMessage(String(error)))
