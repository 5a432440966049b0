"""Files to filter. usage: filters.py OUT_DIR

mixed-* hold every type in many layouts. Their values drift along the rows, and their nulls come in
stretches, so that some row groups and pages can be pruned and others cannot.
"""

import sys
from decimal import Decimal
from pathlib import Path

import duckdb
import fastparquet
import numpy as np
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq

out = Path(sys.argv[1])
rng = np.random.default_rng(4)
ROWS, GROUP = 6144, 2048
WORDS = ["", "a", "a\0", "ab", "b", "z" * 70, "z" * 70 + "é", "é", "\uffee", "🙂"]


def column(values, kind, required=False):
    """Picks from `values`, which are in order."""
    drift = np.arange(ROWS) * len(values) / ROWS + rng.normal(0, len(values) / 25, ROWS)
    picks = np.clip(drift.astype(int), 0, len(values) - 1)[:: rng.choice([1, -1])]
    shares = np.repeat(rng.choice([0, 0, 0, 0.2, 1], ROWS // 256), 256)
    mask = None if required else rng.random(ROWS) < shares
    return pa.array(values, kind).take(pa.array(picks, mask=mask))


def spread(low, high, count=150):
    return [low + (high - low) * i // count for i in range(count + 1)]


def floats(kind):
    values = [-np.inf, *np.arange(-40, 0) / 10, -0.0, 0.0, *np.arange(1, 20) / 10, np.nan]
    values += [*np.arange(20, 40) / 10, 60_000, np.inf]
    return column(np.array(values, kind), pa.from_numpy_dtype(kind))


def decimals(kind):
    most = 10**kind.precision - 1
    units = [-most, *spread(-3000, 3000), most]
    return column([Decimal(f"{unit}e-{kind.scale}") for unit in units], kind)


def mixed():
    columns = {"id": pa.array(range(ROWS)), "bool": column([False] * 9 + [True] * 9, pa.bool_())}
    for name in (f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)):
        ends = np.iinfo(name)
        columns[name] = column(spread(int(ends.min), int(ends.max)), pa.type_for_alias(name))
    columns |= {f"float{bits}": floats(np.dtype(f"float{bits}")) for bits in (16, 32, 64)}
    columns |= {f"decimal{p}": decimals(pa.decimal128(p, 2)) for p in (7, 15, 30)}
    texts = sorted((a + b for a in WORDS for b in WORDS), key=str.encode)
    uuids = [n.to_bytes(16) for n in spread(0, 2**128 - 1)]
    offsets = np.concatenate([[0], np.cumsum(rng.poisson(2, ROWS))]).astype("int32")
    items = pa.array(rng.integers(0, 99, offsets[-1]), mask=rng.random(offsets[-1]) < 0.1)
    gaps = column([0], pa.int8()).is_null
    home = pa.StructArray.from_arrays([column(texts, pa.string())], ["city"], mask=gaps())
    tags = pa.ListArray.from_arrays(offsets, items.cast(pa.string()))
    columns |= {
        "decimal50": decimals(pa.decimal256(50, 4)),
        "text": column(texts, pa.string()),
        "label": column(WORDS, pa.string(), required=True),
        "binary": column(sorted(rng.bytes(i % 4) for i in range(99)), pa.binary()),
        "fixed": column([n.to_bytes(3) for n in spread(0, 2**24 - 1)], pa.binary(3)),
        "uuid": pa.ExtensionArray.from_storage(pa.uuid(), column(uuids, pa.binary(16))),
        "date": column(spread(-500, 20_000), pa.date32()),
        "millis": column(spread(-(10**11), 10**12), pa.timestamp("ms", "Asia/Tokyo")),
        "micros": column(spread(-(10**14), 10**15), pa.timestamp("us")),
        "nanos": column(spread(-(10**17), 10**18), pa.timestamp("ns", "UTC")),
        "time32": column(spread(0, 86_399_999), pa.time32("ms")),
        "time64": column(spread(0, 86_399_999_999), pa.time64("us")),
        "duration": column(spread(-1000, 1000), pa.duration("ms")),
        "nothing": pa.nulls(ROWS),
        "user": pa.StructArray.from_arrays(
            [column(spread(0, 99), pa.int32()), home, tags],
            ["age", "home", "tags"],
            mask=column([0], pa.int8()).is_null(),
        ),
        "list": pa.ListArray.from_arrays(offsets, items),
        "map": pa.MapArray.from_arrays(offsets, pa.array(np.arange(offsets[-1])), items),
    }
    fields = [pa.field(k, v.type, k not in ("id", "label")) for k, v in columns.items()]
    return pa.table(list(columns.values()), pa.schema(fields))


def write(name, table, **options):
    pq.write_table(table, out / f"{name}.parquet", **{"row_group_size": GROUP} | options)


def write_mixed(table):
    paged = {"max_rows_per_page": 150, "data_page_size": 600, "write_batch_size": 25}
    indexed = paged | {"write_page_index": True}
    flat = [f.name for f in table.schema if not pa.types.is_nested(f.type)]
    blooms = {name: {"ndv": 200} for name in flat if name not in ("bool", "nothing")}
    blooms |= {"user.age": {"ndv": 200}, "id": {"ndv": 100_000}}
    delta = dict.fromkeys(("id", "int32", "uint64", "micros"), "DELTA_BINARY_PACKED")
    delta |= dict.fromkeys(("float32", "float64", "decimal30"), "BYTE_STREAM_SPLIT")
    delta |= {"text": "DELTA_BYTE_ARRAY", "binary": "DELTA_LENGTH_BYTE_ARRAY"}
    write("mixed-indexed", table, **indexed, store_decimal_as_integer=True)
    write("mixed-bloom", table, **indexed, bloom_filter_options=blooms, data_page_version="1.0")
    write("mixed-fallback", table, **indexed, dictionary_pagesize_limit=120, compression="zstd")
    write("mixed-delta", table, **indexed, use_dictionary=False, column_encoding=delta)
    write("mixed-bare", table, **paged, write_statistics=False, data_page_version="1.0")
    legacy = table.drop_columns(["nanos", "millis"])
    write("mixed-int96", legacy, use_deprecated_int96_timestamps=True, store_schema=False)

    common = table.drop_columns(["float16", "decimal50", "uuid", "nothing", "map", "duration"])
    sizes = {"row_group_size": GROUP}
    pl.DataFrame(common).write_parquet(out / "mixed-polars.parquet", data_page_size=600, **sizes)
    connection = duckdb.connect(config={"autoinstall_known_extensions": False, "threads": 1})
    connection.from_arrow(common).write_parquet(str(out / "mixed-duckdb.parquet"), **sizes)
    frame = table.select(["id", "float32", "float64", "text", "label", "micros"]).to_pandas()
    target = str(out / "mixed-fastparquet.parquet")
    fastparquet.write(target, frame, row_group_offsets=GROUP, stats=True)

    small = table.select(["id", "int32", "float64", "text", "decimal30", "user"])[::16]
    small_blooms = {name: {"ndv": 50} for name in ("id", "text", "decimal30")}
    indexed |= {"max_rows_per_page": 25, "row_group_size": 128}
    write("small", small, **indexed, bloom_filter_options=small_blooms)


def write_prunable(groups=8, size=50_000):
    """Each of the first columns can be pruned in one way only."""
    ids = np.arange(groups * size)
    # Every row group has the same bounds, and one value between them that no other has.
    pick = rng.integers(0, 3, len(ids))
    kind = np.choose(pick, [0, 1 + ids // size, 99])
    table = pa.table(
        {
            "id": ids,
            "hashed": rng.permutation(ids) * 2,
            "kind": pa.array(kind).cast(pa.string()),
            "gapped": ids % size + (ids % size >= size // 2) * size,
            "noise": rng.random(len(ids)),
        }
    )
    options = {"row_group_size": size, "max_rows_per_page": 1000, "write_page_index": True}
    options |= {"use_dictionary": ["kind", "noise"], "dictionary_pagesize_limit": 200_000}
    write("prunable", table, **options, bloom_filter_options={"hashed": {"ndv": size}})


write_mixed(mixed())
write_prunable()
