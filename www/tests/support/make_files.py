"""Writes the files that the viewer's tests open into the folder given.

Prints, as JSON, the answers that the tests expect of them.
"""

import json
import math
import random
import struct
import sys
import uuid
from collections import Counter
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from pathlib import Path
from zoneinfo import ZoneInfo

import duckdb
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
import pyarrow.parquet.encryption as pe
import shapely

folder = Path(sys.argv[1])
expected = {}
random.seed(1)


def write(name, table, **options):
    pq.write_table(table, folder / f"{name}.parquet", **options)


# 100 million rows. `million` tells the row group, and `edge` marks the last row of each.
edge = pa.concat_arrays([pa.repeat(False, 999_999), pa.array([True])])
schema = pa.schema([("million", pa.int32(), False), ("edge", pa.bool_(), False)])
with pq.ParquetWriter(folder / "tall.parquet", schema, compression="zstd") as writer:
    for million in range(100):
        column = pa.repeat(pa.scalar(million, pa.int32()), 1_000_000)
        writer.write_table(pa.table([column, edge], schema=schema))

# 40,000 chunks.
wide = pa.table({f"c{index}": range(index, index + 10) for index in range(4000)})
write("wide", wide, row_group_size=1)

ids = pa.table({"id": range(200_000), "label": [f"row {index}" for index in range(200_000)]})
write("ids", ids, row_group_size=20_000)

write("checked", ids.slice(0, 1000), write_page_checksum=True)
data = bytearray((folder / "checked.parquet").read_bytes())
(folder / "cut.parquet").write_bytes(data[:-100])
chunk = pq.read_metadata(folder / "checked.parquet").row_group(0).column(1)
data[chunk.dictionary_page_offset + 100] ^= 0xFF
(folder / "damaged.parquet").write_bytes(data)

markup = {
    "<img src=x onerror=alert(1)>": ["<script>alert(1)</script>", "<b>bold</b>"],
    "=SUM(A1)": ["=1+1", '@a,"b"'],
    "n": [-1, None],
}
write("markup", pa.table(markup))

types = {
    "decimal": pa.array([Decimal("-12345678901234567890.50"), None], pa.decimal128(30, 2)),
    "big": [2**63 - 1, None],
    "single": pa.array([0.1, None], pa.float32()),
    "nanos": pa.array([-1, None], pa.timestamp("ns")),
    "zoned": pa.array([1_720_000_000_000_001, None], pa.timestamp("us", "Asia/Kolkata")),
    "day": [date(1, 2, 3), None],
    "time": [time(13, 5, 0, 500), None],
    "bytes": [b"\x00\xff", None],
    "nested": [{"on": [date(2024, 2, 29), None], "cost": Decimal("1.50")}, None],
    "map": pa.array([[("a", 1)], None], pa.map_(pa.string(), pa.int64())),
    "huge": ["x" * 5_000_000 + "end", None],
}
write("types", pa.table(types))
write("twins", pa.table([[1], [2], [3]], names=["a", "a", "7"]))
clashing = [[5], [{"b": "inner", "c": "other"}], ["first"], ["second"], [""]]
write("clashing", pa.table(clashing, names=["a.b", "a", "twin", "twin", "$not"]))

JSON = ['{"b": 1234567890.123456789012, "1":[NaN, -Infinity]}', "{not json"]
POINT = struct.pack("<BIdd", 1, 1, 1.5, 2)
stored = {
    "json": pa.array(JSON, pa.json_()),
    "map": pa.array([[("k", 1), ("k", 2)], []], pa.map_(pa.string(), pa.int64())),
    "impala": ["Zürich".encode(), b"\x00\xff"],
    "broken": pa.array([b"a\xffb", b"sound"]).view(pa.string()),
    "shape": [POINT[:9], POINT],
}
geo = {"version": "1.1.0", "columns": {"shape": {"encoding": "WKB", "geometry_types": []}}}
write("stored", pa.table(stored).replace_schema_metadata({"geo": json.dumps(geo)}))
duckdb.sql(f"""COPY (
    SELECT {{'on': DATE '2024-02-29'}}::VARIANT AS variant,
        INTERVAL '14 months 3 days 4.5 seconds' AS span, 'infinity'::TIMESTAMP AS until
    UNION ALL SELECT NULL, INTERVAL '1 day', TIMESTAMP '2024-01-01'
) TO '{folder / "duckdb.parquet"}'""")

