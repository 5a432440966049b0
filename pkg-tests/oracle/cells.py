"""The cells of every column that a filter can name, as pyarrow reads them, in a form for JSON."""

import pyarrow as pa
import pyarrow.parquet as pq

NANOS = {"s": 10**9, "ms": 10**6, "us": 10**3, "ns": 1}
NANOS_PER_DAY = 86_400 * 10**9


def list_cells(path):
    table = pq.ParquetFile(path, coerce_int96_timestamp_unit="us").read()
    pairs = zip(table.column_names, table.columns, strict=True)
    return dict(pair for name, column in pairs for pair in walk(name, column.combine_chunks()))


def walk(path, array):
    if pa.types.is_struct(array.type):
        yield path, {"kind": "struct", "cells": [it or None for it in array.is_valid().to_pylist()]}
        for field, child in zip(array.type, array.flatten(), strict=True):
            yield from walk(f"{path}.{field.name}", child)
    elif pa.types.is_dictionary(array.type):
        yield from walk(path, array.dictionary_decode())
    elif not pa.types.is_nested(array.type):
        traits, values, write = classify(array)
        cells = [None if it is None else write(it) for it in values.to_pylist()]
        yield path, traits | {"cells": cells}


def classify(array):
    kind = array.type
    if isinstance(kind, pa.UuidType):
        return {"kind": "uuid"}, array.storage, bytes.hex
    if isinstance(kind, pa.BaseExtensionType):
        return classify(array.storage)
    if pa.types.is_boolean(kind) or pa.types.is_null(kind):
        return {"kind": "bool"}, array, bool
    if pa.types.is_floating(kind):
        traits = {"kind": "float", "bits": kind.bit_width}
        return traits, array.cast(pa.float64()), lambda it: repr(it).replace("inf", "Infinity")
    if pa.types.is_decimal(kind):
        traits = {"kind": "decimal", "scale": kind.scale}
        return traits, array, lambda it: format(it, f".{kind.scale}f").replace(".", "")
    if pa.types.is_integer(kind):
        return {"kind": "integer"}, array, str
    if pa.types.is_temporal(kind):
        counts = array.view(pa.int32() if kind.bit_width == 32 else pa.int64())
        if pa.types.is_duration(kind):
            return {"kind": "integer"}, counts, str
        nanos = NANOS_PER_DAY if pa.types.is_date(kind) else NANOS[kind.unit]
        name = "time" if pa.types.is_time(kind) else "instant"
        return {"kind": name, "nanos": nanos}, counts, str
    return {"kind": "bytes"}, array.cast(pa.large_binary()), bytes.hex
