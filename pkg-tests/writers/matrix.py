"""The same columns from each writer, over its codecs and page sizes. usage: matrix.py OUT_DIR"""

import sys
from pathlib import Path

import duckdb
import fastparquet
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
from columns import flat_columns, nested_columns, with_null_patterns

out = Path(sys.argv[1])
flat = flat_columns()
everything = flat | nested_columns(flat)


def target(*parts):
    return str(out / f"{'-'.join(parts)}.parquet")


def table_without(*names, columns=everything):
    return with_null_patterns({k: v for k, v in columns.items() if k not in names})


def with_pyarrow(table, path, **options):
    pq.write_table(table, path, **options)


def with_polars(table, path, **options):
    pl.from_arrow(table).write_parquet(path, **options)


def with_duckdb(table, path, **options):
    # Its buffers are sized by the row group, for each column.
    options["row_group_size"] = 2048
    settings = "".join(f", {key} {value}" for key, value in options.items())
    connection.register("source", table)
    connection.execute(f"COPY source TO '{path}' (FORMAT parquet{settings})")


def with_fastparquet(table, path, **options):
    masked = {pa.bool_(): pd.BooleanDtype()} | {
        pa.type_for_alias(name.lower()): pd.api.types.pandas_dtype(name)
        for name in (f"{sign}Int{bits}" for sign in ("", "U") for bits in (8, 16, 32, 64))
    }
    frame = table.to_pandas(types_mapper=masked.get)
    texts = frame.select_dtypes("str").columns
    encodings = {f.name: "bytes" if f.type == pa.binary() else "utf8" for f in table.schema}
    frame = frame.astype(dict.fromkeys(texts, object))
    fastparquet.write(path, frame, object_encoding=encodings, **options)