# Every half hour for ten days.
start = datetime(2024, 7, 1, tzinfo=UTC)
instants = [start + timedelta(minutes=30 * step) for step in range(480)]
readings = {
    "at": pa.array(instants, pa.timestamp("us", "Asia/Kolkata")),
    "clock": [instant.time() for instant in instants],
    "ratio": pa.array([(1 + step % 9) / 10 for step in range(480)], pa.float32()),
    "day": [20240101 + step % 3 for step in range(480)],
    "cost": pa.array([Decimal(step) / 4 for step in range(480)], pa.decimal128(9, 2)),
    "$or": [step % 4 for step in range(480)],
    "big": [2**62 + 7919 * step for step in range(480)],
    "place": [f"A station with a long name, number {step % 3}" for step in range(480)],
    "site": [{"city": ["Pune", "Agra"][step % 2], "tags": [f"t{step}"]} for step in range(480)],
}
write("readings", pa.table(readings))
write("gaps", pa.table({"name": [None if index % 50 == 0 else "é" for index in range(1000)]}))

# Values that are hard to type back, each in a row of its own.
NEW_YORK = ZoneInfo("America/New_York")
autumn = int(datetime(2024, 11, 3, 5, 30, tzinfo=UTC).timestamp())
awkward = {
    "text": ["", "AB  ", "a\nb", "c\r\nd", "x, y", '"q"', "null", "😀" * 200],
    "bytes": [b"", b"0x41", b"A", b"\xff", b" b ", b"\0" * 200, b"y" * 200, "é".encode()],
    "broken": pa.array([b"(%d\xff" % n + b"z" * 30 * n for n in range(8)]).view(pa.string()),
    "double": [math.nan, math.inf, -math.inf, -0.0, 1e-320, 1e21, 0.1 + 0.2, -1.5],
    "single": pa.array([0.9, 1e-45, 3.4e38, 16777216, 0.1, -7, 1e-7, math.nan], pa.float32()),
    "half": pa.array([0.1, 65504, 6e-8, 1, 2049, -0.3, 0, 7], pa.float32()).cast(pa.float16()),
    "unsigned": pa.array([2**64 - 1 - index for index in range(8)], pa.uint64()),
    "decimal": pa.array([Decimal(index - 4) / 100 for index in range(8)], pa.decimal256(70, 30)),
    "date": pa.array(
        [-(2**31), -800_000, -719_528, -1, 0, 2_932_897, 9e6, 2**31 - 1], pa.int32()
    ).cast(pa.date32()),
    "zoned": pa.array(
        [1000 * second for second in [autumn, autumn + 3600, -4e9, 0, 4e11, 9e12, -9e12, 1]],
        pa.int64(),
    ).cast(pa.timestamp("ms", NEW_YORK.key)),
    "offset": pa.array(range(-4, 4), pa.timestamp("ns", "-03:30")),
    "naive": pa.array(range(-4, 4), pa.timestamp("ms")),
    "utc": pa.array([index * 500_000 for index in range(8)], pa.timestamp("us", "UTC")),
    "time": pa.array([index * 10_800_001 for index in range(8)], pa.time32("ms")),
    "duration": pa.array(range(-4, 4), pa.duration("us")),
    "uuid": pa.array([uuid.UUID(int=index << 100).bytes for index in range(8)], pa.uuid()),
    "flag": [True, *[None] * 6, False],
}
write("awkward", pa.table(awkward))

