const { ParquetError } = require('marquetry')

import('marquetry').then((imported) => console.log(String(imported.ParquetError === ParquetError)))
