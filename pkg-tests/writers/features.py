"""Files for the tests of types, options and limits. usage: features.py OUT_DIR"""

import base64
import sys
import uuid
from decimal import Decimal
from pathlib import Path

import duckdb
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from columns import decimals, flat_columns, nested_columns

out = Path(sys.argv[1])


def write(name, table, **options):
    pq.write_table(table, out / f"{name}.parquet", **options)


def write_nested():
    flat = flat_columns()
    columns = nested_columns(flat)
    columns["pair"] = pa.StructArray.from_arrays([flat["int8"], flat["strings"]], ["x", "y.z"])
    columns["pair.x"] = flat["float32"]
    write("nested", pa.table(columns), row_group_size=700, max_rows_per_page=100)

    deep = pa.array([1, None, 3], pa.int32())
    for level in range(30):
        mask = pa.array([False, False, level == 11])
        if level % 2:
            deep = pa.ListArray.from_arrays([0, 1, 2, 2 if level == 11 else 3], deep, mask=mask)
        else:
            deep = pa.StructArray.from_arrays([deep], ["inner"], mask=mask)
    write("deep", pa.table({"deep": deep}))


def write_stored_schemas():
    text, numbers, lists = ["b", None, "a", "b"], [1, None, -3, 4], [[1, 2], None, [None, 4], []]
    money = [Decimal("1.25"), None, Decimal("-999.99"), Decimal(0)]
    category = pa.dictionary(pa.int8(), pa.string())
    pairs = [[("a", 1), ("b", None)], None, [], [("c", 3)]]
    columns = {
        "zoned": (numbers, pa.timestamp("ns", "Europe/Paris")),
        "offset": (numbers, pa.timestamp("ms", "+05:30")),
        "seconds": (numbers, pa.timestamp("s", "Asia/Tokyo")),
        "time_seconds": ([1, None, 86_399, 0], pa.time32("s")),
        "date64": ([0, None, 86_400_000, -86_400_000], pa.date64()),
        **{f"duration_{unit}": (numbers, pa.duration(unit)) for unit in ("s", "ms", "us", "ns")},
        "large_string": (text, pa.large_string()),
        "large_binary": (text, pa.large_binary()),
        "string_view": (text, pa.string_view()),
        "binary_view": (text, pa.binary_view()),
        "large_list": (lists, pa.large_list(pa.int16())),
        "list_view": (lists, pa.list_view(pa.int16())),
        "fixed_list": ([[1, 2], [3, None], [5, 6], [7, 8]], pa.list_(pa.float32(), 2)),
        "decimal32": (money, pa.decimal32(5, 2)),
        "decimal64": (money, pa.decimal64(12, 2)),
        "decimal256": (money, pa.decimal256(12, 2)),
        "category": (text, category),
        "ordered": (text, pa.dictionary(pa.uint16(), pa.string(), ordered=True)),
        "integer_category": (numbers, pa.dictionary(pa.int32(), pa.int64())),
        "categories": ([["a", None], None, [], ["b", "a"]], pa.list_(category)),
        "sorted_map": (pairs, pa.map_(pa.string(), pa.duration("s"), keys_sorted=True)),
        "inner": ([{"at": n} for n in numbers], pa.struct({"at": pa.timestamp("us", "EET")})),
    }
    table = pa.table({name: pa.array(*column) for name, column in columns.items()})
    write("stored", table, row_group_size=3)

    frame = pd.DataFrame(
        {
            "size": pd.Categorical(["m", "s", None], ["s", "m", "l"], ordered=True),
            "when": pd.date_range("2024-03-30", periods=3, tz="Europe/Berlin"),
            "took": pd.to_timedelta([1, None, 3], unit="s"),
        },
        index=pd.Index(["x", "y", "z"], name="key"),
    )
    frame.to_parquet(out / "pandas.parquet")

    gaps = pa.table({"v": pa.array([[1, 2], None, [3, None], None], pa.list_(pa.int32(), 2))})
    write("fixed-list-nulls", gaps)
    with pa.ipc.new_stream(out / "fixed-list-nulls.arrows", gaps.schema) as writer:
        writer.write(gaps)


def write_unfit_schemas():
    table = pa.table({"n": [1, 2], "s": ["a", None], "l": [[1], [2]]})

    def encode(**types):
        return base64.b64encode(pa.schema(types).serialize().to_pybytes())

    fitting = encode(n=pa.duration("s"), s=pa.string(), l=pa.list_(pa.int64()))
    hints = {
        "none": None,
        "empty": "",
        "not-base64": "not base64 at all!",
        "noise": base64.b64encode(bytes(range(255, 0, -1))),
        "cut": fitting[:120],
        "fewer-fields": encode(n=pa.duration("s")),
        "other-types": encode(n=pa.list_(pa.string()), s=pa.duration("s"), l=pa.decimal256(9, 2)),
    }
    for name, hint in hints.items():
        path = out / f"hint-{name}.parquet"
        with pq.ParquetWriter(path, table.schema, store_schema=False) as writer:
            writer.write_table(table)
            if hint is not None:
                writer.add_key_value_metadata({"ARROW:schema": hint})


