"""Encrypted files, each beside a plain twin. keys.json has the keys. usage: encrypted.py OUT_DIR

The tables and options are seeded. pyarrow draws the nonces and the columns' keys itself.
"""

import base64
import itertools
import json
import os
import random
import sys
from pathlib import Path
from typing import Any

import duckdb
import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pyarrow.parquet.encryption as pe
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

GCM, CTR = "AES_GCM_V1", "AES_GCM_CTR_V1"
MASTER_KEY = b"0123456789012345"
out = Path(sys.argv[1])
choice = random.Random(18)
cases: dict[str, dict[str, Any]] = {}


def make_table(rows: int) -> pa.Table:
    rng = np.random.default_rng(rows)
    row = np.arange(rows)
    offsets = np.concatenate([[0], np.cumsum(rng.poisson(2, rows))]).astype("int32")
    tags = pa.array(rng.integers(0, 50, offsets[-1]), mask=rng.random(offsets[-1]) < 0.1)
    user = [pa.array(row % 90, mask=row % 7 == 0), pa.array([f"name-{i // 99}" for i in row])]
    return pa.table(
        {
            "id": row,
            "even": row * 7919 % rows * 2,
            "city": pa.array([f"city-{i % 9 * 2}" for i in row], mask=row % 11 == 0),
            # Its dictionary fills up, and the later pages are PLAIN.
            "word": [f"wörd-{i}" for i in rng.integers(0, rows, rows)],
            "late": pa.array(row / 4, mask=row < rows * 0.7),
            "tags": pa.ListArray.from_arrays(offsets, tags, mask=pa.array(row % 13 == 0)),
            "user": pa.StructArray.from_arrays(user, ["age", "name"], mask=pa.array(row % 5 == 0)),
            "open": row % 3 == 0,
        }
    )


class Kms(pe.KmsClient):  # type: ignore[misc]
    """Wraps as parquet-java's test KMS does, with one master key, and notes what it wraps."""

    def __init__(self, wrapped: dict[str, str]) -> None:
        super().__init__()
        self.wrapped = wrapped

    def wrap_key(self, key: bytes, master_key_id: str) -> str:
        self.wrapped[master_key_id] = key.hex()
        nonce = os.urandom(12)
        sealed = AESGCM(MASTER_KEY).encrypt(nonce, key, master_key_id.encode())
        return base64.b64encode(nonce + sealed).decode()


def write(name: str, table: pa.Table, scheme: dict[str, Any], **options: Any) -> None:
    """`scheme` has `algorithm`, `isSigned`, `bits`, and `columns` or else any AAD prefix."""
    common = {"encryption_algorithm": scheme["algorithm"], "plaintext_footer": scheme["isSigned"]}
    keys: dict[str, str] = {}
    if "columns" in scheme:
        config = pe.EncryptionConfiguration(
            "footer",
            column_keys={path: [path] for path in scheme["columns"]},
            double_wrapping=scheme.get("wrapsTwice", False),
            data_key_length_bits=scheme["bits"],
            **common,
        )
        factory = pe.CryptoFactory(lambda _: Kms(keys))
        properties = factory.file_encryption_properties(pe.KmsConnectionConfig(), config)
    else:
        key = MASTER_KEY if name == "uniform" else choice.randbytes(scheme["bits"] // 8)
        keys["footer"] = key.hex()
        if "aadPrefix" in scheme:
            common["aad_prefix"] = scheme["aadPrefix"].encode()
            common["store_aad_prefix"] = scheme["storesPrefix"]
        properties = pe.create_encryption_properties(key, **common)
    pq.write_table(table, out / f"{name}.parquet", encryption_properties=properties, **options)
    pq.write_table(table, out / f"{name}.plain.parquet", **options)
    cases[name] = scheme | {"footerKey": keys.pop("footer"), "columnKeys": keys, "options": options}


SECRET = ["id", "even", "city", "word", "late", "tags.list.element", "user.name"]
table = make_table(4000)
pq.write_table(table, out / "table.parquet")
factors = itertools.product([GCM, CTR], [False, True], [False, True], ["1.0", "2.0"])
for number, (algorithm, is_signed, has_column_keys, version) in enumerate(factors):
    scheme = {"algorithm": algorithm, "isSigned": is_signed, "bits": [128, 192, 256][number % 3]}
    if has_column_keys:
        scheme["columns"] = SECRET
    elif number % 3:
        scheme |= {"aadPrefix": f"tablé/{number}", "storesPrefix": number % 3 == 1}
    write(
        f"matrix-{number}",
        table,
        scheme,
        data_page_version=version,
        compression=["none", "snappy", "zstd", "gzip", "lz4"][number % 5],
        row_group_size=choice.choice([900, 1500, 4000]),
        max_rows_per_page=choice.choice([150, 400, 4000]),
        use_dictionary=choice.random() < 0.75,
        dictionary_pagesize_limit=4000,
        write_page_index=choice.random() < 0.7,
        write_page_checksum=choice.random() < 0.5,
    )

small = make_table(120)
SMALL = {"row_group_size": 60, "max_rows_per_page": 20, "write_page_index": True}
BASE = {"algorithm": GCM, "isSigned": False, "bits": 128}
write("uniform", small, BASE, compression="none", **SMALL)
write("columns", small, BASE | {"columns": SECRET}, **SMALL)
write("signed", small, BASE | {"columns": SECRET, "isSigned": True}, **SMALL)
write("ctr", small, BASE | {"algorithm": CTR}, compression="zstd", **SMALL)
write("ctr-crc", small, BASE | {"algorithm": CTR}, write_page_checksum=True, **SMALL)
write("twice", small, BASE | {"columns": SECRET, "wrapsTwice": True}, **SMALL)

# Page ordinals pass one byte, and a chunk is long enough for a walk to leave known pages.
long = pa.table({"id": np.arange(60_000), "half": np.arange(60_000) / 2})
LONG = {"max_rows_per_page": 200, "use_dictionary": False, "compression": "none"}
write("long", long, BASE, **LONG)
write("long-indexed", long, BASE, write_page_index=True, **LONG)

connection = duckdb.connect()
# Without the httpfs extension, DuckDB writes only if told to trust its own random numbers.
connection.execute("SET force_mbedtls_unsafe = 'true'")
connection.execute(f"PRAGMA add_parquet_key('key', '{MASTER_KEY.decode()}')")
connection.execute(
    f"COPY (SELECT 1 AS id) TO '{out / 'duckdb.parquet'}' (ENCRYPTION_CONFIG {{footer_key: 'key'}})"
)
(out / "keys.json").write_text(json.dumps(cases))
