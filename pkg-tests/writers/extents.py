"""Files with an extreme size or position. usage: extents.py OUT_DIR"""

import struct
import sys
from pathlib import Path

import craft as c
import pyarrow as pa
import pyarrow.parquet as pq

out = Path(sys.argv[1])


def write_long_footer():
    table = pa.table({"x": range(20_000)}, metadata={"padding": "x" * 150_000})
    pq.write_table(table, out / "long-footer.parquet", store_schema=True)


def write_too_wide(leaves=500_001):
    """It has no rows."""
    schema = [c.node("schema", c.REQUIRED, children=leaves)]
    schema += [c.record({1: c.i32(c.INT32), 3: c.i32(0), 4: c.blob(str(i))}) for i in range(leaves)]
    footer = c.record({1: c.i32(1), 2: c.sequence(schema), 3: c.i64(0), 4: c.sequence([])})[1]
    trailer = struct.pack("<I", len(footer)) + b"PAR1"
    (out / "too-wide.parquet").write_bytes(b"PAR1" + footer + trailer)


def write_far(name, gap):
    """A file of 0 to 99,999 with a page index, less `gap` bytes that follow its first four."""
    starts = range(0, 100_000, 1000)
    pages = [c.data_page(1000, c.ints(list(range(start, start + 1000)))) for start in starts]
    size = len(pages[0])
    places = [
        c.record({1: c.i64(4 + gap + page * size), 2: c.i32(size), 3: c.i64(start)})
        for page, start in enumerate(starts)
    ]
    index = {
        1: c.sequence([(1, b"\2")] * len(pages)),
        2: c.sequence([c.blob(c.ints([start])) for start in starts]),
        3: c.sequence([c.blob(c.ints([start + 999])) for start in starts]),
        4: c.i32(1),
    }
    file = c.OneColumnFile([c.node("x", c.REQUIRED, c.INT32)], c.INT32, 100_000, b"".join(pages))
    file.page_index = c.record({1: c.sequence(places)})[1], c.record(index)[1]
    file.gap = gap
    (out / f"{name}.parquet").write_bytes(file.to_bytes())


write_long_footer()
write_too_wide()
for gap in (0, 2**32 - 200_000, 20 * 10**9):
    write_far(f"gap-{gap}", gap)
