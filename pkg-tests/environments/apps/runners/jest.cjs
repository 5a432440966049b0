require('./suite.cjs')({
  main: require('marquetry'),
  slim: require('marquetry/slim'),
  rows: require('marquetry/rows'),
  worker: require('marquetry/worker'),
})
