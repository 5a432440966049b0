export const HELP = `Usage: marquetry COMMAND FILE [OPTIONS]

Reads a Parquet file. FILE is a path or a URL.

Commands:
  schema FILE              List the columns and their types
  meta FILE                Describe the row groups, sizes and metadata
  head FILE                Show the first 10 rows as a table
  cat FILE                 Print the rows as JSON Lines or CSV
  convert FILE OUTPUT      Write the rows to a .arrows, .csv or .jsonl file,
                           or with - to standard output

Options of head, cat and convert:
  -c, --columns A,B.C      Only these columns, in this order
      --filter JSON        Only the rows that match, as in '{"a": {"$gt": 5}}'
                           $eq $ne $lt $lte $gt $gte $in $nin $and $or $nor $not
      --offset N           Skip N rows, counted after the filter
  -n, --limit N            Stop after N rows
      --replace-invalid-utf8
                           Write U+FFFD for bytes of strings that are not UTF-8

Options of cat and convert:
      --format FORMAT      jsonl or csv; for convert also arrow, an IPC stream
      --no-formula-guard   In CSV, put no ' before text that looks like a formula

Options of schema and meta:
      --json               Print all of it as JSON

Options for a URL:
      --timeout MS         Retry a request after so long without a byte (60000)
      --no-check-version   Ignore ETag and Last-Modified, if replicas disagree

  -h, --help               Print this help
      --version            Print the version

Exit codes: 0 success, 1 failure, 2 wrong usage.
`
