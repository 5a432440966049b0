"""Folders as three writers partition them, and as schemas drift. usage: datasets.py OUT_DIR"""

import json
import struct
import sys
from decimal import Decimal
from pathlib import Path

import duckdb
import numpy as np
import polars as pl
import pyarrow as pa
import pyarrow.dataset as ds
import pyarrow.parquet as pq

out = Path(sys.argv[1])
rng = np.random.default_rng(16)
CITIES = ["Oslo", "São Paulo", "a/b=c", "50% +1", "007", None]
WORDS = ["", "a", "ab", "b", "ba", "é", "🙂", "z" * 40]


def sometimes(values):
    return [None if rng.random() < 0.15 else value for value in values]


def numbers(count, below=100):
    return sometimes(rng.integers(0, below, count).tolist())


def words(count):
    return sometimes(rng.choice(WORDS, count).tolist())


def lists(count, make):
    return sometimes([make(int(length)) for length in rng.integers(0, 4, count)])


def item_type(number):
    return pa.struct([("sku", pa.string()), ("qty", number)])


WIDEST = {
    "id": pa.int64(),
    "small": pa.int16(),
    "ratio": pa.float64(),
    "price": pa.decimal128(12, 3),
    "seen": pa.timestamp("us"),
    "label": pa.string(),
    "flag": pa.bool_(),
    "person": pa.struct([("age", pa.int64()), ("name", pa.string())]),
    "scores": pa.list_(pa.int64()),
    "items": pa.list_(item_type(pa.int64())),
    "stock": pa.map_(pa.string(), pa.int64()),
}


def make_values(name, kind, first, count):
    if pa.types.is_null(kind):
        return [None] * count
    if name == "id":
        return list(range(first, first + count))
    if name == "ratio" and pa.types.is_floating(kind):
        return [it and (float("nan") if it == 99 else it / 10) for it in numbers(count)]
    if name == "price":
        scale = getattr(kind, "scale", 0)
        unscaled = numbers(count, 100 * 10**scale)
        return [it and (Decimal(it).scaleb(-scale) if scale else it) for it in unscaled]
    if name == "seen":
        per_day = {"ms": 86_400_000, "us": 86_400_000_000}.get(getattr(kind, "unit", ""), 1)
        return [it and it - 5 * per_day for it in numbers(count, 10 * per_day)]
    if name == "label":
        return words(count)
    if name == "flag":
        return [it and it > 50 for it in sometimes(rng.integers(1, 100, count).tolist())]
    if name == "person":
        pairs = zip(numbers(count), words(count), strict=True)
        return sometimes([{"age": age, "name": name} for age, name in pairs])
    if name == "scores":
        return lists(count, numbers)
    if name == "items":
        return lists(count, lambda n: sometimes([{"sku": "a", "qty": it} for it in numbers(n)]))
    if name == "stock":
        return lists(count, lambda n: list(zip("abc", numbers(n), strict=False)))
    return numbers(count)


def make_table(types, first, count):
    columns = [pa.array(make_values(*pair, first, count), pair[1]) for pair in types.items()]
    return pa.table(columns, names=list(types))


def write(table, path, **options):
    (out / path).parent.mkdir(parents=True, exist_ok=True)
    pq.write_table(table, out / path, **options)


def write_partitioned():
    count = 900
    table = make_table(WIDEST, 0, count)
    table = table.append_column("year", pa.array(rng.choice([2023, 2024, -2, None], count)))
    table = table.append_column("city", pa.array(rng.choice(CITIES, count)))
    write(table, "whole.parquet")
    keys = ["year", "city"]
    ds.write_dataset(
        table, out / "pyarrow", format="parquet", partitioning=keys, partitioning_flavor="hive"
    )
    pl.from_arrow(table.drop_columns("stock")).write_parquet(out / "polars", partition_by=keys)
    connection = duckdb.connect(config={"autoinstall_known_extensions": False, "threads": 1})
    connection.register("t", table)
    connection.execute(f"COPY t TO '{out}/duckdb' (FORMAT parquet, PARTITION_BY (year, city))")


