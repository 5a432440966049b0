"""Files for the command line. usage: printing.py OUT_DIR"""

import sys
import uuid
from decimal import Decimal
from pathlib import Path

import duckdb
import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

out = Path(sys.argv[1])
rng = np.random.default_rng(1)
NAN, INF = float("nan"), float("inf")
CONTROLS = "a\x1b[2J\x07\r\n\t\x7f\x9b\u061c\u200f\u2028\u202e\u2066z"


def write(name, table, **options):
    pq.write_table(table, out / f"{name}.parquet", **options)


def write_values():
    """The edges of every type. Shorter columns end in nulls."""
    ends = [-(2**63) + 1, 2**63 - 1, 2**53 + 1, 2**53, -1, 0, 1_700_000_000_123_456]
    floats = [NAN, INF, -INF, -0.0, 0.1, 1e-7, 65504.0]
    texts = ["", "null", 'a,"b"', "x\ny\r\nz", "\ufeffé漢😀", " padded ", CONTROLS, "\\", "-1.5"]
    cents = [Decimal("-0.05"), Decimal("12345678901234567890.12"), Decimal("0.00")]
    point = pa.struct({"at": pa.timestamp("ns"), "__proto__": pa.int64(), 'q"': pa.binary()})
    columns = {
        "bool": (pa.bool_(), [True, False]),
        "int8": (pa.int8(), [-128, 127]),
        "uint32": (pa.uint32(), [2**32 - 1]),
        "int64": (pa.int64(), [-(2**63), *ends]),
        "uint64": (pa.uint64(), [2**64 - 1, 2**64 - 2]),
        "float16": (pa.float16(), floats),
        "float32": (pa.float32(), [*floats, 3.4028235e38, 1e-45]),
        "float64": (pa.float64(), [*floats, 5e-324, 1e21]),
        "decimal": (pa.decimal128(22, 2), [*cents, Decimal("12345678901234567890.13")]),
        "decimal256": (pa.decimal256(60, 10), [Decimal("-" + "9" * 50 + ".0000000001")]),
        "text": (pa.string(), texts),
        "category": (pa.dictionary(pa.int32(), pa.string()), ["a", "", None, "a"]),
        "binary": (pa.binary(), [b"", b"\x00\xff"]),
        "fixed": (pa.binary(2), [b"ab"]),
        "uuid": (pa.uuid(), [uuid.UUID(int=2**127 + 5).bytes]),
        "json": (pa.json_(), ['{"n": 12345678901234567890}', "null"]),
        "date": (pa.date32(), [0, -1, 19_782, -719_528, -719_529, 2_932_897, 2**31 - 1, -(2**31)]),
        "time_ms": (pa.time32("ms"), [0, 86_399_999]),
        "time_ns": (pa.time64("ns"), [1, 86_399_999_999_999]),
        "ms": (pa.timestamp("ms"), ends),
        "us": (pa.timestamp("us", "Asia/Tokyo"), ends),
        "ns": (pa.timestamp("ns", "UTC"), ends),
        "duration": (pa.duration("ns"), ends),
        "nothing": (pa.null(), []),
        "list": (pa.list_(pa.float32()), [[], [0.1, None, NAN]]),
        "pair": (pa.list_(pa.date32(), 2), [[1, None]] * 9),
        "struct": (point, [{"at": 1, "__proto__": 2**63 - 1, 'q"': b"\x01"}, {}]),
        "map": (pa.map_(pa.string(), pa.decimal128(22, 2)), [[], [("k", cents[0]), ("k", None)]]),
        "deep": (pa.list_(pa.map_(pa.int64(), pa.list_(point))), [[None, [(1, [{"at": -1}])]]]),
    }
    arrays = {
        name: pa.array(values + [None] * (9 - len(values)), kind)
        for name, (kind, values) in columns.items()
    }
    write("values", pa.table(arrays), row_group_size=4)


def write_random():
    bits = rng.integers(0, 2**32, 3000, dtype="uint32")
    columns = {
        "any": bits.view("float32"),
        "usual": rng.normal(size=len(bits)).astype("float32"),
        "price": rng.integers(-100, 10**4, len(bits)) / rng.choice([1, 100, 1000], len(bits)),
        "us": pa.array(rng.integers(-(2**54), 2**54, len(bits)), pa.timestamp("us")),
    }
    write("random", pa.table(columns), row_group_size=2000)


