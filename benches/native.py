"""Runs pyarrow, Polars and DuckDB on one thread for the benchmark, and our command line.

Each line of stdin is a request in JSON, and gets one line of stdout as its answer.
"""

import json
import os
import resource
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from functools import cache, lru_cache, partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

import duckdb
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv
import pyarrow.parquet as pq
import pyarrow.parquet.encryption as pe

BATCH_ROWS = 65_536
CSV = "output.csv"
# As in make_extra_workloads.py.
KEY = b"0123456789012345"
# As in src/suites/geometry.ts.
VIEWS = [[x, y, x + 0.1, y + 0.1] for x in (13.07, 13.43, 13.81) for y in (52.11, 52.47, 52.83)]

# From a file's path to the pieces of a table.
Task = Callable[[str], Iterable[Any]]


@lru_cache(maxsize=1)
def load(path: str) -> bytes:
    return Path(path).read_bytes()


def open_file(path: str, kept: bool = False) -> Any:
    source = pa.py_buffer(load(path))
    if path.startswith("encrypted-"):
        return pq.ParquetFile(source, decryption_properties=pe.create_decryption_properties(KEY))
    if not kept:
        return pq.ParquetFile(source)
    metadata = pq.read_metadata(source)
    return pq.ParquetFile(source, metadata=metadata, read_dictionary=metadata.schema.names)


def pyarrow_streamed(path: str, kept: bool = False) -> Iterable[Any]:
    yield from open_file(path, kept).iter_batches(BATCH_ROWS, use_threads=False)


def pyarrow_whole(path: str, kept: bool = False) -> Iterable[Any]:
    yield open_file(path, kept).read(use_threads=False)


def pyarrow_milliseconds(path: str) -> Iterable[Any]:
    """With each timestamp as a float, as JavaScript counts time."""
    table = open_file(path).read()
    for index, field in enumerate(table.schema):
        if pa.types.is_timestamp(field.type):
            counts = table[index].cast(pa.timestamp("us")).cast(pa.int64()).cast(pa.float64())
            table = table.set_column(index, field.name, pc.divide(counts, 1000.0))
    yield table


def pyarrow_sorted(path: str) -> Iterable[Any]:
    """Its sort is stable."""
    yield open_file(path).read().sort_by("fare")


def pyarrow_look_up(path: str) -> Iterable[Any]:
    yield open_file(path).read().filter(pc.field("id") == 1234)


def pyarrow_pages(path: str) -> Iterable[Any]:
    """The decompressed bytes of each compressed page."""
    import numpy as np
    from fastparquet.cencoding import NumpyIO, from_buffer

    data = load(path)
    reader = NumpyIO(np.frombuffer(data, "uint8"))
    pages = []
    for chunk in list_chunks(path):
        start = chunk.dictionary_page_offset or chunk.data_page_offset
        reader.seek(start)
        while reader.tell() < start + chunk.total_compressed_size:
            header = from_buffer(reader, "PageHeader")
            end = reader.tell() + header.compressed_page_size
            v2 = header.data_page_header_v2
            levels = (
                v2.definition_levels_byte_length + v2.repetition_levels_byte_length if v2 else 0
            )
            if not v2 or v2.is_compressed is not False:
                body, size = (
                    data[reader.tell() + levels : end],
                    header.uncompressed_page_size - levels,
                )
                pages.append(pa.decompress(body, size, chunk.compression, asbytes=True))
            reader.seek(end)
    yield pa.table({"page": pa.array(pages, pa.binary())})


def read_wkb(path: str) -> Any:
    column = open_file(path).read(["geometry"])["geometry"].combine_chunks()
    return getattr(column, "storage", column)


def pyarrow_wkb(path: str) -> Iterable[Any]:
    yield pa.table({"geometry": read_wkb(path)})


def pyarrow_polygons(path: str, views: Iterable[list[float]] = ()) -> Iterable[Any]:
    """Shapely's polygons as nested lists: all of them, or those whose box meets each view."""
    import shapely

    polygons = shapely.from_wkb(read_wkb(path).to_numpy(zero_copy_only=False))
    lower, upper = shapely.bounds(polygons).reshape(-1, 2, 2).transpose(1, 0, 2)
    masks = [((lower <= view[2:]) & (upper >= view[:2])).all(axis=1) for view in views]
    for chosen in [polygons[mask] for mask in masks] or [polygons]:
        _, coordinates, offsets = shapely.to_ragged_array(chosen)
        array = pa.FixedSizeListArray.from_arrays(coordinates.ravel(), 2)
        for level in offsets:
            array = pa.ListArray.from_arrays(level.astype("int32"), array)
        yield pa.table({"geometry": array})


def list_chunks(path: str) -> list[Any]:
    metadata = open_file(path).metadata
    groups = map(metadata.row_group, range(metadata.num_row_groups))
    return [group.column(index) for group in groups for index in range(group.num_columns)]


@cache
def load_polars() -> Any:
    # It sizes its thread pool when it is imported.
    os.environ["POLARS_MAX_THREADS"] = "1"
    import polars

    return polars


