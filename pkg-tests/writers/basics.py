"""Flat files for the tests of the API. usage: basics.py OUT_DIR"""

import sys
from pathlib import Path

import numpy as np
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq

out = Path(sys.argv[1])
rng = np.random.default_rng(1)


def write(name, table, **options):
    pq.write_table(table, out / f"{name}.parquet", **options)


def write_known():
    """oracle.test.js spells out the same values."""
    columns = {
        "n": pa.array([1, None, 3], pa.int32()),
        "x": [float("nan"), -0.0, 0.1],
        "s": ["first", "", None],
        "l": pa.array([[1, 2], [], None], pa.list_(pa.int32())),
        "p": pa.array([{"x": 1}, {"x": None}, None], pa.struct({"x": pa.int32()})),
        "m": pa.array([[("k", 1)], [], None], pa.map_(pa.string(), pa.int32())),
    }
    write("known", pa.table(columns))


def write_orders():
    row = np.arange(5000)
    table = pa.table(
        {
            "id": row,
            "units": pa.array(row % 100 - 50, pa.int32(), mask=row % 7 == 3),
            "price": row / 4 + 0.25,
            "paid": pa.array(row % 3 == 0, mask=row % 11 == 0),
            "city": pa.array([f"città {i % 37:02}" for i in row], mask=row % 13 == 5),
            "token": [bytes([i % 251]) * (1 + i % 5) for i in row],
            "day": pa.array(row.astype("int32"), pa.date32()),
            "at": pa.array(row * 1_000_000, pa.timestamp("us", "UTC")),
        }
    )
    schema = table.schema.set(0, table.field(0).with_nullable(False))
    table = table.cast(schema).replace_schema_metadata({"origin": "ünïcode"})
    write("orders", table, row_group_size=2000, max_rows_per_page=300, write_page_index=True)
    write("no-rows", table[:0])


def write_large():
    """Each chunk is far larger than the first read of a file's end."""
    table = pa.table({name: rng.random(300_000) for name in "abcd"})
    long = pa.array(["x" * 100_000, "y"]).take(np.arange(1500) // 1499)
    write("long-strings", pa.table({"s": long}))
    write("large", table, row_group_size=150_000, compression="none", use_dictionary=False)


def write_dictionaries():
    """Three row groups, whose dictionaries overlap and differ in order."""
    picks = np.concatenate([rng.permutation(1000) % 50 + 25 * group for group in range(3)])
    columns = {
        "word": pa.array([f"word-{i}" for i in picks], mask=np.arange(3000) % 500 == 499),
        "number": picks,
        "bytes": [b"\xff" * (i % 4) for i in picks],
        "nothing": pa.nulls(3000, pa.string()),
    }
    write("dictionaries", pa.table(columns), row_group_size=1000)
    write("plain-strings", pa.table(columns), row_group_size=1000, use_dictionary=False)
    words = [None if i % 97 == 0 else f"word-{i % 1500}" for i in range(6000)]
    options = {"dictionary_pagesize_limit": 4096, "write_batch_size": 100, "row_group_size": 3000}
    write("fallback", pa.table({"word": words}), **options)


def write_single_nulls():
    """A column is named for its type and the row of its only null. Pages hold 1,000 rows."""
    row = np.arange(3000)
    kinds = {
        "bool": row % 3 == 0,
        "int32": (row + 1).astype("int32"),
        "double": row + 0.5,
        "string": [f"s{i % 40}" for i in row],
    }
    rows = (None, 0, 7, 8, 63, 64, 511, 512, 999, 1000, 1023, 1024, 2047, 2048, 2999)
    table = pa.table(
        {
            f"{kind} {'none' if at is None else at}": pa.array(values, mask=row == at)
            for kind, values in kinds.items()
            for at in rows
        }
    )
    write("one-null-v1", table, max_rows_per_page=1000, data_page_version="1.0")
    options = {"data_page_version": "2.0", "use_dictionary": False}
    write("one-null-v2", table, max_rows_per_page=1000, **options)
    pl.from_arrow(table).write_parquet(out / "one-null-polars.parquet")


write_known()
write_orders()
write_large()
write_dictionaries()
write_single_nulls()