def write_drifting():
    """The first file has the widest types. The others lack columns, narrow them or reorder them."""
    narrow = {
        "id": pa.int32(),
        "small": pa.uint8(),
        "ratio": pa.float32(),
        "price": pa.decimal128(5, 2),
        "seen": pa.timestamp("ms"),
        "label": pa.dictionary(pa.int32(), pa.string()),
        "person": pa.struct([("name", pa.string()), ("age", pa.int8())]),
        "scores": pa.list_(pa.int32()),
        "items": pa.list_(item_type(pa.uint16())),
        "stock": pa.map_(pa.string(), pa.int32()),
    }
    sparse = {
        "flag": pa.bool_(),
        "label": pa.null(),
        "id": pa.uint32(),
        "ratio": pa.int16(),
        "price": pa.int16(),
        "seen": pa.date32(),
        "person": pa.struct([("name", pa.string())]),
        "items": pa.list_(pa.struct([("sku", pa.string())])),
    }
    files = [
        ("year=-2/city=Oslo/0", WIDEST, 150),
        ("year=2023/city=007/0", dict(reversed(narrow.items())), 200),
        ("year=2023/city=007/1", WIDEST, 0),
        ("year=2023/city=Oslo/0", {"id": pa.int16()}, 50),
        ("year=2024/city=S%C3%A3o%20Paulo/0", sparse, 200),
        ("year=2024/city=__HIVE_DEFAULT_PARTITION__/0", WIDEST, 100),
        ("year=__HIVE_DEFAULT_PARTITION__/city=Oslo/0", narrow, 200),
    ]
    first = 0
    for name, types, count in files:
        options = {"row_group_size": 64, "write_page_index": True, "max_rows_per_page": 16}
        write(make_table(types, first, count), f"drifting/{name}.parquet", **options)
        first += count


def write_series():
    """Each file is longer than the tail that an open fetches, and `id` rises through them."""
    for index in range(12):
        ids = np.arange(10_000 * index, 10_000 * (index + 1))
        table = pa.table({"id": ids, "noise": rng.random(len(ids))})
        write(table, f"series/part={index // 3}/{index:02}.parquet", use_dictionary=False)


def write_tiles():
    """Each file has its points at one place, and declares that box."""
    for x in (0, 10, 20):
        table = pa.table({"geometry": [struct.pack("<BIdd", 1, 1, x, 5)] * (x + 1)})
        column = {"encoding": "WKB", "geometry_types": ["Point"], "bbox": [x, 5, x, 5]}
        geo = {"version": "1.1.0", "primary_column": "geometry", "columns": {"geometry": column}}
        write(table.replace_schema_metadata({"geo": json.dumps(geo)}), f"tiles/{x}.parquet")


def write_types():
    """One column `v` in each file."""
    columns = {
        "int8": pa.array([-128, None], pa.int8()),
        "int64": pa.array([-(2**63), 2**53 + 1]),
        "uint32": pa.array([2**32 - 1, 0], pa.uint32()),
        "uint64": pa.array([2**64 - 1, 0], pa.uint64()),
        "float16": pa.array(np.array([0.5, -65504], np.float16)),
        "float32": pa.array([0.1, None], pa.float32()),
        "float64": pa.array([0.1, None]),
        "decimal5": pa.array([Decimal("-999.99"), None], pa.decimal128(5, 2)),
        "decimal38": pa.array([Decimal("9" * 38), None], pa.decimal128(38, 0)),
        "utf8": pa.array(["é", None]),
        "binary": pa.array([b"\xff", None]),
        "fixed": pa.array([b"ab", None], pa.binary(2)),
        "fixed-not-text": pa.array([b"a\xff", None], pa.binary(2)),
        "null": pa.nulls(2),
        "date": pa.array([-1, 200_000], pa.date32()),
        "millis": pa.array([-1, 1], pa.timestamp("ms")),
        "nanos": pa.array([-1, 1], pa.timestamp("ns")),
        "zoned": pa.array([-1, 1], pa.timestamp("us", "UTC")),
        "oslo": pa.array([-1, 1], pa.timestamp("ms", "Europe/Oslo")),
        "time32": pa.array([1, None], pa.time32("ms")),
        "time64": pa.array([1, None], pa.time64("ns")),
        "pair": pa.array([[1, 2], [3, None]], pa.list_(pa.int8(), 2)),
        "list": pa.array([[1], None], pa.list_(pa.int32())),
        "struct": pa.array([{"a": 1}, None]),
        "uuid": pa.array([b"0123456789abcdef", None], pa.uuid()),
        "ordered": pa.DictionaryArray.from_arrays([2, 0], ["low", "mid", "top"], ordered=True),
    }
    for name, values in columns.items():
        write(pa.table({"v": values}), f"types/{name}.parquet")
    old = pa.table({"v": pa.array([-1500, 1500], pa.timestamp("ns"))})
    write(old, "types/int96.parquet", use_deprecated_int96_timestamps=True, store_schema=False)
    required = pa.schema([pa.field("v", pa.int8(), nullable=False)])
    write(pa.table([[1, 2]], schema=required), "types/required.parquet")


write_partitioned()
write_drifting()
write_series()
write_tiles()
write_types()