def write_pyarrow_cases():
    table = table_without()
    small = {"max_rows_per_page": 37, "row_group_size": 500, "write_page_checksum": True}
    for index, codec in enumerate(("none", "snappy", "gzip", "brotli", "lz4", "zstd")):
        # Each codec meets both page versions, both page sizes, and dictionaries on and off.
        for version in (1, 2):
            pages = small if (index + version) % 2 else {}
            options = {"data_page_version": f"{version}.0", "compression": codec, **pages}
            path = target("pyarrow", codec, f"v{version}", "small" if pages else "large")
            with_pyarrow(table, path, use_dictionary=(index // 2 + version) % 2 == 0, **options)

    fallback = {"dictionary_pagesize_limit": 300, "write_batch_size": 20, "data_page_size": 500}
    with_pyarrow(table, target("pyarrow-fallback"), **fallback)
    with_pyarrow(table.slice(0, 60), target("pyarrow-one-row-pages"), max_rows_per_page=1)
    with_pyarrow(table, target("pyarrow-no-stored-schema"), store_schema=False)
    with_pyarrow(table, target("pyarrow-integer-decimals"), store_decimal_as_integer=True)
    legacy = {"use_deprecated_int96_timestamps": True, "use_compliant_nested_type": False}
    with_pyarrow(table, target("pyarrow-legacy"), version="1.0", **legacy)

    # pyarrow cannot read delta-encoded strings back into a stored dictionary type.
    all_leaves = pq.ParquetFile(target("pyarrow-fallback")).schema
    leaves = [leaf for leaf in all_leaves if not leaf.path.startswith("category")]
    fixed = "FIXED_LEN_BYTE_ARRAY"
    encodings = {
        "DELTA_BINARY_PACKED": ("INT32", "INT64"),
        "DELTA_LENGTH_BYTE_ARRAY": ("BYTE_ARRAY",),
        "DELTA_BYTE_ARRAY": ("BYTE_ARRAY", fixed),
        "BYTE_STREAM_SPLIT": ("INT32", "INT64", "FLOAT", "DOUBLE", fixed),
        "RLE": ("BOOLEAN",),
    }
    for encoding, physical in encodings.items():
        paths = [leaf.path for leaf in leaves if leaf.physical_type in physical]
        roots = list(dict.fromkeys(path.split(".")[0] for path in paths))
        options = {"use_dictionary": False, "column_encoding": dict.fromkeys(paths, encoding)}
        for version, pages in ((1, small), (2, {})):
            path = target("pyarrow", encoding.lower(), f"v{version}")
            options |= {"data_page_version": f"{version}.0"}
            with_pyarrow(table.select(roots), path, **options, **pages)


def write_polars_cases():
    table = table_without("decimal76", "map_struct_map")
    small = {"data_page_size": 256, "row_group_size": 500}
    for index, codec in enumerate(("uncompressed", "snappy", "gzip", "brotli", "lz4", "zstd")):
        size, pages = ("small", small) if index % 2 else ("large", {})
        with_polars(table, target("polars", codec, size), compression=codec, **pages)


def write_duckdb_cases():
    table = table_without("decimal76", "float16", "duration")
    for index, codec in enumerate(("uncompressed", "snappy", "gzip", "brotli", "lz4_raw", "zstd")):
        for version in ("v1", "v2"):
            # DuckDB has no page size to set; this picks between its dictionaries and the rest.
            limit = 5000 if index % 2 else 20
            options = {"compression": codec, "dictionary_size_limit": limit}
            with_duckdb(table, target("duckdb", version, codec), parquet_version=version, **options)


def write_fastparquet_cases():
    unwritable = [n for n in flat if n.startswith(("decimal", "time_"))]
    unwritable += ["float16", "fixed", "uuid", "date", "null", "duration"]
    table = table_without(*unwritable, columns=flat)
    for index, codec in enumerate(("uncompressed", "snappy", "brotli", "gzip", "lz4", "zstd")):
        size = "small" if index % 2 else "large"
        fastparquet.writer.MAX_PAGE_SIZE = 3000 if index % 2 else 2**29
        fastparquet.writer.DATAPAGE_VERSION = version = 1 + index // 3
        path = target("fastparquet", codec, f"v{version}", size)
        times = "int96" if codec == "snappy" else "int64"
        with_fastparquet(table, path, compression=codec, times=times, row_group_offsets=700)
    fastparquet.writer.MAX_PAGE_SIZE, fastparquet.writer.DATAPAGE_VERSION = 2**29, 1


def write_shapes():
    names = ["a.b", "a", "crème brûlée", "__proto__", "constructor", "列", " ", "line\nbreak", "0"]
    long = "é" * 1_500_000
    shapes = {
        "names": pa.table({name: [i, None, -i] for i, name in enumerate(names)}),
        "no-rows": pa.table({"n": flat["int32"][:0], "s": flat["strings"][:0]}),
        "long-values": pa.table({"s": ["short", long, None, "", long + "!", long]}),
        "10000-columns": pa.table({f"c{i}": [i / 2, None] for i in range(10_000)}),
    }
    writers = {
        "pyarrow": with_pyarrow,
        "polars": with_polars,
        "duckdb-v1": lambda table, path: with_duckdb(table, path, parquet_version="v1"),
        "duckdb-v2": lambda table, path: with_duckdb(table, path, parquet_version="v2"),
        "fastparquet": with_fastparquet,
    }
    for writer, write in writers.items():
        for shape, table in shapes.items():
            if shape != "10000-columns" or writer in ("pyarrow", "polars"):
                write(table, target(writer, shape))

    # The other writers refuse these, or rename the columns.
    twins = pa.table([[1, 2], ["a", "b"], [0.5, None], [True, False]], ["x", "y", "x", ""])
    with_pyarrow(twins, target("pyarrow-duplicate-names"))
    with_pyarrow(pa.table({}), target("pyarrow-no-columns"))
    pl.DataFrame().write_parquet(target("polars-no-columns"))
    with_pyarrow(table_without().slice(0, 0), target("pyarrow-no-rows-every-type"))


connection = duckdb.connect(config={"autoinstall_known_extensions": False, "threads": 1})
write_pyarrow_cases()
write_polars_cases()
write_duckdb_cases()
write_fastparquet_cases()
write_shapes()
