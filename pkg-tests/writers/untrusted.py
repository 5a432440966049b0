"""Files whose statistics would lose rows if they were believed. usage: untrusted.py OUT_DIR

trusted-* are their twins, which differ only in what makes the statistics believable.
"""

import struct
import sys
from pathlib import Path

import craft as c

out = Path(sys.argv[1])
UTF8, DECIMAL, UINT_32, INT_8 = 0, 5, 13, 15
CURRENT = "parquet-mr version 1.15.0"


def bounds(low, high, deprecated=False):
    return {2 if deprecated else 6: c.blob(low), 1 if deprecated else 5: c.blob(high)}


def int_bounds(low, high, deprecated=False):
    return bounds(c.ints([low]), c.ints([high]), deprecated)


def save(name, file):
    (out / f"{name}.parquet").write_bytes(file.to_bytes())


def write(name, physical, body, statistics, writer=CURRENT, order=1, levels=None, **leaf):
    """Two values, and a null for each 0 in `levels`."""
    rows = len(levels or [1, 1])
    page = c.data_page(rows, (c.prefixed(c.packed_run(levels, 1)) if levels else b"") + body)
    schema = [c.node("x", c.OPTIONAL if levels else c.REQUIRED, physical, **leaf)]
    file = c.OneColumnFile(schema, physical, rows, page, writer=writer, ordered=order is not None)
    file.chunk_fields = {12: c.record(statistics)}
    file.order = order or 1
    save(name, file)


def write_bounds():
    ints, texts, wrong = c.ints([1, 5]), c.strings(["a", "é"]), int_bounds(2, 4)
    write("trusted-ints", c.INT32, ints, int_bounds(1, 5))
    write("trusted-without-orders", c.INT32, ints, int_bounds(1, 5), order=None)
    write("trusted-deprecated", c.INT32, ints, int_bounds(1, 5, deprecated=True))
    write("trusted-old-ints", c.INT32, ints, int_bounds(1, 5), "parquet-mr version 1.7.0")
    write("trusted-max-alone", c.INT32, ints, {5: c.blob(c.ints([5]))})
    write("unknown-order", c.INT32, ints, wrong, order=9)
    write("float-order-on-ints", c.INT32, ints, wrong, order=2)
    write("min-above-max", c.INT32, ints, int_bounds(5, 1))
    write("wrong-length", c.INT32, ints, bounds(c.ints([2, 0]), c.ints([4, 0])))
    write("beyond-int8", c.INT32, ints, int_bounds(2, 255), converted=INT_8)
    write("hyparquet-decimal", c.INT32, ints, wrong, "hyparquet", converted=DECIMAL, decimal=(5, 2))

    # In signed order the larger value comes first, so one bound alone looks sound.
    unsigned, top = c.ints([1, -1]), c.blob(c.ints([1]))
    write("deprecated-unsigned", c.INT32, unsigned, {1: top}, converted=UINT_32)
    write("deprecated-text", c.BYTE_ARRAY, texts, {1: c.blob("a")}, converted=UTF8)
    for writer in ("parquet-mr version 1.9.0", "parquet-cpp version 1.2.0"):
        name = writer.split()[0]
        write(f"signed-unsigned-{name}", c.INT32, unsigned, {5: top}, writer, converted=UINT_32)
        write(f"signed-text-{name}", c.BYTE_ARRAY, texts, {5: c.blob("a")}, writer, converted=UTF8)
    for name, writer in {"old": "parquet-mr version 1.7.0", "unversioned": "parquet-mr"}.items():
        write(f"garbled-{name}", c.BYTE_ARRAY, texts, bounds("b", "b"), writer, converted=UTF8)

    early, late = struct.pack("<qi", 9000, 2440588), struct.pack("<qi", 1000, 2440589)
    write("int96", c.INT96, early + late, bounds(late, late))
    spans = c.ints([1, 0, 0, 5, 0, 0])
    write("interval", c.FIXED, spans, bounds(spans[:12], spans[:12]), converted=21, length=12)

    def double(*values):
        return struct.pack(f"<{len(values)}d", *values)

    nan = float("nan")
    write("nan-bound", c.DOUBLE, double(1, 5), bounds(double(nan), double(nan)))
    write("nan-uncounted", c.DOUBLE, double(1, nan), bounds(double(1), double(1)))
    write("zero-bounds", c.DOUBLE, double(-0.0, 0.0), bounds(double(0.0), double(-0.0)))


def write_null_counts():
    writers = ["parquet-mr version 1.9.0", "parquet-cpp version 1.5.1", "hyparquet", "unheard-of"]
    writers += ["parquet-cpp-arrow version 5.0.0", "fastparquet-python version 1.0.0"]
    shape = {"physical": c.INT32, "body": c.ints([1, 5]), "levels": [1, 0, 1]}
    for writer in writers:
        statistics = int_bounds(1, 5) | {3: c.i64(0)}
        write(f"uncounted-nulls-{writer.split()[0]}", statistics=statistics, writer=writer, **shape)
    write("absent-null-count", statistics=int_bounds(1, 5), **shape)


def write_column_index(name, repetition, null_pages, null_counts, mins=(1, 7)):
    """The pages hold 1, 5 and 7, 9."""
    levels = c.prefixed(c.packed_run([1, 1], 1)) if repetition == c.OPTIONAL else b""
    pages = [c.data_page(2, levels + c.ints(values)) for values in ([1, 5], [7, 9])]
    size = len(pages[0])
    places = [c.record({1: c.i64(4 + i * size), 2: c.i32(size), 3: c.i64(2 * i)}) for i in (0, 1)]
    index = {
        1: c.sequence([(1, b"\1" if flag else b"\2") for flag in null_pages]),
        2: c.sequence([c.blob(c.ints([value])) for value in mins]),
        3: c.sequence([c.blob(c.ints([value])) for value in (5, 9)]),
        4: c.i32(0),
        5: null_counts and c.sequence([c.i64(count) for count in null_counts]),
    }
    schema = [c.node("x", repetition, c.INT32)]
    file = c.OneColumnFile(schema, c.INT32, 4, b"".join(pages), writer=CURRENT)
    file.page_index = c.record({1: c.sequence(places)})[1], c.record(index)[1]
    save(name, file)


def write_dictionary_cases():
    """The dictionary lacks the value of the PLAIN page, and nothing says that there is one."""
    dictionary = c.dictionary_page(1, c.ints([1]))
    pages = dictionary + c.data_page(1, b"\0\2", c.RLE_DICTIONARY) + c.data_page(1, c.ints([5]))
    file = c.OneColumnFile([c.node("x", c.REQUIRED, c.INT32)], c.INT32, 2, pages, writer=CURRENT)
    file.chunk_fields = {2: c.sequence([c.i32(c.RLE_DICTIONARY)]), 11: c.i64(4)}
    file.chunk_fields[9] = c.i64(4 + len(dictionary))
    save("fallback-without-encoding-stats", file)


write_bounds()
write_null_counts()
write_dictionary_cases()
write_column_index("trusted-index", c.OPTIONAL, [False, False], [0, 0])
write_column_index("index-negative-count", c.OPTIONAL, [False, False], [-1, -1], mins=(2, 8))
write_column_index("index-null-page-required", c.REQUIRED, [True, False], None)
write_column_index("index-null-page-uncounted", c.OPTIONAL, [True, False], [0, 0])
write_column_index("index-unequal-lists", c.OPTIONAL, [False, False], [0, 0], mins=(2, 8, 9))
