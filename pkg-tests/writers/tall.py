"""Writes a file as one row group, once and ten times over. usage: tall.py OUT_DIR SOURCE"""

import sys
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

table = pq.read_table(sys.argv[2])
for name, copies in {"once": 1, "tenfold": 10}.items():
    tall = pa.concat_tables([table] * copies)
    pq.write_table(tall, Path(sys.argv[1]) / f"{name}.parquet", row_group_size=len(tall))
