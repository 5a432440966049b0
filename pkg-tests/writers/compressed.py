"""One table under each codec, and under several at once. usage: compressed.py OUT_DIR"""

import sys
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

out = Path(sys.argv[1])
rng = np.random.default_rng(1)
row = np.arange(30_000)
# The random column keeps the data out of the first read of the file's end.
table = pa.table({"id": row, "word": [f"word {i % 97}" for i in row], "x": rng.random(len(row))})

codecs = {name: name for name in ["snappy", "zstd", "lz4", "gzip", "brotli"]}
codecs["mixed"] = {"id": "snappy", "word": "gzip", "x": "brotli"}
for name, compression in codecs.items():
    path = out / f"{name}.parquet"
    pq.write_table(table, path, compression=compression, row_group_size=10_000)

damaged = bytearray((out / "gzip.parquet").read_bytes())
damaged[1000:1100] = bytes(100)
(out / "damaged-gzip.parquet").write_bytes(damaged)
