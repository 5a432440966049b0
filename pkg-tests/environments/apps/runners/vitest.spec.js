import * as main from 'marquetry'
import * as dataset from 'marquetry/dataset'
import * as rows from 'marquetry/rows'
import * as slim from 'marquetry/slim'
import * as worker from 'marquetry/worker'
import suite from './suite.cjs'

suite({ main, slim, rows, dataset, worker })
