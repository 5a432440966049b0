"""Fails unless each output, read by Python, has the values that pyarrow reads from the file.

usage: compare.py FILE.parquet OUTPUT...
"""

import csv
import json
import sys
import uuid
from decimal import Decimal
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from pyarrow import csv as arrow_csv
from pyarrow import types

PER_SECOND = {"ms": 10**3, "us": 10**6, "ns": 10**9}


def refuse(constant):
    raise ValueError(f"{constant} is not JSON")


def parse(text):
    return json.loads(text, parse_constant=refuse)


def is_same(found, scalar):
    """`found` is a parsed JSON value."""
    if found is None or not scalar.is_valid:
        return found is None and not scalar.is_valid
    kind = scalar.type
    if kind == pa.uuid():
        return found == str(uuid.UUID(bytes=scalar.value.as_py()))
    if isinstance(kind, pa.BaseExtensionType) or types.is_dictionary(kind):
        return is_same(found, scalar.value)
    if types.is_struct(kind):
        names = [field.name for field in kind]
        return list(found) == names and all(is_same(found[name], scalar[name]) for name in names)
    if types.is_map(kind):
        pairs = zip(found, scalar.values, strict=True)
        return all(is_same(k, entry[0]) and is_same(v, entry[1]) for (k, v), entry in pairs)
    if types.is_nested(kind):
        return all(is_same(*pair) for pair in zip(found, scalar.values, strict=True))
    if types.is_floating(kind):
        narrow = np.dtype(f"float{kind.bit_width}").type
        return repr(narrow(float(found))) == repr(narrow(scalar.as_py()))
    if types.is_decimal(kind):
        return Decimal(found).as_tuple() == scalar.as_py().as_tuple()
    if types.is_binary(kind) or types.is_fixed_size_binary(kind):
        return found == "0x" + scalar.as_py().hex()
    if types.is_date(kind):
        return np.datetime64(found) == np.datetime64(scalar.value, "D")
    if types.is_timestamp(kind):
        day, clock = found.removesuffix("Z").split("T")
        midnight = int(np.datetime64(day).astype("int64")) * 86_400 * PER_SECOND[kind.unit]
        is_zoned = found.endswith("Z") == (kind.tz is not None)
        return is_zoned and midnight + count_units(clock, kind.unit) == scalar.value
    if types.is_time(kind):
        return count_units(found, kind.unit) == scalar.value
    expected = scalar.value if types.is_duration(kind) else scalar.as_py()
    return type(found) is type(expected) and found == expected


def count_units(clock, unit):
    hours, minutes, seconds = clock.split(":")
    return (int(hours) * 3600 + int(minutes) * 60 + Decimal(seconds)) * PER_SECOND[unit]


def read_csv(path, schema):
    """Python's csv reads null as the empty string, so pyarrow's reader finds the nulls."""
    strings = arrow_csv.ConvertOptions(
        column_types=dict.fromkeys(schema.names, pa.string()),
        null_values=[""],
        strings_can_be_null=True,
        quoted_strings_can_be_null=False,
    )
    lines = arrow_csv.ParseOptions(newlines_in_values=True)
    rows = arrow_csv.read_csv(path, parse_options=lines, convert_options=strings).to_pylist()
    with path.open(newline="", encoding="utf-8") as file:
        plain = list(csv.DictReader(file))
    assert plain == [{name: cell or "" for name, cell in row.items()} for row in rows]
    is_json = (types.is_nested, types.is_integer, types.is_boolean, types.is_duration)
    for field in schema:
        if any(test(field.type) for test in is_json):
            for row in rows:
                row[field.name] = row[field.name] and parse(row[field.name])
    return rows


table = pq.read_table(sys.argv[1])
for path in map(Path, sys.argv[2:]):
    if path.suffix == ".csv":
        rows = read_csv(path, table.schema)
    else:
        rows = [parse(line) for line in path.read_bytes().splitlines()]
    assert all(list(row) == table.column_names for row in rows), f"{path}: wrong names"
    for name, column in zip(table.column_names, table.columns, strict=True):
        for index, (row, scalar) in enumerate(zip(rows, column, strict=True)):
            assert is_same(row[name], scalar), f"{path}: {name}[{index}] is {row[name]!r}"
