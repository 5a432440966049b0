"""Invalid UTF-8, very wide decimals and large dictionaries. usage: odd_values.py OUT_DIR"""

import json
import random
import sys
from pathlib import Path

import craft as c
import pyarrow as pa
import pyarrow.parquet as pq

out = Path(sys.argv[1])
UTF8, DECIMAL = 0, 5


def write_strings():
    """The same table with invalid bytes, and with those replaced by Python's decoder."""
    rng = random.Random(1)
    pieces = [b"a", b"\xff", b"\xfe", b"\x80", b"\xc0\xaf", b"\xed\xa0\x80", b"\xf4\x90\x80\x80"]
    pieces += [text.encode()[:end] for text in "é€😀\ufeff" for end in (1, 2, 3, 4)]
    # The first batches are valid, and the next two values are valid only when joined.
    raw = [b"valid"] * 20 + [b"\xe2\x82", b"\xac", b"", None]
    raw += [b"".join(rng.choices(pieces, k=rng.randint(1, 4))) for _ in range(300)]
    repaired = [value and value.decode(errors="replace").encode() for value in raw]

    def table(values, unannotated):
        text = pa.array(values, pa.binary()).view(pa.string())
        quoted = [None if value is None else b'"%b"' % value for value in values]
        documents = pa.array(quoted, pa.binary()).view(pa.string())
        return pa.table(
            {
                "text": text,
                "list": pa.ListArray.from_arrays(range(len(values) + 1), text),
                "struct": pa.StructArray.from_arrays([text], ["inner"]),
                "json": pa.ExtensionArray.from_storage(pa.json_(), documents),
                "bytes": text.view(unannotated),
            }
        )

    for name, has_dictionary in (("plain", False), ("dictionary", True)):
        path = out / f"invalid-{name}.parquet"
        pq.write_table(
            table(raw, pa.binary()), path, use_dictionary=has_dictionary, row_group_size=200
        )
    pq.write_table(table(repaired, pa.string()), out / "repaired.parquet")

    schema = [c.node("x", c.REQUIRED, c.FIXED, converted=UTF8, length=2)]
    file = c.OneColumnFile(schema, c.FIXED, 4, c.data_page(4, b"oka\xffa\xfe\xc3\xa9"))
    (out / "invalid-fixed.parquet").write_bytes(file.to_bytes())


def write_decimals():
    """Each file has its exact texts beside it."""
    fitting = [0, 75, -325, 10**76, -(10**76) - 1, 2**255 - 3]
    wide = [*fitting, 2**256 - 1, -(2**255) - 1, 10**77 + 1, -(2**256), 2**288]
    cases = {
        "77": (77, 38, 32, fitting),
        "100-fitting": (100, 90, 42, fitting),
        "100": (100, 2, 42, wide),
        "1000": (1000, 255, None, [*wide, 1, 10**1000 - 1, 1 - 10**1000, 17 * 10**562]),
        "no-bytes": (10, 2, None, [125, 0, -125, 0]),
    }
    for name, (precision, scale, length, values) in cases.items():
        if length:
            physical = c.FIXED
            body = b"".join(value.to_bytes(length, signed=True) for value in values)
        else:
            physical = c.BYTE_ARRAY
            sizes = [value and value.bit_length() // 8 + 1 for value in values]
            stored = (v.to_bytes(size, signed=True) for v, size in zip(values, sizes, strict=True))
            body = b"".join(map(c.prefixed, stored))
        leaf = {"converted": DECIMAL, "length": length, "decimal": (precision, scale)}
        schema = [c.node("x", c.REQUIRED, physical, **leaf)]
        file = c.OneColumnFile(schema, physical, len(values), c.data_page(len(values), body))
        if length:
            low, high = (c.blob(pick(values).to_bytes(length, signed=True)) for pick in (min, max))
            file.chunk_fields[12] = c.record({3: c.i64(0), 5: high, 6: low})
            file.writer = "parquet-mr version 1.15.0"
        (out / f"decimal-{name}.parquet").write_bytes(file.to_bytes())
        digits = [f"{value:+0{scale + 2}d}".lstrip("+") for value in values]
        texts = [f"{text[:-scale]}.{text[-scale:]}" for text in digits]
        (out / f"decimal-{name}.json").write_text(json.dumps(texts))


def write_dictionaries():
    """The rows use the categories from last to first, and never the very first."""
    rows = range(3000)
    categories = pa.array([f"level-{index}" for index in range(31)])
    levels = pa.array([30 - row // 100 for row in rows], pa.int32())
    words = [None if row % 7 == 0 else f"word-{row % 1100}" for row in rows]
    table = pa.table(
        {
            "id": rows,
            "word": words,
            "words": [[word, "always"] for word in words],
            "category": pa.DictionaryArray.from_arrays(levels, categories),
            "ordered": pa.DictionaryArray.from_arrays(levels, categories, ordered=True),
        }
    )
    pq.write_table(table, out / "words.parquet", row_group_size=1000)
    small = {"dictionary_pagesize_limit": 2000, "write_batch_size": 50, "data_page_size": 200}
    pq.write_table(table, out / "words-fallback.parquet", row_group_size=1000, **small)


write_strings()
write_decimals()
write_dictionaries()
