"""Has DuckDB write each query's rows. Takes `{folder, queries}` as JSON on stdin."""

import json
import sys
from pathlib import Path

import duckdb

request = json.load(sys.stdin)
paths = {}
for name, query in request["queries"].items():
    paths[name] = str(Path(request["folder"]) / f"{name}.parquet")
    duckdb.execute(f"COPY ({query}) TO '{paths[name]}' (FORMAT parquet)")
print(json.dumps(paths))
