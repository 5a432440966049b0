require('./suite.cjs')({
  main: require('marquetry'),
  slim: require('marquetry/slim'),
  rows: require('marquetry/rows'),
  dataset: require('marquetry/dataset'),
  worker: require('marquetry/worker'),
})
