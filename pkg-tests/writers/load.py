"""Files that take much wasm memory to open or to read. usage: load.py OUT_DIR"""

import sys
from pathlib import Path

import fastparquet
import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

out = Path(sys.argv[1])

table = pa.table({name: np.arange(1000) for name in "abcd"})
pq.write_table(table, out / "many-groups.parquet", row_group_size=1)

# fastparquet writes each column chunk as one page, here of 8 MB once decompressed.
frame = pd.DataFrame({name: np.ones(1_000_000) for name in "abcdefghijkl"})
fastparquet.write(str(out / "large-pages.parquet"), frame, compression="ZSTD")