def write_short_cuts():
    """Values on both sides of every limit of CSV's short cuts, and random ones between."""

    def around(points, spread):
        near = [point + step for point in points for step in (-1, 0, 1)]
        return np.concatenate([near, rng.integers(-spread, spread, 1000 - len(near))])

    powers = [sign * 10**power for power in range(10) for sign in (1, -1)]
    days = [0, -719_162, 2_932_897]
    columns = {
        "int32": around([*powers, 2**31 - 2, -(2**31) + 1], 2**31).astype("int32"),
        "uint32": around([*powers, 2**31], 2**31).astype("uint32"),
        "int64": around([*powers, 2**31, -(2**31), 2**32, -(2**32)], 2**32),
        "uint64": around([*powers, 2**31, 2**32], 2**32).astype("uint64"),
        "price": around([*powers, 2**31, 2**32], 10**5) / 100,
        "day": pa.array(around(days, 10**6).astype("int32"), pa.date32()),
        "ms": pa.array(around([day * 86_400_000 for day in days], 10**14), pa.timestamp("ms")),
        "us": pa.array(
            around([*powers, *(day * 86_400 * 10**6 for day in days)], 10**17),
            pa.timestamp("us", "UTC"),
        ),
        "ns": pa.array(around([*powers, 17 * 10**17, -17 * 10**17], 2**63 - 1), pa.timestamp("ns")),
    }
    write("short-cuts", pa.table(columns))


def write_names():
    twins = pa.StructArray.from_arrays([pa.array([5]), pa.array([6])], ["x", "x"])
    names = ["a", "a", "a_1", "b,c", "s"]
    write("names", pa.table([[1], [2], [3], [4], twins], names))


def write_text():
    formulas = [
        "=1+1",
        "+1",
        "-1+1",
        "@A1",
        "\t=1",
        " =1",
        "'=1",
        "\uff1d1",
        "-5",
        "-1.5e3",
        "'a",
        "a=1",
    ]
    write("formulas", pa.table({"=head": formulas, "n": [-1] * len(formulas)}))
    spaced = [f"{space}=1" for space in "\v\f\xa0\u1680\u2003\u205f\u3000\ufeff"] * 3
    write("spaced", pa.table({"s": spaced}), row_group_size=20)
    table = pa.table({CONTROLS: [CONTROLS], "nested": [{CONTROLS: [CONTROLS]}]})
    write("controls", table.replace_schema_metadata({CONTROLS: CONTROLS}))
    words = ["plain", "漢字かな", "e\u0301e\u0301", "😀", "한글", "\uff21\uff22", "漢" * 100]
    write("wide", pa.table({"word": words, "n": [10**i for i in range(len(words))]}))


def write_queries():
    columns = {
        "id": [0, 1, 2, 3],
        "zip code": ["007", "7", "it's", "a, b"],
        'a"<b': [1, 2, 3, None],
        "ids": pa.array([[2**53 + 1], [2**53], [], None], pa.list_(pa.int64())),
        "items": [[{"n": 2**53}], [{"n": 2**53 + 1}], [], None],
        "stock": pa.array([[], [], [("k", 2**53 + 1)], None], pa.map_(pa.string(), pa.int64())),
    }
    write("queries", pa.table(columns))
    # UTF-16 orders these two strings the other way round, and text orders the decimals so.
    bounds = {
        "s": ["\uff21", "😀", None],
        "d": [Decimal("9.50"), Decimal("10.00"), Decimal("-1.00")],
        "at": pa.array([1500, 2500, None], pa.timestamp("us")),
        "bare": [1, 2, 3],
    }
    write("bounds", pa.table(bounds), row_group_size=1, write_statistics=["s", "d", "at"])


def write_damaged():
    """Its last page fails its checksum, after many good rows."""
    options = {"compression": "none", "use_dictionary": False, "write_page_checksum": True}
    write("damaged", pa.table({"n": np.arange(100_000)}), row_group_size=50_000, **options)
    path = out / "damaged.parquet"
    content = bytearray(path.read_bytes())
    content[content.index(np.arange(99_990, 99_992).tobytes())] ^= 1
    path.write_bytes(content)


def write_variant():
    value = """{'big': 9007199254740993, 'price': 1.10::DECIMAL(20, 2), 'text': '=1',
        'at': '2020-01-02 03:04:05.123456789'::TIMESTAMP_NS, 'day': DATE '2020-01-02',
        'bytes': 'ab'::BLOB, 'list': ['nan'::DOUBLE, NULL]}"""
    duckdb.sql(f"SELECT {value}::VARIANT AS v").write_parquet(str(out / "variant.parquet"))


write_values()
write_random()
write_short_cuts()
write_names()
write_text()
write_queries()
write_damaged()
write_variant()
