"""Files that no installable writer makes. usage: crafted.py OUT_DIR

pyarrow is the oracle for each, unless a NAME.arrows lies beside it.
"""

import gzip
import struct
import sys
from pathlib import Path

import craft as c
import pyarrow as pa

out = Path(sys.argv[1])
GZIP, LZO, LZ4, ZSTD = 2, 3, 5, 6
BIT_PACKED, ALP = 4, 10
ENUM, TIME_MILLIS, TIMESTAMP_MILLIS, TIMESTAMP_MICROS, UINT_16, INT_8 = 4, 7, 9, 10, 12, 15
JSON, BSON, INTERVAL = 19, 20, 21


def write(name, physical, rows, pages, expected=None, repetition=c.REQUIRED, codec=0, **leaf):
    schema = [c.node("x", repetition, physical, **leaf)]
    file = c.OneColumnFile(schema, physical, rows, pages, codec=codec)
    (out / f"{name}.parquet").write_bytes(file.to_bytes())
    if expected is not None:
        table = pa.table({"x": expected})
        with pa.ipc.new_stream(out / f"{name}.arrows", table.schema) as writer:
            writer.write(table)


def write_converted_types():
    """Old writers give a converted type and no logical type."""
    small, large = c.ints([1, 100]), struct.pack("<2q", -1, 10**12)
    cases = {
        "enum": (c.BYTE_ARRAY, c.strings(["RED", "GRÜN"]), ENUM),
        "json": (c.BYTE_ARRAY, c.strings(["1", "{}"]), JSON),
        "bson": (c.BYTE_ARRAY, c.strings(["\5\0\0\0\0"] * 2), BSON),
        "time-millis": (c.INT32, small, TIME_MILLIS),
        "timestamp-millis": (c.INT64, large, TIMESTAMP_MILLIS),
        "timestamp-micros": (c.INT64, large, TIMESTAMP_MICROS),
        "uint16": (c.INT32, small, UINT_16),
        "int8": (c.INT32, c.ints([-128, 127]), INT_8),
    }
    for name, (physical, body, converted) in cases.items():
        write(f"converted-{name}", physical, 2, c.data_page(2, body), converted=converted)
    spans = c.data_page(2, c.ints([1, 2, 3, 4, 5, 6]))
    write("converted-interval", c.FIXED, 2, spans, converted=INTERVAL, length=12)


def write_codec_framings():
    values = [i // 3 for i in range(500)]
    body = c.ints(values)
    halves = body[:1001], body[1001:]

    def hadoop(part):
        block = pa.compress(part, "lz4_raw", asbytes=True)
        return struct.pack(">2I", len(part), len(block)) + block

    cases = {
        "gzip-members": (GZIP, b"".join(gzip.compress(half, mtime=0) for half in halves)),
        "zstd-frames": (ZSTD, b"".join(pa.compress(h, "zstd", asbytes=True) for h in halves)),
        "lz4-hadoop": (LZ4, b"".join(map(hadoop, halves))),
        "lz4-frame": (LZ4, pa.compress(body, "lz4", asbytes=True)),
        "lz4-block": (LZ4, pa.compress(body, "lz4_raw", asbytes=True)),
    }
    for name, (codec, stored) in cases.items():
        page = c.data_page(len(values), body, stored=stored)
        write(name, c.INT32, len(values), page, pa.array(values, pa.int32()), codec=codec)


def write_bit_packed_levels():
    """The format puts the first level in the highest bit; pyarrow reads it from the lowest."""
    values = [1, 2, None, 4, None, None, None, None, None, 10, 11]
    body = bytes([0b11010000, 0b01100000]) + c.ints([v for v in values if v])
    levels = c.i32(BIT_PACKED)
    header = c.record({1: c.i32(len(values)), 2: c.i32(c.PLAIN), 3: levels, 4: levels})
    page = c.record({1: c.i32(0), 2: c.i32(len(body)), 3: c.i32(len(body)), 5: header})[1] + body
    write("bit-packed-levels", c.INT32, len(values), page, pa.array(values, pa.int32()), c.OPTIONAL)


def write_alp():
    """Vectors of 32 values, the last one short, each with its own exponents and exceptions."""
    for name, physical, integer, real in (
        ("float", c.FLOAT, "i", "f"),
        ("double", c.DOUBLE, "q", "d"),
    ):
        shapes = [(32, 2, 0, 11), (32, 4, 3, 0), (32, 7, 2, 23), (32, 10, 1, 30), (5, 0, 0, 3)]
        vectors = []
        for count, exponent, factor, width in shapes:
            deltas = [(i + 1) * 2_654_435_761 % 2**width for i in range(count)]
            exceptions = {1: float("nan"), count - 1: -0.0} if width % 2 else {}
            vectors.append(
                struct.pack(f"<BBH{integer}B", exponent, factor, len(exceptions), -777, width)
                + c.pack(deltas, width)
                + struct.pack(f"<{len(exceptions)}H", *exceptions)
                + struct.pack(f"<{len(exceptions)}{real}", *exceptions.values())
            )
        rows = sum(shape[0] for shape in shapes)
        starts = [4 * len(vectors) + sum(map(len, vectors[:i])) for i in range(len(vectors))]
        body = struct.pack("<3Bi", 0, 0, 5, rows) + c.ints(starts) + b"".join(vectors)
        write(f"alp-{name}", physical, rows, c.data_page(rows, body, ALP))


def write_refused():
    write("refused-lzo", c.INT32, 1, c.data_page(1, c.ints([1])), codec=LZO)
    write("refused-codec", c.INT32, 1, c.data_page(1, c.ints([1])), codec=99)
    write("refused-encoding", c.INT32, 1, c.data_page(1, c.ints([1]), 99))
    write("refused-short-page", c.INT32, 3, c.data_page(3, c.ints([1, 2])))
    write("refused-missing-rows", c.INT32, 3, c.data_page(2, c.ints([1, 2])))
    indices = c.data_page(8, b"\2" + c.packed_run([0, 1, 2, 3, 0, 0, 0, 0], 2), c.RLE_DICTIONARY)
    write("refused-index", c.INT32, 8, c.dictionary_page(3, c.ints([7, 8, 9])) + indices)
    write("refused-utf8", c.BYTE_ARRAY, 1, c.data_page(1, c.prefixed(b"\xff")), converted=0)


write_converted_types()
write_codec_framings()
write_bit_packed_levels()
write_alp()
write_refused()
