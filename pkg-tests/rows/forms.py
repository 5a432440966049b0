"""Writes seeded values of every type, and gives what pyarrow reads in the forms of docs/rows.md.

Takes `{folder, optionSets}` as JSON on stdin. Values are in the tagged JSON that python.js revives.
"""

import json
import math
import random
import re
import sys
from decimal import Decimal
from pathlib import Path
from uuid import UUID

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

types = pa.types
ROWS = 48
NANOSECONDS = {"D": 86_400 * 10**9, "ms": 10**6, "us": 10**3, "ns": 1}
rng = random.Random(15)


def draw(make, kind, *edges):
    return pa.array([*edges, *(make() for _ in range(ROWS - len(edges)))], kind)


def integers(kind, low, high, *edges):
    """Of every magnitude."""
    return draw(
        lambda: rng.randint(low, high) >> rng.randrange(high.bit_length()), kind, low, high, *edges
    )


def text():
    return "".join(rng.choices('ab "\\é漢😀\ufeff', k=rng.randrange(6)))


def leaves():
    columns = {}
    for bits in (8, 16, 32, 64):
        edges = [2**53 - 1, 2**53, 2**53 + 1] if bits == 64 else []
        half = 2 ** (bits - 1)
        negative = [-n for n in edges]
        columns[f"int{bits}"] = integers(f"int{bits}", -half, half - 1, *edges, *negative)
        columns[f"uint{bits}"] = integers(f"uint{bits}", 0, 2 * half - 1, *edges)
    for bits in (16, 32, 64):
        floats = draw(
            lambda: rng.uniform(-99, 99), "double", 0.1, -0.0, math.nan, math.inf, -math.inf
        )
        columns[f"float{bits}"] = pa.array(floats.to_numpy().astype(f"float{bits}"))
    last_date = 864 * 10**13
    return columns | {
        "bool": draw(lambda: rng.random() < 0.5, "bool"),
        "string": draw(text, "string", "__proto__"),
        "binary": draw(lambda: rng.randbytes(rng.randrange(4)), "binary"),
        "fixed": draw(lambda: rng.randbytes(3), pa.binary(3)),
        "uuid": draw(lambda: rng.randbytes(16), pa.binary(16)).cast(pa.uuid()),
        "json": draw(lambda: json.dumps({"a": [text(), 1.5]}), pa.json_(), f"[NaN, -0.0, {2**60}]"),
        "decimal": draw(
            lambda: Decimal(rng.randint(-(10**19), 10**19)) / 1000, pa.decimal128(20, 3)
        ),
        "date": integers(pa.date32(), -(10**8), 10**8),
        "ms": integers(pa.timestamp("ms"), -last_date, last_date),
        "us": integers(pa.timestamp("us", "UTC"), -(2**52), 2**52),
        "far": integers(pa.timestamp("us"), -last_date * 1000, last_date * 1000),
        "ns": integers(pa.timestamp("ns", "Asia/Tokyo"), -(2**63) + 1, 2**63 - 1),
        "time32": integers(pa.time32("ms"), 0, 86_400_000 - 1),
        "time64": integers(pa.time64("ns"), 0, 86_400 * 10**9 - 1),
        "duration": integers(pa.duration("us"), -(2**63), 2**63 - 1),
    }


def every_type():
    columns = {"null": pa.nulls(ROWS)}
    for name, values in leaves().items():
        # The first null comes after a few batches.
        gaps = values.take(pa.array(None if i > 20 and i % 5 == 0 else i for i in range(ROWS)))
        offsets = [0, *sorted(rng.choices(range(ROWS), k=ROWS - 1)), ROWS]
        lists = pa.ListArray.from_arrays(offsets, gaps)
        inner = pa.StructArray.from_arrays([lists], ["items"])
        columns[name], columns[f"{name}_nulls"], columns[f"{name}_list"] = values, gaps, lists
        columns[f"{name}_map"] = pa.MapArray.from_arrays(offsets, values, inner)
    columns["fixed_list"] = pa.FixedSizeListArray.from_arrays(columns["float32"], 1)
    return pa.table(columns)


def tag(name, value):
    return {"$": name, "is": value}


def iso(count, unit):
    """numpy gives far years no sign or padding."""
    year, rest = re.fullmatch(r"(-?\d+)(-.*)", str(np.datetime64(count, unit))).groups()
    return (f"{int(year):04}" if 0 <= int(year) <= 9999 else f"{int(year):+07}") + rest


