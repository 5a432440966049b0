"""Runs pyarrow and Polars on one thread for the benchmark.

Each line of stdin is a request in JSON, and gets one line of stdout as its answer.
"""

import json
import os
import sys
import time
from collections.abc import Callable, Iterable
from functools import cache, lru_cache, partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

BATCH_ROWS = 65_536

Task = Callable[[bytes], Iterable[Any]]


def open_file(data: bytes, kept: bool) -> Any:
    source = pa.py_buffer(data)
    if not kept:
        return pq.ParquetFile(source)
    metadata = pq.read_metadata(source)
    return pq.ParquetFile(source, metadata=metadata, read_dictionary=metadata.schema.names)


def pyarrow_streamed(data: bytes, kept: bool = False) -> Iterable[Any]:
    yield from open_file(data, kept).iter_batches(BATCH_ROWS, use_threads=False)


def pyarrow_whole(data: bytes, kept: bool = False) -> Iterable[Any]:
    yield open_file(data, kept).read(use_threads=False)


@cache
def load_polars() -> Any:
    # It sizes its thread pool when it is imported.
    os.environ["POLARS_MAX_THREADS"] = "1"
    import polars

    return polars


def polars_whole(data: bytes) -> Iterable[Any]:
    yield load_polars().read_parquet(data, parallel="none")


TASKS: dict[str, Task] = {
    "pyarrow-streamed": pyarrow_streamed,
    "pyarrow-whole": pyarrow_whole,
    "pyarrow-kept-streamed": partial(pyarrow_streamed, kept=True),
    "pyarrow-kept-whole": partial(pyarrow_whole, kept=True),
    "polars-whole": polars_whole,
}


@lru_cache(maxsize=1)
def load(path: str) -> bytes:
    return Path(path).read_bytes()


def measure(task: Task, data: bytes) -> float:
    start = time.perf_counter()
    for _ in task(data):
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


def save(task: Task, data: bytes, path: str) -> None:
    """Writes a task's output as an IPC stream, for the benchmark to check."""
    table = pa.concat_tables(pa.table(part) for part in task(data))
    schema = pa.schema([field.with_type(plain(field.type)) for field in table.schema])
    with pa.ipc.new_stream(path, schema) as writer:
        writer.write_table(table.cast(schema))


def describe(data: bytes) -> dict[str, Any]:
    metadata = pq.read_metadata(pa.py_buffer(data))
    group = metadata.row_group(0)
    codecs = {group.column(index).compression for index in range(group.num_columns)}
    return {"rows": metadata.num_rows, "codecs": sorted(codecs)}


def answer(request: dict[str, Any]) -> object:
    if request["action"] == "versions":
        return {name: version(name) for name in ("pyarrow", "polars")}
    data = load(request["path"])
    if request["action"] == "describe":
        return describe(data)
    task = TASKS[request["task"]]
    if request["action"] == "save":
        save(task, data, request["output"])
        return None
    return measure(task, data)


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
