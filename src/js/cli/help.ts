export const HELP = `Usage: marquetry COMMAND FILE [OPTIONS]

Reads a Parquet file. FILE is a path, a URL, or - for standard input.
Several files, a folder, a glob, or an s3://, gs:// or hf://datasets/ location
are read as one table.

Commands:
  schema FILE              List the columns and their types
  meta FILE                Describe the sizes, bounds, row groups and metadata
  count FILE               Print the number of rows
  head FILE                Show the first 10 rows as a table
  tail FILE                Show the last 10 rows as a table
  cat FILE                 Print the rows as JSON Lines, CSV or GeoJSON
  convert FILE OUTPUT      Write the rows to a .arrows, .csv, .jsonl or .geojson
                           file, or with - to standard output
  explain FILE             Show what a read would fetch and what it would skip

Filters, for all but schema and meta:
  -w, --where CONDITION    Only the rows that match, as in 'fare >= 50'
                           = != < <= > >=, [not] in (A, B), contains,
                           is [not] null. Repeat it for AND
      --filter JSON        The same as JSON, as in '{"a": {"$gt": 5}}'
                           $eq $ne $lt $lte $gt $gte $in $nin $and $or $nor $not
                           $startsWith $contains $regex $options $any $bbox
      --bbox W,S,E,N       Only the rows whose geometry's box meets this one
      --take N,N           Only the rows at these positions, from 0, in this order

Options of head, tail, cat, convert and explain:
  -c, --columns A,B.C      Only these columns, in this order
      --order-by KEYS      Sort, as in 'fare desc nulls first, zone'
      --row-number NAME    Add a column with each row's position in the file
      --file-name NAME     Add a column with the path of each row's file
      --offset N           Skip N rows, counted after the filter (not for tail)
  -n, --limit N            Give at most N rows

Options of head, tail, cat and convert:
      --format FORMAT      jsonl, csv or geojson; for convert also arrow, an IPC
                           stream
      --geometry TYPE      WKB as GeoArrow: geoarrow, or point to multipolygon
      --vertical           Show a line for each value (not for convert)
      --no-formula-guard   In CSV, put no ' before text that looks like a formula
      --replace-invalid-utf8
                           Write U+FFFD for bytes of strings that are not UTF-8

Options of schema, meta and explain:
      --json               Print all of it as JSON
      --ts                 For schema, print the TypeScript type of a row

Options for several files:
      --union              Take the columns of all files, not those of the first
      --no-partitioning    Make no columns of folders like year=2024
      --endpoint URL       The address of an S3-compatible store, or of a Hub

Options for a URL:
      --timeout MS         Retry a request after so long without a byte (60000)
      --no-check-version   Ignore ETag and Last-Modified, if replicas disagree

Option for an encrypted file:
      --key-file PATH      JSON with keys in hexadecimal, any of: {"footerKey": K,
                           "columnKeys": {"a.b": K}, "keysById": {"kf": K},
                           "aadPrefix": TEXT}

  -h, --help               Print this help
      --version            Print the version

Exit codes: 0 success, 1 failure, 2 wrong usage.
`
