"""Files with many pages and no page index. usage: unindexed.py OUT_DIR"""

import random
import sys
from pathlib import Path

import craft as c
import pyarrow as pa
import pyarrow.parquet as pq

out = Path(sys.argv[1])
ROWS = 40_000
draw = random.Random(1)


def items(most):
    return [draw.getrandbits(40) for _ in range(draw.randrange(most))]


table = pa.table(
    {
        "id": range(ROWS),
        "kind": [draw.randrange(3000) for _ in range(ROWS)],
        "text": [None if row % 7 == 0 else f"{draw.getrandbits(64):x}" for row in range(ROWS)],
        "list": [None if row % 11 == 0 else items(5) for row in range(ROWS)],
        "deep": [[{"a": items(3)} for _ in range(row % 3)] for row in range(ROWS)],
    }
)
# Only `kind` keeps its dictionary to the end.
options = {"data_page_size": 8192, "dictionary_pagesize_limit": 32_768, "write_batch_size": 256}
for version in ("1.0", "2.0"):
    path = out / f"pyarrow-v{version[0]}.parquet"
    pq.write_table(table, path, row_group_size=25_000, data_page_version=version, **options)

# Pages start inside rows, and one row fills several of them.
lengths = [30_000 if row == 9000 else 1 + row % 9 for row in range(ROWS)]
levels = [int(item > 0) for length in lengths for item in range(length)]
pages = b""
for start in range(0, len(levels), 5003):
    repetition = levels[start : start + 5003]
    body = b"".join(c.prefixed(c.packed_run(it, 1)) for it in (repetition, [1] * len(repetition)))
    pages += c.data_page(
        len(repetition), body + c.ints(list(range(start, start + len(repetition))))
    )
schema = [c.node("x", c.REQUIRED, children=1, converted=3), c.node("list", c.REPEATED, children=1)]
schema.append(c.node("element", c.REQUIRED, c.INT32))
file = c.OneColumnFile(schema, c.INT32, ROWS, pages, len(levels))
(out / "rows-span-pages.parquet").write_bytes(file.to_bytes())
