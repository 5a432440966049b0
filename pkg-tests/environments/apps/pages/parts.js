import { openDataset } from 'marquetry/dataset'

globalThis.result = openDataset(['/orders.parquet'], { workers: 2 }).then((it) => it.read())
