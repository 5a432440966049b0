"""One table, in files that the workers split in different ways. usage: parts.py OUT_DIR"""

import sys
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

ROWS = 48_000
rng = np.random.default_rng(13)
row = np.arange(ROWS)


def words(picks, nulls=0.1):
    return pa.array([f"wörd-{i}" for i in picks], mask=rng.random(len(picks)) < nulls)


def some_nulls():
    return pa.array(rng.random(ROWS) < 0.1)


offsets = np.concatenate([[0], np.cumsum(rng.poisson(2, ROWS))]).astype("int32")
items = int(offsets[-1])
user = [pa.array(rng.integers(0, 90, ROWS), mask=row % 7 == 0), words(row // 5000)]
# No row has the first or the last entry.
levels = pa.array(["none", "low", "middle", "high", "top"])
table = pa.table(
    {
        "id": row,
        "score": row * 7919 % 1000,
        "flag": pa.array(row % 3 == 0, mask=row % 11 == 0),
        # Its entries drift, so that each row group has new ones and shares others.
        "city": words(rng.integers(0, 40, ROWS) + row // 400),
        # Its dictionary fills up, and the later pages are PLAIN.
        "word": words(rng.integers(0, 9000, ROWS)),
        "level": pa.DictionaryArray.from_arrays(
            rng.integers(1, 4, ROWS).astype("int32"), levels, ordered=True
        ),
        "late": pa.array([None if i < ROWS * 0.7 else b"\xff" * (i % 9) for i in row]),
        "user": pa.StructArray.from_arrays(user, ["age", "team"], mask=some_nulls()),
        "tags": pa.ListArray.from_arrays(
            offsets, words(rng.integers(0, 3000, items)), mask=some_nulls()
        ),
        "counts": pa.MapArray.from_arrays(
            offsets, words(rng.integers(0, 30, items), 0), pa.array(rng.random(items))
        ),
    }
)
for name, options in {
    "one-indexed": {"write_page_index": True},
    "one-unindexed": {},
    "one-v2": {"data_page_version": "2.0"},
    "twelve": {"row_group_size": ROWS // 12},
}.items():
    path = Path(sys.argv[1]) / f"{name}.parquet"
    pq.write_table(table, path, max_rows_per_page=1700, dictionary_pagesize_limit=8192, **options)