# Every ten minutes for two days around a change of the clock, with Python's wall-clock times.
changes = {
    "hour skipped": ("Europe/Berlin", 2024, 3, 31),
    "half an hour skipped": ("Australia/Lord_Howe", 2024, 10, 5),
    "midnight skipped": ("America/Sao_Paulo", 2017, 10, 15),
    "day skipped": ("Pacific/Apia", 2011, 12, 30),
    "edge skipped": ("Pacific/Chatham", 2024, 9, 28),
    "edge repeated": ("Pacific/Chatham", 2024, 4, 6),
}
clocks = {}
expected["walls"] = {}
for name, (zone, *day) in changes.items():
    steps = [datetime(*day, tzinfo=UTC) + timedelta(minutes=10 * n) for n in range(-72, 216)]
    clocks[name] = pa.array(steps, pa.timestamp("ns", zone))
    expected["walls"][name] = [str(step.astimezone(ZoneInfo(zone)))[:19] for step in steps]
write("clocks", pa.table(clocks))

nanoseconds = pa.array([-1500, 1_720_000_000_123_456_789], pa.timestamp("ns"))
write("int96", pa.table({"at": nanoseconds}), use_deprecated_int96_timestamps=True)

# More distinct values than a histogram counts one by one.
ROWS = 12_000


def spread(low, high):
    return [random.randrange(int(low), int(high)) for _ in range(ROWS)]


def around_autumn(seconds):
    counts = spread((autumn - seconds) * 1000, (autumn + seconds) * 1000)
    return pa.array(counts, pa.timestamp("ms", NEW_YORK.key))


spreads = {
    "integer": pa.array(spread(-(2**31), 2**31), pa.int32()),
    "narrow": [2**62 + offset for offset in spread(0, 1e5)],
    "decimal": pa.array([Decimal(n) / 1000 for n in spread(-1e6, 1e6)], pa.decimal128(12, 3)),
    "tenths": pa.array([n / 10 for n in spread(0, 30)], pa.float32()),
    "double": [n / 1e5 for n in spread(-1e5, 1e5)],
    "extreme": [*(n / 7 for n in spread(0, 1e6)[2:]), -sys.float_info.max, sys.float_info.max],
    "half": pa.array(spread(-65_000, 65_000), pa.float32()).cast(pa.float16()),
    "minutes": around_autumn(7200),
    "hours": around_autumn(86_400),
    "days": around_autumn(20 * 86_400),
    "weeks": around_autumn(100 * 86_400),
    "months": around_autumn(600 * 86_400),
    "ages": pa.array(spread(-1e7, 1e7), pa.date32()),
    "time": pa.array(spread(0, 86_400_000), pa.time32("ms")),
    "duration": pa.array(spread(-1e9, 1e9), pa.duration("ns")),
}
write("spreads", pa.table(spreads))
expected["bins"] = {
    name: Counter(instant.strftime(pattern) for instant in spreads[name].to_pylist())
    for name, pattern in [("days", "%Y-%m-%d"), ("months", "%Y-%m")]
}

shuffled = random.sample(range(200_000), 200_000)
keyed = pa.table({"id": range(200_000), "key": shuffled, "parity": [n % 2 for n in shuffled]})
write("shuffled", keyed, row_group_size=50_000, write_page_index=True, max_rows_per_page=2000)
order = pc.sort_indices(keyed, [("key", "descending")])
expected["byKey"] = {row: order[row - 1].as_py() for row in [1, 100_000, 150_000, 200_000]}

# Keys with long runs of one value, of NaN and of null.
floats = [math.nan, math.nan, math.inf, 0.0, -0.0, None]
ties = pa.table(
    {
        "id": range(2000),
        "flag": random.choices([True, True, False, None], k=2000),
        "float": [random.choice([*floats, random.random(), -random.random()]) for _ in range(2000)],
        "text": [random.choice(["é", str(random.random())]) for _ in range(2000)],
        "inner": [{"at": start + timedelta(seconds=random.randrange(500))} for _ in range(2000)],
    }
)
write("ties", ties, row_group_size=700)
expected["orders"] = []
for sort in [
    [],
    [("flag", "desc")],
    [("float", "asc")],
    [("float", "desc"), ("text", "desc")],
    [("flag", "asc"), ("inner.at", "desc")],
    [("text", "asc"), ("float", "asc")],
]:
    keys = "".join(f'"{name}" {way} NULLS LAST, '.replace(".", '"."') for name, way in sort)
    ranked = duckdb.sql(f"SELECT id FROM ties WHERE id >= 100 ORDER BY {keys} id").fetchall()
    expected["orders"].append({"sort": sort, "order": [row for (row,) in ranked]})

