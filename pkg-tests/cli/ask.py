"""Prints DuckDB's answers as JSON: the first column of each query. usage: ask.py FILE QUERY..."""

import json
import sys

import duckdb

duckdb.read_parquet(sys.argv[1]).create_view("t")
json.dump([[row[0] for row in duckdb.sql(sql).fetchall()] for sql in sys.argv[2:]], sys.stdout)