def write_extensions():
    columns = {
        "id": pa.array([uuid.UUID(int=7).bytes, None], pa.uuid()),
        "document": pa.array(['{"a": 1}', None], pa.json_()),
    }
    write("extensions-bare", pa.table(columns), store_schema=False)
    write("extensions-stored", pa.table(columns))

    own = {"ARROW:extension:name": "example.celsius", "ARROW:extension:metadata": "v1"}
    inner = pa.field("inner", pa.int32(), metadata={"unit": "m²", "PARQUET:field_id": "12"})
    fields = [
        pa.field("heat", pa.float32(), metadata=own),
        pa.field("outer", pa.struct([inner]), metadata={"PARQUET:field_id": "11"}),
        pa.field("tensor", pa.fixed_shape_tensor(pa.int8(), [1, 2])),
    ]
    schema = pa.schema(fields, {"title": "naïve", "__proto__": "kept", "empty": ""})
    write("metadata", pa.table([[1.5], [{"inner": 2}], [[3, 4]]], schema=schema))

    queries = {
        "variant": "SELECT {'a': 1}::VARIANT AS v",
        "duckdb-types": """SELECT uuid '00000000-0000-0000-0000-000000000007' AS id,
            '[1]'::JSON AS document, INTERVAL '14 months 3 days 2 seconds' AS span,
            'b'::ENUM('a', 'b') AS choice, TIMETZ '01:02:03+00' AS clock, [1, 2]::INT[2] AS pair""",
    }
    connection = duckdb.connect(config={"autoinstall_known_extensions": False})
    for name, query in queries.items():
        connection.execute(f"COPY ({query}) TO '{out / name}.parquet'")


def write_conversions():
    kinds = [pa.decimal128(*shape) for shape in ((4, 0), (4, 4), (9, 2), (18, 6), (38, 10))]
    columns = {str(kind): decimals(kind) for kind in [*kinds, pa.decimal256(60, 20)]}
    columns = {name: values.take([*range(200), None]) for name, values in columns.items()}
    columns["nested"] = pa.array([[Decimal("19.99"), None]] * 201, pa.list_(kinds[2]))
    write("decimals", pa.table(columns))
    options = {"store_decimal_as_integer": True, "use_dictionary": False}
    write("decimals-as-integers", pa.table(columns), **options)

    exact = {
        "signed": [2**53, -(2**53), None, 2**60, -(2**63)],
        "unsigned": pa.array([0, 2**53, None, 2**63, 2**64 - 2**11], pa.uint64()),
        "nested": [[1, None], None, [], [2], [3]],
        "at": pa.array([2**53 + 1] * 5, pa.timestamp("ns")),
        "small": pa.array([1] * 5, pa.int32()),
    }
    write("int64-exact", pa.table(exact))
    rounded = {
        "above": [0, 2**53 + 1],
        "below": [0, -(2**53) - 1],
        "largest": [0, 2**63 - 1],
        "unsigned": pa.array([0, 2**64 - 1], pa.uint64()),
    }
    write("int64-rounded", pa.table(rounded))

    instants = pa.array([0, None, 1_700_000_000_123_456_789, -1, -(10**18) - 1], pa.timestamp("ns"))
    write("int96", pa.table({"at": instants}), use_deprecated_int96_timestamps=True)

    binary = {
        "text": ["é".encode(), None, b""],
        "nested": [[b"a"], None, []],
        "fixed": pa.array([b"ab"] * 3, pa.binary(2)),
        "invalid": [b"ok", b"\xff", None],
        "split": [b"\xc3", b"\xa9", None],
    }
    write("binary", pa.table(binary))


def write_checksums():
    """One byte of a value is changed, in a data page or a dictionary page."""
    table = pa.table({"good": ["a", "b"], "bad": ["first", "marker-A"]})
    write("checksum-expected", table.set_column(1, "bad", [["first", "marker-B"]]))
    options = {"compression": "none", "write_statistics": False, "write_page_checksum": True}
    cases = {
        "v1": {"data_page_version": "1.0", "use_dictionary": False},
        "v2": {"data_page_version": "2.0", "use_dictionary": False},
        "dictionary": {},
    }
    for name, pages in cases.items():
        write(f"checksum-{name}", table, **options, **pages)
        path = out / f"checksum-{name}.parquet"
        path.write_bytes(path.read_bytes().replace(b"marker-A", b"marker-B"))


write_nested()
write_stored_schemas()
write_unfit_schemas()
write_extensions()
write_conversions()
write_checksums()
# 8 MB in one page of a file of 1 kB.
zeros = pa.table({"n": pa.repeat(0, 10**6)})
one_page = {"max_rows_per_page": 10**6, "data_page_size": 10**7, "use_dictionary": False}
write("one-large-page", zeros, compression="zstd", **one_page)