# A square with a hole, a line, an empty point, and a row of points along the top.
shapes = [
    shapely.box(0, 0, 40, 40).difference(shapely.box(10, 10, 30, 30)),
    shapely.GeometryCollection([shapely.LineString([(60, 0), (100, 40)])]),
    shapely.Point(),
    *(shapely.Point(x, 50) for x in range(0, 101, 10)),
]
geo = {"version": "1.1.0", "columns": {"shape": {**geo["columns"]["shape"], "crs": None}}}
places = pa.table({"id": range(len(shapes)), "shape": shapely.to_wkb(shapes)})
write("places", places.replace_schema_metadata({"geo": json.dumps(geo)}))

# Points from 175 east to 175 west.
pacific = [shapely.Point((x + 180) % 360 - 180, x % 2) for x in range(175, 186)]
geo = {"version": "1.1.0", "columns": {"shape": {"encoding": "WKB", "geometry_types": []}}}
for name, members in [("pacific", pacific), ("world", [shapely.box(-180, -60, 180, 60)])]:
    table = pa.table({"shape": shapely.to_wkb(members)})
    write(name, table.replace_schema_metadata({"geo": json.dumps(geo)}))

metadata = pq.read_metadata(folder / "shuffled.parquet")
expected["keyBytes"] = sum(
    metadata.row_group(at).column(1).total_compressed_size for at in range(4)
)

for at, year in enumerate([2022, 2023, 2024]):
    (folder / f"trips/year={year}").mkdir(parents=True)
    numbers = range(10_000 * at, 10_000 * (at + 1))
    trips = {"id": numbers, "fare": [number % 100 for number in numbers]}
    if year == 2024:
        trips["tip"] = [1] * 10_000
    paged = {"write_page_index": True, "max_rows_per_page": 1000, "use_dictionary": False}
    write(f"trips/year={year}/part", pa.table(trips), **paged)
(folder / "trips/_SUCCESS").write_text("done")
(folder / "trips/README.md").write_text("# Trips")


class Kms(pe.KmsClient):
    """Notes the keys that pyarrow draws."""

    def wrap_key(self, key, master_key_id):
        expected.setdefault("keys", {})[master_key_id] = key.hex()
        return master_key_id


people = pa.table({"id": [0, 1], "name": ["Ada", "Grace"]})
scheme = pe.EncryptionConfiguration("footer", column_keys={"name": ["name"]}, double_wrapping=False)
factory = pe.CryptoFactory(lambda _: Kms())
sealed = factory.file_encryption_properties(pe.KmsConnectionConfig(), scheme)
write("sealed", people, encryption_properties=sealed)
signed = pe.create_encryption_properties(
    b"01234567890123456789012345678901",
    plaintext_footer=True,
    aad_prefix=b"part 7",
    store_aad_prefix=False,
)
write("signed", people, encryption_properties=signed)

# Its key is larger than the library's cache.
heavy = pa.table(
    {"id": range(20_000), "key": [f"{index:05}".ljust(1200) for index in range(20_000)]}
)
write("heavy", heavy, compression="none", use_dictionary=False, write_statistics=False)

flights = pq.read_table(folder / "flights-3m.parquet", columns=["date"])["date"].cast(pa.date32())
expected["flights"] = {
    name: pc.sum(getattr(pc, name)(flights, date(2001, 3, 5))).as_py()
    for name in ["equal", "less_equal", "greater"]
}

print(json.dumps(expected))
