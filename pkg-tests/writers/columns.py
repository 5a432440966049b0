"""Seeded columns of every type, with their extreme values, under several patterns of nulls."""

import uuid
from decimal import Decimal

import numpy as np
import pyarrow as pa

ROWS = 1200
WORDS = [
    "",
    "a",
    "naïve",
    "\ufeffmark",
    "日本語",
    "🙂",
    "nul\0inside",
    "sixteen bytes...",
    "x" * 70,
]
rng = np.random.default_rng(3)


def integers(dtype):
    """Extremes side by side, so that deltas wrap; then noise, a run and a slope."""
    info = np.iinfo(dtype)
    values = rng.integers(info.min, info.max, ROWS, dtype, endpoint=True)
    values[:4] = [info.min, info.max, info.min, 0]
    values[400:600] = 7
    values[600:700] = np.arange(100)
    return pa.array(values)


def floats(dtype):
    info = np.finfo(dtype)
    values = (rng.standard_normal(ROWS) * 100).astype(dtype)
    values[:7] = [np.nan, -0.0, 0.0, np.inf, -np.inf, info.max, info.smallest_subnormal]
    return pa.array(values)


def decimals(kind):
    most = 10**kind.precision - 1
    digits = rng.integers(1, kind.precision + 1, ROWS - 5)
    noise = [int.from_bytes(rng.bytes(33)) % 10 ** int(n) * (-1) ** i for i, n in enumerate(digits)]
    return pa.array([Decimal(f"{n}e-{kind.scale}") for n in [most, -most, 0, 1, -1, *noise]], kind)


def counts(kind, low, high):
    return pa.array(rng.integers(low, high, ROWS, f"int{kind.bit_width}")).view(kind)


def words(count=ROWS):
    return pa.array(WORDS).take(rng.integers(0, len(WORDS), count))


def flat_columns():
    day = 86_400
    return {
        "bool": pa.array(rng.random(ROWS) < 0.5),
        "bool_runs": pa.array(np.arange(ROWS) // 100 % 2 == 0),
        **{f"{u}int{n}": integers(f"{u}int{n}") for u in ("", "u") for n in (8, 16, 32, 64)},
        **{f"float{n}": floats(f"float{n}") for n in (16, 32, 64)},
        "few_int64": counts(pa.int64(), -3, 3),
        "few_strings": words(),
        "strings": pa.array([f"prefix/{i // 9}/{WORDS[i % 9]}" for i in range(ROWS)]),
        "binary": pa.array([rng.bytes(n) for n in rng.integers(0, 40, ROWS)]),
        "fixed": pa.array([rng.bytes(5) for _ in range(ROWS)], pa.binary(5)),
        "uuid": pa.array([uuid.UUID(int=3**80 + i).bytes for i in range(ROWS)], pa.uuid()),
        **{f"decimal{p}": decimals(pa.decimal128(p, p // 3)) for p in (2, 9, 18, 21, 38)},
        "decimal76": decimals(pa.decimal256(76, 10)),
        "date": counts(pa.date32(), -100_000, 100_000),
        "time_ms": counts(pa.time32("ms"), 0, day * 10**3),
        "time_us": counts(pa.time64("us"), 0, day * 10**6),
        "time_ns": counts(pa.time64("ns"), 0, day * 10**9),
        "timestamp_ms": counts(pa.timestamp("ms"), -(10**12), 10**12),
        "timestamp_us": counts(pa.timestamp("us", "UTC"), -(10**15), 10**15),
        "timestamp_ns": counts(pa.timestamp("ns"), -(10**18), 10**18),
        "zoned": counts(pa.timestamp("us", "Asia/Kolkata"), 0, 10**15),
        "duration": counts(pa.duration("us"), -(10**12), 10**12),
        "category": words().dictionary_encode(),
        "null": pa.nulls(ROWS),
    }


def sometimes(count):
    return pa.array(rng.random(count) < 0.15)


def offsets(count):
    """The bounds of `count` lists, which of them are null, and their number of items."""
    nulls = sometimes(count)
    lengths = rng.integers(0, 4, count) * ~nulls.to_numpy(zero_copy_only=False)
    lengths[np.argmax(lengths)] = 300
    bounds = np.concatenate([[0], np.cumsum(lengths)]).astype("int32")
    return bounds, nulls, int(bounds[-1])


def list_of(items):
    def make(count):
        bounds, nulls, total = offsets(count)
        return pa.ListArray.from_arrays(bounds, items(total), mask=nulls)

    return make


def map_of(items):
    def make(count):
        bounds, nulls, total = offsets(count)
        keys = pa.array([f"key {i % 300}" for i in range(total)])
        return pa.MapArray.from_arrays(bounds, keys, items(total), mask=nulls)

    return make


def struct_of(**fields):
    def make(count):
        children = [field(count) for field in fields.values()]
        return pa.StructArray.from_arrays(children, list(fields), mask=sometimes(count))

    return make


def nested_columns(flat):
    """Nulls and empties at every level, and one list that is longer than a small page."""

    def leaf(name):
        def make(count):
            picks = pa.array(rng.integers(0, ROWS, count), mask=rng.random(count) < 0.15)
            return flat[name].take(picks)

        return make

    number, text = leaf("int32"), leaf("few_strings")
    makers = {
        "list": list_of(number),
        "list_bool": list_of(leaf("bool")),
        "list_decimal": list_of(leaf("decimal21")),
        "list_list_list": list_of(list_of(list_of(text))),
        "struct": struct_of(a=number, b=struct_of(c=text, d=leaf("float64"))),
        "list_struct": list_of(struct_of(a=leaf("timestamp_ms"), b=list_of(leaf("binary")))),
        "map": map_of(leaf("int64")),
        "map_struct_map": map_of(struct_of(a=text, b=map_of(number))),
    }
    return {name: make(ROWS) for name, make in makers.items()}


def with_null_patterns(columns):
    row = np.arange(ROWS)
    patterns = {
        "none": row < 0,
        "few": rng.random(ROWS) < 0.01,
        "half": rng.random(ROWS) < 0.5,
        "runs": row // 130 % 2 == 0,
        "all": row >= 0,
    }
    fields, arrays = [], []
    for name, values in columns.items():
        for pattern, mask in patterns.items():
            fields.append(pa.field(f"{name}_{pattern}", values.type))
            arrays.append(values.take(pa.array(row, mask=mask)))
        if values.null_count == 0:
            fields.append(pa.field(f"{name}_required", values.type, nullable=False))
            arrays.append(values)
    return pa.table(arrays, schema=pa.schema(fields))
