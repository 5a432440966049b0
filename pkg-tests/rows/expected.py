"""The rows of each file as pyarrow reads them, in the tagged JSON that python.js revives.

Takes a JSON list of paths on stdin.
"""

import json
import sys
from uuid import UUID

import pyarrow as pa
import pyarrow.parquet as pq

types = pa.types
PER_MILLISECOND = {"ms": 1, "us": 10**3, "ns": 10**6}


def tagged(tag, values, convert=str):
    return [None if value is None else {"$": tag, "is": convert(value)} for value in values]


def counts(array):
    return array.view(pa.int32() if array.type.bit_width == 32 else pa.int64()).to_pylist()


def grouped(array, items):
    bounds = array.offsets.to_pylist()
    valid = array.is_valid().to_pylist()
    return [items[bounds[i] : bounds[i + 1]] if ok else None for i, ok in enumerate(valid)]


def objects(names, columns, valid):
    rows = [list(zip(names, row, strict=True)) for row in zip(*columns, strict=True)]
    return tagged(
        "object", [row if ok else None for row, ok in zip(rows, valid, strict=True)], list
    )


def cells(array):
    kind = array.type
    if isinstance(kind, pa.BaseExtensionType):
        if kind.extension_name == "arrow.uuid":
            return [value and str(UUID(bytes=value)) for value in array.storage.to_pylist()]
        if kind.extension_name == "arrow.json":
            return tagged("json", array.storage.to_pylist())
        return cells(array.storage)
    if types.is_dictionary(kind):
        return cells(array.dictionary_decode())
    if types.is_struct(kind):
        columns = [cells(child) for child in array.flatten()]
        return objects(kind.names, columns, array.is_valid().to_pylist())
    if types.is_map(kind):
        entries = list(zip(cells(array.keys), cells(array.items), strict=True))
        return tagged("map", grouped(array, entries), list)
    if types.is_fixed_size_list(kind):
        return cells(array.cast(pa.list_(kind.value_type)))
    if types.is_list(kind) or types.is_large_list(kind):
        return grouped(array, cells(array.values))
    if types.is_timestamp(kind):
        divisor = PER_MILLISECOND[kind.unit]
        return tagged("instant", counts(array), lambda n: [str(n), n // divisor])
    if types.is_date32(kind):
        return tagged("instant", counts(array), lambda n: [str(n), n * 86_400_000])
    if types.is_time(kind) or types.is_duration(kind):
        return tagged("bigint", counts(array))
    values = array.to_pylist()
    if kind in (pa.int64(), pa.uint64()):
        return tagged("bigint", values)
    if types.is_floating(kind):
        return tagged("float", values, lambda x: json.dumps(float(x)))
    if types.is_decimal(kind):
        return [None if value is None else f"{value:f}" for value in values]
    if any(isinstance(value, bytes) for value in values):
        return tagged("bytes", values, bytes.hex)
    return values


def rows_of(path):
    table = pq.ParquetFile(path, coerce_int96_timestamp_unit="us").read()
    columns = [[cell for chunk in column.chunks for cell in cells(chunk)] for column in table]
    return objects(table.column_names, columns, [True] * table.num_rows)


print(json.dumps([rows_of(path) for path in json.load(sys.stdin)]))