class Forms:
    def __init__(self, options):
        self.options = options
        self.is_json = options.get("values") == "json"
        self.timestamp = self.option("timestamp", "date", "iso")
        self.int64 = self.option("int64", "int64", "json")

    def option(self, name, usual, for_json):
        return self.options.get(name, for_json if self.is_json else usual)

    def number(self, value):
        if not self.is_json:
            return tag("float", json.dumps(value))
        return value + 0.0 if math.isfinite(value) else json.dumps(value)

    def long(self, value, form):
        if form == "json" and abs(value) < 2**53:
            return value
        return tag("bigint", str(value)) if form == "int64" else str(value)

    def document(self, value):
        if isinstance(value, dict):
            return tag("object", [[key, self.document(item)] for key, item in value.items()])
        if isinstance(value, list):
            return [self.document(item) for item in value]
        if isinstance(value, int) and abs(value) >= 2**53:
            return self.long(value, self.int64)
        return self.number(value) if isinstance(value, float) else value

    def instant(self, count, kind):
        unit = getattr(kind, "unit", "D")
        nanoseconds = count * NANOSECONDS[unit]
        return {
            "date": tag("date", nanoseconds // 10**6),
            "bigint": tag("bigint", str(count)),
            "number": nanoseconds / 10**6,
            "iso": iso(count, unit) + ("Z" if getattr(kind, "tz", None) else ""),
        }[self.timestamp]

    def map(self, cell):
        has_text_keys = types.is_string(cell.type.key_type) or cell.type.key_type == pa.json_()
        form = self.option("map", "map", "object" if has_text_keys else "entries")
        keys = Forms({"values": "json"}) if form == "object" else self
        entries = [[keys.value(pair[0]), self.value(pair[1])] for pair in cell.values]
        return entries if form == "entries" else tag(form, entries)

    def value(self, cell):
        kind = cell.type
        if not cell.is_valid:
            return None
        if kind == pa.uuid():
            return str(UUID(bytes=cell.value.as_py()))
        if kind == pa.json_():
            stored = cell.value.as_py()
            is_text = self.option("json", "parse", "text") == "text"
            return stored if is_text else self.document(json.loads(stored))
        if types.is_struct(kind):
            return tag("object", [[name, self.value(item)] for name, item in cell.items()])
        if types.is_map(kind):
            return self.map(cell)
        if types.is_nested(kind):
            return self.array(cell.values, self.options.get("list") == "typed")
        if types.is_timestamp(kind) or types.is_date(kind):
            return self.instant(cell.value, kind)
        if types.is_time(kind) and (self.is_json or self.timestamp == "iso"):
            return iso(cell.value, kind.unit).split("T")[1]
        if types.is_temporal(kind):
            return self.long(cell.value, "json" if self.is_json else "int64")
        value = cell.as_py()
        if types.is_floating(kind):
            is_short = self.is_json and kind.bit_width < 64
            return self.number(float(str(np.float32(value)) if is_short else value))
        if types.is_integer(kind) and kind.bit_width == 64:
            return self.long(value, self.int64)
        if isinstance(value, bytes):
            return f"0x{value.hex()}" if self.is_json else tag("bytes", value.hex())
        return f"{value:f}" if isinstance(value, Decimal) else value

    def typed_array(self, kind):
        if types.is_floating(kind):
            return f"Float{max(kind.bit_width, 32)}Array"
        if types.is_integer(kind):
            name = f"{str(kind).capitalize()}Array"
            return name if kind.bit_width < 64 else self.int64 == "int64" and f"Big{name}"
        if types.is_timestamp(kind) or types.is_date(kind):
            return {"bigint": "BigInt64Array", "number": "Float64Array"}.get(self.timestamp)
        is_text = self.is_json or (types.is_time(kind) and self.timestamp == "iso")
        return types.is_temporal(kind) and not is_text and "BigInt64Array"

    def array(self, cells, may_be_typed):
        values = [self.value(cell) for cell in cells]
        name = may_be_typed and cells.null_count == 0 and self.typed_array(cells.type)
        return tag("typed", [name, values]) if name else values

    def columns(self, table):
        names = table.column_names
        return tag("object", [[name, self.array(table[name], not self.is_json)] for name in names])


request = json.load(sys.stdin)
path = str(Path(request["folder"]) / "forms.parquet")
pq.write_table(every_type(), path, row_group_size=30)
stored = pq.read_table(path)
expected = [Forms(options).columns(stored) for options in request["optionSets"]]
print(json.dumps({"path": path, "columns": expected}))
