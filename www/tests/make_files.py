"""Writes the files that the viewer's tests open into the folder given."""

import sys
from datetime import date, time
from decimal import Decimal
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

folder = Path(sys.argv[1])


def write(name, table, **options):
    pq.write_table(table, folder / f"{name}.parquet", **options)


# 100 million rows. `million` tells the row group, and `edge` marks the last row of each.
edge = pa.concat_arrays([pa.repeat(False, 999_999), pa.array([True])])
schema = pa.schema({"million": pa.int32(), "edge": pa.bool_()})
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
write("json", pa.table({"x": pa.array(['{"a": [NaN, -Infinity]}'], pa.json_())}))
write("twins", pa.table([[1], [2], [3]], names=["a", "a", "7"]))
