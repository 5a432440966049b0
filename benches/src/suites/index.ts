import { consume } from './consume.js'
import { dense } from './dense.js'
import { dictionary } from './dictionary.js'
import { memory } from './memory.js'
import { open } from './open.js'
import { read } from './read.js'
import { rows } from './rows.js'
import type { Suite } from './suite.js'
import { workers } from './workers.js'

export const SUITES: Suite[] = [read, dictionary, dense, open, consume, rows, workers, memory]
