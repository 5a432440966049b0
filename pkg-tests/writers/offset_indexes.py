"""Sound pages under false offset indexes, as SHAPE.FAULT.parquet. usage: offset_indexes.py OUT_DIR

All have the name of a writer whose indexes are believed, and 30 rows in five pages.
"""

import sys
from itertools import accumulate, pairwise
from pathlib import Path

import craft as c

ROWS, PAGE_ROWS = 30, 6
LIST = 3
FLAT = [c.node("x", c.REQUIRED, c.INT32)]
NESTED = [
    c.node("x", c.REQUIRED, children=1, converted=LIST),
    c.node("list", c.REPEATED, children=1),
    c.node("element", c.REQUIRED, c.INT32),
]


def make_page(shape, items):
    """An item is a repetition level and a value. The dictionary's entry n is n."""
    repetition, values = map(list, zip(*items, strict=True))
    encoding, body = c.PLAIN, c.ints(values)
    if "dictionary" in shape:
        encoding, body = c.RLE_DICTIONARY, b"\10" + c.packed_run(values, 8)
    levels = [c.packed_run(it, 1) for it in (repetition, [1] * len(items)) if "list" in shape]
    if "v2" not in shape:
        return c.data_page(len(items), b"".join(map(c.prefixed, levels)) + body, encoding)
    body = b"".join(levels) + body
    numbers = [len(items), 0, repetition.count(0), encoding, len(levels[1]), len(levels[0])]
    header = c.record({key: c.i32(number) for key, number in enumerate(numbers, 1)})
    return c.record({1: c.i32(3), 2: c.i32(len(body)), 3: c.i32(len(body)), 8: header})[1] + body


def shift(numbers, places, by):
    return [number + by * (place in places) for place, number in enumerate(numbers)]


def write(shape, fault):
    lengths = [2 if "list" in shape and row % PAGE_ROWS == 0 else 1 for row in range(ROWS)]
    items = [(level, row + 100 * level) for row in range(ROWS) for level in range(lengths[row])]
    cuts = [sum(lengths[:row]) for row in range(0, ROWS + 1, PAGE_ROWS)]
    cuts = shift(cuts, {"mid-row": (1, 2, 3, 4), "one-mid-row": (3,)}.get(fault, ()), 1)
    parts = [items[start:end] for start, end in pairwise(cuts)]
    pages = [make_page(shape, part) for part in parts]
    dictionary = c.dictionary_page(200, c.ints(list(range(200)))) if "dictionary" in shape else b""

    # Both lists end with the chunk's end.
    offsets = list(accumulate(map(len, pages), initial=4 + len(dictionary)))
    rows = [sum(level == 0 for level, _ in items[:cut]) for cut in cuts]
    size_error, chunk_fields = 0, {}
    match fault:
        case "late-row":
            rows = shift(rows, [2], 1)
        case "early-row":
            rows = shift(rows, [3], -2)
        case "late-rows":
            rows = shift(rows, [2, 3], 1)
        case "counts-items":
            rows = cuts
        case "falling-rows":
            rows[2], rows[3] = rows[3], rows[2]
        case "late-offset":
            offsets = shift(offsets, [2], 3)
        case "early-offset":
            offsets = shift(offsets, [0, 3], -1)
        case "sizes-without-headers":
            size_error = -17
        case "two-pages-as-one":
            del offsets[2], rows[2]
        case "no-first-page":
            offsets, rows = offsets[1:], [row - PAGE_ROWS for row in rows[1:]]
        case "no-last-page":
            del offsets[-1], rows[-1]
        case "dictionary-as-page":
            offsets, rows = [4, *offsets], [0, 1, *rows[1:]]
        case "late-rows-and-other-page-count":
            rows = shift(rows, [2, 3], 1)
            counts = c.record({1: c.i32(0), 2: c.i32(c.PLAIN), 3: c.i32(len(pages) + 1)})
            chunk_fields = {13: c.sequence([counts])}

    locations = [
        c.record({1: c.i64(start), 2: c.i32(end - start + size_error), 3: c.i64(row)})
        for (start, end), row in zip(pairwise(offsets), rows, strict=False)
    ]
    indexes = [c.record({1: c.sequence(locations)})[1]]
    if "bounds" in shape:
        lows, highs = ([c.blob(c.ints([part[at][1]])) for part in parts] for at in (0, -1))
        lists = {1: [(1, b"\2")] * len(parts), 2: lows, 3: highs, 5: [c.i64(0)] * len(parts)}
        indexes.append(c.record({k: c.sequence(v) for k, v in lists.items()} | {4: c.i32(1)})[1])
    schema = NESTED if "list" in shape else FLAT
    file = c.OneColumnFile(schema, c.INT32, ROWS, dictionary + b"".join(pages), len(items))
    file.writer, file.page_index = "parquet-mr version 1.15.0", tuple(indexes)
    file.chunk_fields = chunk_fields
    (Path(sys.argv[1]) / f"{shape}.{fault}.parquet").write_bytes(file.to_bytes())


FAULTS = ["none", "late-row", "early-row", "late-rows", "falling-rows", "late-offset"]
FAULTS += ["early-offset", "sizes-without-headers", "two-pages-as-one", "no-first-page"]
FAULTS += ["no-last-page", "late-rows-and-other-page-count"]
for shape in ("flat", "flat-dictionary", "flat-bounds", "list", "list-dictionary", "list-v2"):
    faults = FAULTS + ["dictionary-as-page"] * ("dictionary" in shape)
    for fault in faults + ["counts-items", "mid-row", "one-mid-row"] * ("list" in shape):
        write(shape, fault)
