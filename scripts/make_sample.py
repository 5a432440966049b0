"""Writes samples/veneers.parquet: the made-up stock book of a veneer workshop."""

import random
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

OUTPUT = Path(__file__).parent.parent / "samples" / "veneers.parquet"
ROWS = 2_000
FIRST_DAY = datetime(2024, 1, 8, 9, tzinfo=UTC)
SHEET_PRICES = {
    "ash": 4.0,
    "cherry": 6.5,
    "ebony": 31.0,
    "holly": 14.0,
    "ipê": 12.5,
    "maple": 5.0,
    "oak": 4.5,
    "padauk": 11.0,
    "pear": 9.0,
    "walnut": 8.0,
}
FIGURES = ["burl", "curly", "quilted", "ribbon", None, None]
SCHEMA = pa.schema(
    [
        pa.field("lot", pa.int32(), nullable=False),
        pa.field("wood", pa.string(), nullable=False),
        pa.field("figure", pa.string()),
        pa.field("sheets", pa.int64(), nullable=False),
        pa.field("price", pa.float64(), nullable=False),
        pa.field("dyed", pa.bool_(), nullable=False),
        pa.field("cut_on", pa.date32(), nullable=False),
        pa.field("sold_at", pa.timestamp("ms", "UTC")),
    ]
)


def make_lot(index: int, rng: random.Random) -> dict[str, object]:
    wood = rng.choice(list(SHEET_PRICES))
    figure = rng.choice(FIGURES)
    sheets = rng.randint(4, 48)
    cut = FIRST_DAY + timedelta(days=index // 3)
    sold = cut + timedelta(days=rng.randint(3, 60), minutes=rng.randrange(8 * 60))
    return {
        "lot": 1001 + index,
        "wood": wood,
        "figure": figure,
        "sheets": sheets,
        "price": sheets * SHEET_PRICES[wood] * (1.5 if figure else 1),
        "dyed": rng.random() < 0.2,
        "cut_on": cut.date(),
        "sold_at": sold if rng.random() < 0.75 else None,
    }


def main() -> None:
    rng = random.Random(1)
    table = pa.Table.from_pylist([make_lot(index, rng) for index in range(ROWS)], SCHEMA)
    pq.write_table(table, OUTPUT, compression="snappy")


if __name__ == "__main__":
    main()
