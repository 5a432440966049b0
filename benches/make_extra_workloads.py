#!/usr/bin/env python3
"""Write the workloads that serve one suite each, and are in no mean."""

import argparse
import uuid
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pyarrow.parquet.encryption as pe
from make_workloads import Rng, sentences, trips

Writer = Callable[[Path, Rng, int], None]

KEY = b"0123456789012345"


def one_group(codec: str, path: Path, rng: Rng, rows: int) -> None:
    table = trips(rng, rows)
    pq.write_table(table, path, row_group_size=rows, compression=codec, write_page_index=True)


def encrypted(algorithm: str, path: Path, rng: Rng, rows: int) -> None:
    """As trips-pyarrow-snappy is written."""
    properties = pe.create_encryption_properties(KEY, encryption_algorithm=algorithm)
    options = {"row_group_size": 250_000, "write_page_index": True}
    pq.write_table(trips(rng, rows), path, encryption_properties=properties, **options)


def fares(times: int, path: Path, rng: Rng, rows: int) -> None:
    """Three columns of trips, so that ten times the rows can still be sorted in memory."""
    parts = [trips(rng, rows).select(["id", "zone", "fare"]) for _ in range(times)]
    pq.write_table(pa.concat_tables(parts), path, row_group_size=250_000)


def pages(draw: Callable[[Rng, int], Any], **options: int) -> Writer:
    """One column of plain values in Snappy pages."""

    def write(path: Path, rng: Rng, rows: int) -> None:
        table = pa.table({"value": draw(rng, rows)})
        # A v2 page would be left uncompressed where Snappy gains little.
        pq.write_table(
            table,
            path,
            compression="snappy",
            use_dictionary=False,
            data_page_version="1.0",
            **options,
        )

    return write


def uuids(rng: Rng, rows: int) -> list[str]:
    return [str(uuid.UUID(bytes=rng.bytes(16))) for _ in range(rows // 5)]


def polygons(has_covering: bool, path: Path, rng: Rng, rows: int) -> None:
    """Buildings of 4 to 12 corners in one square degree, along a Hilbert curve."""
    import geopandas
    import shapely

    corners = rng.integers(4, 13, rows)
    owners = np.repeat(np.arange(rows), corners)
    steps = np.arange(len(owners)) - np.repeat(corners.cumsum() - corners, corners)
    turns = np.exp(2j * np.pi * steps / corners[owners]) * rng.uniform(1e-4, 2e-4, len(owners))
    vertices = rng.random((rows, 2))[owners] + np.column_stack([turns.real, turns.imag])
    # OpenStreetMap and Overture have seven decimals.
    rings = shapely.linearrings(np.round(vertices + np.array([13, 52]), 7), indices=owners)
    frame = geopandas.GeoDataFrame(geometry=shapely.polygons(rings), crs="OGC:CRS84")
    frame = frame.iloc[frame.hilbert_distance().argsort()].reset_index(drop=True)
    if has_covering:
        layout = {"row_group_size": 100_000, "max_rows_per_page": 2000, "write_page_index": True}
        frame.to_parquet(path, schema_version="1.1.0", write_covering_bbox=True, **layout)
    else:
        import geoarrow.pyarrow as ga

        geometry = ga.wkb().with_crs("OGC:CRS84").wrap_array(pa.array(frame.geometry.to_wkb()))
        pq.write_table(pa.table({"geometry": geometry}), path, 10_000, store_schema=False)


WRITERS: dict[str, Writer] = {
    "one-group-snappy": partial(one_group, "snappy"),
    "one-group-zstd": partial(one_group, "zstd"),
    "encrypted-gcm": partial(encrypted, "AES_GCM_V1"),
    "encrypted-ctr": partial(encrypted, "AES_GCM_CTR_V1"),
    "fares": partial(fares, 1),
    "fares-tenfold": partial(fares, 10),
    "fares-part": lambda path, rng, _: fares(1, path, rng, 2000),
    "polygons-covering": partial(polygons, True),
    "polygons-statistics": partial(polygons, False),
    "pages-doubles": pages(lambda rng, rows: np.round(rng.lognormal(2, 1, rows), 2)),
    "pages-ids": pages(lambda _, rows: np.arange(rows)),
    "pages-timestamps": pages(
        lambda rng, rows: 17 * 10**14 + rng.integers(0, 10**6, rows).cumsum()
    ),
    "pages-sorted-int32": pages(lambda rng, rows: np.sort(rng.integers(0, rows, rows, "int32"))),
    "pages-runs": pages(lambda rng, rows: np.sort(rng.integers(0, rows // 50, rows))),
    "pages-random": pages(lambda rng, rows: rng.random(rows)),
    "pages-uuids": pages(uuids),
    "pages-small-text": pages(
        lambda rng, rows: sentences(rng, rows // 20, 16)(), data_page_size=1000, write_batch_size=1
    ),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("--scale", type=float, default=1.0)
    parser.add_argument("--only", nargs="+", choices=WRITERS, default=list(WRITERS))
    args = parser.parse_args()

    args.out.mkdir(parents=True, exist_ok=True)
    for name in args.only:
        # An interrupted run must not leave half a file under the final name.
        draft = args.out / f"{name}.draft"
        WRITERS[name](draft, np.random.default_rng(1), int(1_000_000 * args.scale))
        draft.replace(args.out / f"{name}.parquet")


if __name__ == "__main__":
    main()
