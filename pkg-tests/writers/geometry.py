"""Geometry in each way that a file can hold it. usage: geometry.py OUT_DIR"""

import base64
import json
import sys
from pathlib import Path

import duckdb
import geoarrow.pyarrow as ga
import geopandas
import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pyarrow.parquet.encryption as pe
import pyproj
import shapely

OUT = Path(sys.argv[1])
ROWS = 2000
LAYOUT = {"row_group_size": 250, "max_rows_per_page": 25, "write_page_index": True}
KINDS = ["Point", "LineString", "Polygon", "MultiPoint", "MultiLineString", "MultiPolygon"]
SIDES = ["xmin", "ymin", "xmax", "ymax"]
rng = np.random.default_rng(17)


def shape(kind, centre, has_z=False):
    def place(points):
        points = centre + points
        return np.column_stack([points, rng.uniform(0, 9, len(points))]) if has_z else points

    def part(kind):
        return shape(kind, centre + rng.uniform(-1, 1, 2), has_z)

    if kind == "Point":
        return shapely.Point(place(np.zeros((1, 2)))[0])
    if kind == "LineString":
        return shapely.LineString(place(rng.uniform(-1, 1, (rng.integers(2, 6), 2))))
    if kind == "Polygon":
        angles = np.linspace(0, 2 * np.pi, rng.integers(4, 8), endpoint=False)
        ring = np.column_stack([np.cos(angles), np.sin(angles)])
        return shapely.Polygon(place(ring), [place(ring / 4)] * rng.integers(2))
    if kind == "GeometryCollection":
        inner = shapely.GeometryCollection([part("MultiPoint"), shapely.Point()])
        return shapely.GeometryCollection([part("Polygon"), inner, part("LineString")])
    return getattr(shapely, kind)([part(kind[5:]) for _ in range(rng.integers(1, 4))])


