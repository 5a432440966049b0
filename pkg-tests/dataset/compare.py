"""Compares results with DuckDB's, and prints a difference or null for each.

stdin has {files, deleted, cases}. A case is a query on `t`, and our result as base64. `t` has the
files' live rows, with each one's number as `n` and the index of its file as `file_number`.
"""

import base64
import json
import sys

import duckdb
import pyarrow as pa


def load(connection, files, deleted):
    connection.execute("CREATE TABLE deleted (file_number INT, file_row_number INT)")
    if deleted:
        connection.executemany("INSERT INTO deleted VALUES (?, ?)", deleted)
    connection.execute(
        """CREATE TABLE t AS
        SELECT *, row_number() OVER (ORDER BY file_number, file_row_number) - 1 AS n
        FROM (
          SELECT *, list_position($files, filename) - 1 AS file_number
          FROM read_parquet($files, hive_partitioning = true, union_by_name = true,
                            filename = true, file_row_number = true)
        ) ANTI JOIN deleted USING (file_number, file_row_number)""",
        {"files": files},
    )


def simplify(value):
    if isinstance(value, dict):
        return {name: simplify(inner) for name, inner in value.items()}
    if isinstance(value, list | tuple):
        return [simplify(inner) for inner in value]
    return value if value == value else "NaN"


def compare(connection, case):
    ours = pa.ipc.open_stream(base64.b64decode(case["ipc"])).read_all()
    ours.validate(full=True)
    theirs = pa.table(connection.sql(case["sql"]))
    if ours.column_names != theirs.column_names or len(ours) != len(theirs):
        found = [f"{len(it)} rows of {it.column_names}" for it in (ours, theirs)]
        return f"There are {found[0]}, and should be {found[1]}."
    for index, pair in enumerate(zip(ours.to_pylist(), theirs.to_pylist(), strict=True)):
        if simplify(pair[0]) != simplify(pair[1]):
            return f"Row {index} is {pair[0]}, and should be {pair[1]}."
    return None


request = json.load(sys.stdin)
connection = duckdb.connect(config={"autoinstall_known_extensions": False, "threads": 1})
load(connection, request["files"], request["deleted"])
json.dump([compare(connection, case) for case in request["cases"]], sys.stdout)