def polars_whole(path: str) -> Iterable[Any]:
    yield load_polars().read_parquet(load(path), parallel="none")


@cache
def connect() -> Any:
    connection = duckdb.connect(config={"threads": 1})
    connection.execute("SET enable_progress_bar = false")
    return connection


def duckdb_query(sql: str, path: str) -> Iterable[Any]:
    yield connect().sql(sql.replace("$file", f"read_parquet('{path}')")).to_arrow_table()


def duckdb_csv(path: str) -> None:
    connect().execute(f"COPY (FROM '{path}') TO '{CSV}'")


def marquetry_csv(path: str) -> None:
    cli = "node_modules/marquetry/dist/cli.js"
    subprocess.run([sys.argv[1], cli, "convert", path, CSV], check=True, stdout=sys.stderr)


TASKS: dict[str, Task] = {
    "pyarrow-streamed": pyarrow_streamed,
    "pyarrow-whole": pyarrow_whole,
    "pyarrow-kept-streamed": partial(pyarrow_streamed, kept=True),
    "pyarrow-kept-whole": partial(pyarrow_whole, kept=True),
    "pyarrow-milliseconds": pyarrow_milliseconds,
    "pyarrow-sorted": pyarrow_sorted,
    "pyarrow-look-up": pyarrow_look_up,
    "pyarrow-pages": pyarrow_pages,
    "pyarrow-wkb": pyarrow_wkb,
    "pyarrow-polygons": pyarrow_polygons,
    "pyarrow-views": partial(pyarrow_polygons, views=VIEWS),
    "polars-whole": polars_whole,
    "duckdb-sorted": partial(duckdb_query, "FROM $file ORDER BY fare"),
}

# These write the file CSV, and are measured in processor time.
CONVERTERS = {"duckdb-csv": duckdb_csv, "marquetry-csv": marquetry_csv}


def find_task(name: str) -> Task:
    return partial(duckdb_query, name) if name.startswith("SELECT ") else TASKS[name]


def processor_time() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def measure(name: str, path: str) -> float:
    if name in CONVERTERS:
        Path(CSV).unlink(missing_ok=True)
        start = processor_time()
        CONVERTERS[name](path)
        return (processor_time() - start) * 1e3
    task = find_task(name)
    load(path)
    start = time.perf_counter()
    for _ in task(path):
        pass
    return (time.perf_counter() - start) * 1e3


def plain(kind: Any) -> Any:
    """The type that marquetry gives: no large or view variants."""
    if pa.types.is_large_string(kind) or pa.types.is_string_view(kind):
        return pa.string()
    if pa.types.is_large_list(kind):
        return pa.list_(plain(kind.value_type))
    if pa.types.is_map(kind):
        return pa.map_(plain(kind.key_type), plain(kind.item_type))
    if pa.types.is_struct(kind):
        return pa.struct([field.with_type(plain(field.type)) for field in kind])
    return kind


def make_plain(table: Any) -> Any:
    return table.cast(pa.schema([field.with_type(plain(field.type)) for field in table.schema]))


def read_output(name: str, path: str) -> Any:
    if name in CONVERTERS:
        measure(name, path)
        options = pyarrow.csv.ConvertOptions(column_types=pq.read_schema(path))
        return pyarrow.csv.read_csv(CSV, convert_options=options)
    table = make_plain(pa.concat_tables(pa.table(part) for part in find_task(name)(path)))
    if name == "duckdb-sorted":
        # DuckDB leaves equal keys in any order, and is not made to pay for a second key.
        if not table["fare"].equals(table["fare"].sort()):
            raise ValueError("the rows are not sorted")
        return table.sort_by([("fare", "ascending"), ("id", "ascending")])
    return table


def save(name: str, path: str, output: str) -> None:
    """Writes a task's output as an IPC stream, for the benchmark to check."""
    table = read_output(name, path)
    with pa.ipc.new_stream(output, table.schema) as writer:
        writer.write_table(table)


def describe(path: str) -> dict[str, Any]:
    return {
        "rows": open_file(path).metadata.num_rows,
        "codecs": sorted({chunk.compression for chunk in list_chunks(path)}),
        "fileBytes": len(load(path)),
        "outputBytes": sum(make_plain(batch).nbytes for batch in pyarrow_streamed(path)),
    }


def answer(request: dict[str, Any]) -> object:
    if request["action"] == "versions":
        return {name: version(name) for name in ("pyarrow", "polars", "duckdb")}
    if request["action"] == "describe":
        return describe(request["path"])
    if request["action"] == "save":
        save(request["task"], request["path"], request["output"])
        return None
    return measure(request["task"], request["path"])


def main() -> None:
    pa.set_cpu_count(1)
    pa.set_io_thread_count(1)
    for line in sys.stdin:
        try:
            reply = {"value": answer(json.loads(line))}
        except Exception as error:
            reply = {"error": f"{type(error).__name__}: {error}"}
        print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    main()
