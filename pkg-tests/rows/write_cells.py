"""One file per case, with given bytes in its column `cell`. See `writeCells` in python.js."""

import json
import sys
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

EXTENSION = "ARROW:extension:name"


def table_of(kind, cells):
    if kind == "json":
        return pa.table({"cell": pa.array(cells, pa.json_())})
    if kind == "variant":
        parts = [[bytes.fromhex(cell[side]) for cell in cells] for side in (0, 1)]
        array = pa.StructArray.from_arrays(parts, ["metadata", "value"])
        field = pa.field("cell", array.type, metadata={EXTENSION: "arrow.parquet.variant"})
        return pa.table([array], schema=pa.schema([field]))
    geo = {"version": "1.1.0", "primary_column": "cell", "columns": {"cell": {"encoding": "WKB"}}}
    footer = {"geo": json.dumps(geo) if kind == "wkb" else "not JSON"}
    return pa.table({"cell": [bytes.fromhex(cell) for cell in cells]}, metadata=footer)


request = json.load(sys.stdin)
paths = {}
for index, (name, cells) in enumerate(request["cases"].items()):
    paths[name] = str(Path(request["folder"]) / f"{index}.parquet")
    pq.write_table(table_of(request["kind"], cells), paths[name])
print(json.dumps(paths))
