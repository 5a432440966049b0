"""Files of every type and of awkward values. Takes the output folder as JSON on stdin."""

import json
import sys
from decimal import Decimal
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from columns import flat_columns, nested_columns

out = Path(json.load(sys.stdin))
paths = {}


def write(name, table, **options):
    paths[name] = str(out / f"{name}.parquet")
    pq.write_table(table, paths[name], **options)


def named(*columns):
    return pa.table([values for _, values in columns], names=[name for name, _ in columns])


def int32(*values):
    return pa.array(values, pa.int32())


def map_by(keys):
    return pa.MapArray.from_arrays([0, len(keys)], keys, int32(*range(len(keys))))


flat = flat_columns()
row = np.arange(len(flat["bool"]))
gaps = pa.array(row, mask=row % 7 == 3)
nullable = {f"{name}_nulls": values.take(gaps) for name, values in flat.items()}
pairs = pa.FixedSizeListArray.from_arrays(pa.array(np.arange(2 * len(row), dtype="float32")), 2)
everything = pa.table(flat | nullable | nested_columns(flat) | {"pairs": pairs})
write("everything", everything, row_group_size=500)
fallback = {"dictionary_pagesize_limit": 300, "write_batch_size": 20, "data_page_size": 500}
write("fallback", everything.select(["strings", "binary_nulls", "few_strings"]), **fallback)
write("halves", pa.table({"half": np.arange(2**16, dtype="uint16").view("float16")}))

edges = [0, 1, -1, 999, -999, 1000, -1000, -1001, 10**6 - 1, -(10**6) - 1, 2**32, -(2**32)]
last_date = 864 * 10**13
instants = {
    "ms": pa.array([*edges, last_date, -last_date], pa.timestamp("ms")),
    "us": pa.array([*edges, last_date * 1000 + 999, -last_date * 1000], pa.timestamp("us")),
    "ns": pa.array([*edges, 2**63 - 1, -(2**63)], pa.timestamp("ns")),
    "day": pa.array([*edges[:-2], 0, 0, 10**8, -(10**8)], pa.date32()),
}
write("instants", pa.table(instants))
beyond = {
    "ms": pa.array([last_date + 1], pa.timestamp("ms")),
    "us": pa.array([-last_date * 1000 - 1], pa.timestamp("us")),
    "day": pa.array([10**8 + 1], pa.date32()),
}
write("beyond", pa.table(beyond))

keys = {
    "int": int32(1, 2),
    "long": pa.array([2**60, 2**60 + 1]),
    "bytes": pa.array([b"a", b"\xff"]),
    "text": pa.array(["__proto__", "1", "0"]),
    "struct": pa.array([{"a": True}, {"a": False}]),
    "repeated": pa.array(["k", "k"]),
}
write("maps", pa.table({name: map_by(values) for name, values in keys.items()}))

names = ["__proto__", "constructor", "", "0", '"}),process.exit(3),({"', "\\", "\u2028", "\ufeffa"]
inner = pa.StructArray.from_arrays([pa.array([{"a": 1}] * 1500) for _ in names], names)
write("names", named(*((name, inner) for name in names)))

texts = pa.array(['{"n": 1}'], pa.json_())
twice = pa.StructArray.from_arrays([int32(4), int32(5)], ["b", "b"])
write("repeats", named(("a", pa.array(["{}"])), ("a", texts), ("a_1", int32(3)), ("a", twice)))
only_y = pa.StructArray.from_arrays([texts], ["y"])
write("namesakes", named(("s", pa.array([{"x": "{}"}])), ("s", only_y)))

required = pa.struct([pa.field("json", pa.json_(), nullable=False)])
hidden = pa.array(["[1]", ""], pa.json_())
masked = pa.StructArray.from_arrays([hidden], type=required, mask=pa.array([False, True]))
write("masked", pa.table({"s": masked}))

options = {
    "decimal": pa.array([Decimal("-0.50")], pa.decimal128(9, 2)),
    "long": pa.array([2**53]),
    "text": pa.array(["\ufeffé".encode()]),
    "junk": pa.array([b"\xff"]),
}
write("options", pa.table(options))
shared = {
    "bytes": [b"ab"] * 2,
    "json": pa.array(["[]"] * 2, pa.json_()),
    "at": pa.array([7] * 2, pa.timestamp("ms")),
}
write("shared", pa.table(shared))
sides = [
    n + step for n in (0, 2**15, -(2**15), 2**16, 2**31, 2**32, -(2**32)) for step in (-1, 0, 1)
]
write("small", pa.table({"long": sides}))
long = pa.DictionaryArray.from_arrays(np.zeros(300, "int32"), pa.array([bytes(100_000)]))
write("long-entry", pa.table({"bytes": long}))
words = pa.array([f"é{i}" for i in range(100)]).take(np.arange(20_000) % 100)
write("words", pa.table({"word": words}), row_group_size=10_000)

print(json.dumps(paths))
