import { csv } from './csv.js'
import { datasets } from './datasets.js'
import { dense } from './dense.js'
import { dictionary } from './dictionary.js'
import { encryption } from './encryption.js'
import { filter } from './filter.js'
import { geometry } from './geometry.js'
import { lists } from './lists.js'
import { memory } from './memory.js'
import { open } from './open.js'
import { pages } from './pages.js'
import { read } from './read.js'
import { rows } from './rows.js'
import { sort } from './sort.js'
import type { Suite } from './suite.js'
import { workers } from './workers.js'

export const SUITES: Suite[] = [
  read,
  pages,
  filter,
  lists,
  sort,
  encryption,
  geometry,
  workers,
  datasets,
  rows,
  csv,
  dictionary,
  dense,
  open,
  memory,
]
