"""Answers {path, queries} on stdin with the row numbers that DuckDB gives for each query.

pyarrow reads the table `t`, since DuckDB's own reader would prune by the file's statistics.
"""

import json
import sys

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq

request = json.load(sys.stdin)
table = pq.read_table(request["path"], columns=request["columns"])
table = table.append_column("n", pa.array(range(len(table))))
connection = duckdb.connect(config={"autoinstall_known_extensions": False, "threads": 1})
connection.execute('CREATE TABLE t AS FROM "table"')
answers = [[n for (n,) in connection.execute(query).fetchall()] for query in request["queries"]]
json.dump(answers, sys.stdout)