def shapes(kinds, z_share=0.0):
    """In bands from south to north, each from west to east. Some are null and some empty."""
    centres = rng.uniform([-177, -80], [177, 80], (ROWS, 2))
    centres = centres[np.lexsort([centres[:, 0], centres[:, 1] // 40])]
    found = []
    for centre in centres:
        kind, luck = rng.choice(kinds), rng.random()
        if luck < 0.03:
            found.append(None if luck < 0.02 else getattr(shapely, kind)())
        else:
            found.append(shape(kind, centre, rng.random() < z_share))
    return found


def with_geopandas(name, geometries, crs="OGC:CRS84", **options):
    frame = geopandas.GeoDataFrame({"id": np.arange(ROWS)}, geometry=geometries, crs=crs)
    frame.to_parquet(OUT / f"{name}.parquet", **{"use_dictionary": False, **LAYOUT, **options})


def with_pyarrow(name, columns, described=None, **options):
    """`described` is what the key `geo` says of the column `geometry`, or the whole key as text."""
    table = pa.table({"id": np.arange(len(columns["geometry"])), **columns})
    options = {"use_dictionary": False, "store_schema": False, **LAYOUT, **options}
    size = options.pop("row_group_size")
    with pq.ParquetWriter(OUT / f"{name}.parquet", table.schema, **options) as writer:
        writer.write_table(table, size)
        if isinstance(described, dict):
            columns = {"geometry": {"encoding": "WKB", "geometry_types": [], **described}}
            geo = {"version": "1.1.0", "primary_column": "geometry", "columns": columns}
            described = json.dumps(geo)
        if described:
            writer.add_key_value_metadata({"geo": described})


def wkb(geometries, **options):
    return pa.array(shapely.to_wkb(geometries, **{"flavor": "iso", **options}), pa.binary())


def logical(geometries, edges=ga.EdgeType.PLANAR):
    return ga.wkb().with_crs("OGC:CRS84").with_edge_type(edges).wrap_array(wkb(geometries))


def covered(name, geometries, bounds, kind=np.float64, **described):
    mask = pa.array([it is None for it in geometries])
    box = pa.StructArray.from_arrays(list(bounds.T.astype(kind)), SIDES, mask=mask)
    covering = {"bbox": {side: ["box", side] for side in SIDES}}
    with_pyarrow(
        name, {"geometry": wkb(geometries), "box": box}, {"covering": covering, **described}
    )


def native(geometries):
    return pa.array(geopandas.GeoSeries(geometries).to_arrow("geoarrow", interleaved=False)).storage


def write_layouts():
    mixed = shapes([*KINDS, "GeometryCollection"], z_share=0.3)
    with_geopandas("mixed-1.0", mixed, schema_version="1.0.0")
    with_geopandas("mixed-covering", mixed, schema_version="1.1.0", write_covering_bbox=True)
    covered("mixed-float-covering", mixed, shapely.bounds(mixed), np.float32)
    with_pyarrow("mixed-statistics", {"geometry": logical(mixed)})
    with_pyarrow("mixed-big-endian", {"geometry": wkb(mixed, byte_order=0, flavor="extended")}, {})
    repeated = [mixed[row // 8 * 8] for row in range(ROWS)]
    with_geopandas(
        "mixed-dictionary", repeated, use_dictionary=True, dictionary_pagesize_limit=2000
    )

    for kind in KINDS:
        geometries = shapes([kind])
        with_geopandas(f"wkb-{kind.lower()}", geometries, schema_version="1.1.0")
        with_geopandas(f"native-{kind.lower()}", geometries, geometry_encoding="geoarrow")
    for kind in KINDS[3:]:
        with_pyarrow(
            f"promoted-{kind.lower()}", {"geometry": logical(shapes([kind, kind[5:]], 0.5))}
        )
    with_geopandas("native-z", shapes(["LineString"], 1), geometry_encoding="geoarrow")
    polygons = shapes(["Polygon"])
    with_geopandas("projected", polygons, crs="EPSG:3857", schema_version="1.1.0")
    with_pyarrow("native-untagged", {"geometry": native(polygons)}, {"encoding": "polygon"})
    with_pyarrow("undeclared", {"geometry": wkb(polygons, byte_order=0)}, {"crs": None})
    with_pyarrow("undeclared-z", {"geometry": wkb(shapes(["Point"], 0.5))}, {})
    with_geopandas("repeated", [polygons[row // 8] for row in range(ROWS)], use_dictionary=True)

    stops = pa.ListArray.from_arrays(np.arange(0, ROWS + 1, 4), logical(polygons))
    mask = pa.array(np.arange(len(stops)) % 7 == 0)
    site = pa.StructArray.from_arrays([logical(polygons[::4])], ["shape"], mask=mask)
    keys = pa.array(["a", "b", "c", "d"] * len(stops))
    with_pyarrow("map", {"geometry": pa.MapArray.from_arrays(stops.offsets, keys, stops.values)})
    with_pyarrow("nested", {"geometry": logical(polygons[::4]), "stops": stops, "site": site})


def write_antimeridian():
    """Islands on both sides, with boxes that go the short way round."""
    points = [shapely.Point((x + 180) % 360 - 180, x - 180) for x in np.linspace(170, 190, 500)]
    box = [170, -10, -170, 10]
    with_pyarrow(
        "wrap-points", {"geometry": wkb(points)}, {"bbox": box, "geometry_types": ["Point"]}
    )
    pairs = [shapely.MultiPoint([(west, 0), (-171, 1)]) for west in np.linspace(171, 179, 500)]
    bounds = shapely.bounds(pairs)[:, [2, 1, 0, 3]]
    covered("wrap-multipoints", pairs, bounds, bbox=box, geometry_types=["MultiPoint"])
    # GeoParquet's own example has this bound, cut short.
    rounded = {"bbox": [0, 0, 1, 83.6451]}
    with_pyarrow("rounded-box", {"geometry": wkb([shapely.Point(1, 83.64513)])}, rounded)


def write_geography():
    starts = rng.uniform([-180, -75], [180, 75], (300, 2))
    starts = starts[np.lexsort([starts[:, 0], starts[:, 1] // 50])]
    ends = starts + rng.uniform([-70, -9], [70, 9], starts.shape)
    ends[:, 0] = (ends[:, 0] + 180) % 360 - 180
    lines = shapely.linestrings(np.stack([starts, ends], axis=1))
    # The boxes are those of the vertices, as GeoPandas would write them.
    described = {"edges": "spherical", "bbox": list(shapely.total_bounds(lines))}
    covered("sphere-covering", lines, shapely.bounds(lines), **described)
    with_pyarrow(
        "sphere-native", {"geometry": native(lines)}, {**described, "encoding": "linestring"}
    )
    with_pyarrow("ellipsoid", {"geometry": wkb(lines)}, {**described, "edges": "karney"})
    kind = ga.wkb().with_crs(pyproj.CRS("EPSG:4269")).with_edge_type(ga.EdgeType.SPHERICAL)
    with_pyarrow("geography-projjson", {"geometry": kind.wrap_array(wkb(lines[:1]))})


def write_damaged_keys():
    geometries = shapes(["Polygon"])[:300]
    columns = {"geometry": wkb(geometries)}
    odd = {"toString": 1}
    for name, described in {
        "text": '{"version": "1.1.0", "columns": {"geometry": {"enc',
        "null": '{"columns": null}',
        "box": {"bbox": ["0", 0, 1, 1], "geometry_types": "Polygon"},
        "upside-down": {"bbox": [0, 1, 1, 0], "geometry_types": ["Polygon", "Blob"]},
        "covering": {"covering": {"bbox": {side: ["id"] for side in SIDES}}},
        "paths": {"covering": {"bbox": {side: [odd] for side in SIDES}}, "crs": 5, "edges": odd},
        "box-length": {"bbox": [0, 0, 0, 0, 0, 1, 1, 1, 1, 1]},
        "deep": '{"columns": {"geometry": {"encoding": "WKB", "crs": %s}}}'
        % ("[" * 99999 + "]" * 99999),
    }.items():
        with_pyarrow(f"damaged-{name}", columns, described)

    bounds = shapely.bounds(geometries).T
    columns["box"] = pa.StructArray.from_arrays(list(bounds), SIDES)
    columns["fare"] = pa.array(np.full(len(geometries), 500.0))
    paths = {side: ["box", side] for side in SIDES}
    for name, wrong in {
        "swapped": {"xmin": paths["ymin"], "ymin": paths["xmin"], "xmax": paths["ymax"]},
        "other-column": {"ymin": ["fare"]},
    }.items():
        with_pyarrow(f"damaged-covering-{name}", columns, {"covering": {"bbox": paths | wrong}})


def write_groups_without_box():
    points = [shapely.Point()] * 250 + [shapely.Point(1, 2), shapely.Point(3, 4)]
    with_pyarrow("group-of-empties", {"geometry": logical(points)})
    duckdb.sql(
        f"""COPY (
            SELECT CASE WHEN i >= 2048 THEN format('POINT ({{}} 1)', i)::GEOMETRY END AS geometry
            FROM range(2050) AS rows(i)
        ) TO '{OUT / "group-of-nulls.parquet"}' (GEOPARQUET_VERSION 'NONE', ROW_GROUP_SIZE 2048)"""
    )


class OpenKms(pe.KmsClient):
    """Leaves each key readable in its metadata."""

    def wrap_key(self, key, master_key_id):
        return base64.b64encode(key).decode()


def write_encrypted():
    """The geometry and its covering each have their own key."""
    points = shapely.points(np.arange(500), 0, 7)
    box = pa.StructArray.from_arrays(list(shapely.bounds(points).T), SIDES)
    keys = {"geometry": ["geometry"], "box": [f"box.{side}" for side in SIDES]}
    config = pe.EncryptionConfiguration("footer", column_keys=keys, double_wrapping=False)
    factory = pe.CryptoFactory(lambda _: OpenKms())
    with_pyarrow(
        "encrypted",
        {"geometry": logical(points), "box": box},
        {"covering": {"bbox": {side: ["box", side] for side in SIDES}}},
        encryption_properties=factory.file_encryption_properties(pe.KmsConnectionConfig(), config),
    )


def write_buildings():
    """Squares on a grid over New York, along a Hilbert curve."""
    x, y = np.mgrid[-74.1:-73.9:0.001, 40.6:40.8:0.001].reshape(2, -1)
    frame = geopandas.GeoDataFrame(geometry=shapely.box(x, y, x + 5e-4, y + 5e-4), crs="OGC:CRS84")
    frame = frame.iloc[frame.hilbert_distance().argsort()].reset_index(drop=True)
    layout = {"row_group_size": 10_000, "max_rows_per_page": 250, "write_page_index": True}
    options = {"write_covering_bbox": True, "compression": "none", "use_dictionary": False}
    frame.to_parquet(OUT / "buildings.parquet", schema_version="1.1.0", **layout, **options)


write_buildings()
write_layouts()
write_antimeridian()
write_geography()
write_damaged_keys()
write_groups_without_box()
write_encrypted()
