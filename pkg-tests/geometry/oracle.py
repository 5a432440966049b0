"""What Shapely, pyproj and geoarrow-pyarrow make of a file. It answers as ../oracle/serve.py."""

import functools
import itertools
import json
import sys
import traceback

import geoarrow.pyarrow as ga
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
import pyproj
import shapely

# Shapely warns of each NaN coordinate.
np.seterr(invalid="ignore")


def to_shapely(array):
    array = array.combine_chunks() if isinstance(array, pa.ChunkedArray) else array
    if isinstance(array, pa.ExtensionArray):
        array = ga.as_wkb(array).storage
    return shapely.from_wkb(array.to_numpy(zero_copy_only=False), on_invalid="fix")


def descend(array, path):
    """A step is a field's name, or "[]" for the elements of all lists."""
    for step in path:
        array = array.flatten() if step == "[]" else pc.struct_field(array, step)
    return array


@functools.cache
def read(path, column):
    name, *steps = column.split(".")
    # geoarrow-pyarrow refuses a CRS that is an SRID.
    file = pq.ParquetFile(path, arrow_extensions_enabled=False)
    array = descend(file.read([name])[name].combine_chunks(), steps)
    if pa.types.is_list(array.type):
        encoding = json.loads(file.metadata.metadata[b"geo"])["columns"][name]["encoding"]
        kind = getattr(ga, encoding)()
        array = kind.wrap_array(array.cast(kind.storage_type))
    return to_shapely(array)


def split(box):
    west, south, east, north = box
    return [box] if west <= east else [[west, south, 1e9, north], [-1e9, south, east, north]]


def meeting(path, column, boxes):
    """The rows that are null, and for each of `boxes` the rows that meet it."""
    geometries = read(path, column)
    tree = shapely.STRtree(geometries)
    found = [
        {int(row) for part in split(box) for row in tree.query(shapely.box(*part))} for box in boxes
    ]
    return {
        "count": len(geometries),
        "nulls": np.flatnonzero(shapely.is_missing(geometries)).tolist(),
        "rows": [sorted(rows) for rows in found],
    }


def bounds(path, column):
    return [it for it in shapely.bounds(read(path, column)).tolist() if not np.isnan(it).any()]


def trace(geometry, geod):
    """The box of many points along the geodesics. Its east can lie beyond 180°."""
    vertices = shapely.get_coordinates(getattr(geometry, "exterior", geometry))
    points = [vertices[0]]
    for start, end in itertools.pairwise(vertices):
        points += [*geod.npts(*start, *end, 200), end]
    x, y = np.array(points).T
    x = np.unwrap(x, period=360)
    if geometry.geom_type == "Polygon" and abs(x[-1] - x[0]) > 180:
        return [-180, y.min(), 180, 90] if y.mean() > 0 else [-180, -90, 180, y.max()]
    return [x.min(), y.min(), x.max(), y.max()]


def meeting_on_globe(path, column, boxes, ellipsoid, margin):
    """For each box, the rows that meet it, and those that come within `margin` degrees of it."""
    geod = pyproj.Geod(ellps=ellipsoid)
    west, south, east, north = np.array([trace(it, geod) for it in read(path, column)]).T

    def rows(box, margin):
        width = (box[2] - box[0]) % 360 if box[0] > box[2] else box[2] - box[0]
        starts = box[0] + np.array([[-720], [-360], [0], [360]])
        in_x = ((west <= starts + width + margin) & (east >= starts - margin)).any(axis=0)
        return np.flatnonzero(
            in_x & (south <= box[3] + margin) & (north >= box[1] - margin)
        ).tolist()

    return [{"sure": rows(box, -1e-9), "near": rows(box, margin)} for box in boxes]


def numbers(geometry, as_multi):
    """Its type, and the x, y, z and m of each of its parts and rings. What it lacks is NaN."""
    if geometry is None:
        return None
    kind = geometry.geom_type
    parts = list(shapely.get_parts(geometry)) if not geometry.is_empty else []
    rings = [shapely.get_rings(it) if it.geom_type == "Polygon" else [it] for it in parts]
    listed = [
        [repr(shapely.get_coordinates(it, include_z=True, include_m=True).tolist()) for it in part]
        for part in rings
    ]
    return ("Multi" + kind.removeprefix("Multi") if as_multi else kind, listed)


def compare(path, column, body, rows=None):
    """Reads our GeoArrow back. Gives its type, and the first row that is not the file's."""
    table = pa.ipc.open_stream(body).read_all()
    table.validate(full=True)
    name, *steps = column.split(".")
    array = descend(table[name].combine_chunks(), steps)
    kind, as_multi = array.type, "multi" in array.type.extension_name
    expected = read(path, column)
    expected = [numbers(it, as_multi) for it in (expected if rows is None else expected[rows])]
    found = [numbers(it, False) for it in to_shapely(array)]
    pairs = enumerate(zip(expected, found, strict=True))
    return {
        "name": kind.extension_name,
        "storage": str(kind.storage_type),
        "dimensions": kind.dimensions.name,
        "layout": kind.coord_type.name,
        "edges": kind.edge_type.name,
        "crs": kind.crs and pyproj.CRS(kind.crs.to_json()).to_string(),
        "difference": next((f"Row {row}: {a} != {b}" for row, (a, b) in pairs if a != b), None),
    }


def compare_features(path, column, output):
    """Has GDAL read a FeatureCollection."""
    import pyogrio.raw

    facts, _, wkb, _ = pyogrio.raw.read(output)
    found, expected = shapely.from_wkb(wkb), read(path, column)
    is_same = [numbers(it, False) for it in found] == [numbers(it, False) for it in expected]
    return {"crs": facts["crs"], "isSame": is_same}


def geojson(path, column):
    return [None if it is None else shapely.geometry.mapping(it) for it in read(path, column)]


for line in sys.stdin.buffer:
    request = json.loads(line)
    if length := request.pop("length"):
        request["body"] = sys.stdin.buffer.read(length)
    try:
        reply = {"answer": globals()[request.pop("action")](**request)}
    except Exception:
        reply = {"crash": traceback.format_exc()}
    print(json.dumps(reply), flush=True)
