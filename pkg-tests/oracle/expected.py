"""What a read should give: pyarrow's result, with marquetry's documented type rules applied."""

from dataclasses import replace
from functools import lru_cache
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
from column_tree import from_table

STORED_SCHEMA = b"ARROW:schema"
PLAIN_TYPES = {
    pa.large_string(): pa.string(),
    pa.string_view(): pa.string(),
    pa.large_binary(): pa.binary(),
    pa.binary_view(): pa.binary(),
}
PLAIN_LISTS = dict.fromkeys(("large_list", "list_view", "large_list_view"), "list")


def expect(path, options):
    if "arrows" in options:
        table = from_table(pa.ipc.open_stream(Path(options["arrows"]).read_bytes()).read_all())
    else:
        rows = tuple(options["rows"]) if "rows" in options else None
        table = read(path, options.get("int96", "us"), tuple(options.get("readable", ())), rows)
    if "select" in options:
        table = select_fields(table, options["select"])
    elif "columns" in options:
        table = select_fields(table, [[name] for name in options["columns"]])
    return apply_options(table, (), options)


@lru_cache(maxsize=2)
def load(path, int96_unit, readable):
    file = pq.ParquetFile(path, coerce_int96_timestamp_unit=int96_unit)
    return file, file.read(list(readable) or None, use_threads=False)


@lru_cache(maxsize=2)
def read(path, int96_unit, readable, rows):
    file, whole = load(path, int96_unit, readable)
    table = from_table(whole if rows is None else whole.take(pa.array(rows, pa.int64())))
    leaves = (leaf for leaf in file.schema if not readable or leaf.path.split(".")[0] in readable)
    # Beside a stored schema, pyarrow shows only the metadata inside that schema.
    metadata = table.metadata | (file.metadata.metadata or {})
    metadata.pop(STORED_SCHEMA, None)
    children = tuple(apply_type_rules(child, leaves) for child in table.children)
    return replace(table, metadata=metadata, children=children)


def apply_type_rules(column, leaves):
    if column.children:
        children = tuple(apply_type_rules(child, leaves) for child in column.children)
        return replace(column, type=PLAIN_LISTS.get(column.type, column.type), children=children)
    kind = column.values.type
    if next(leaves).logical_type.type == "ENUM":
        kind = pa.string()
    elif pa.types.is_decimal(kind) and kind.bit_width < 128:
        kind = pa.decimal128(kind.precision, kind.scale)
    if column.dictionary:
        order = ", ordered" if column.dictionary.endswith("ordered") else ""
        column = replace(column, dictionary=f"int32 indices{order}")
    return with_values(column, column.values.cast(PLAIN_TYPES.get(kind, kind)))


def apply_options(column, path, options):
    if column.children or column.type == "table":
        children = (apply_options(c, (*path, c.name), options) for c in column.children)
        return replace(column, children=tuple(children))
    column = with_values(column, convert(column, options))
    wanted = options.get("dictionary")
    if wanted is None:
        return column
    if not is_dictionary(column, path, wanted):
        return replace(column, dictionary=None)
    # Arrow's own extension types refuse a dictionary as their storage.
    extension = None if str(column.extension).startswith("extension<arrow.") else column.extension
    return replace(column, dictionary=column.dictionary or "int32 indices", extension=extension)


def is_dictionary(column, path, wanted):
    is_text = column.type in ("string", "binary")
    if isinstance(wanted, bool):
        return wanted and is_text
    parents = {".".join(path[:length]) for length in range(1, len(path))}
    is_named = ".".join(path) in wanted and column.type != "null"
    return is_named or (is_text and not parents.isdisjoint(wanted))


def convert(column, options):
    values = column.values
    if pa.types.is_decimal(values.type) and options.get("decimal") == "string":
        return convert_each(values, lambda decimal: format(decimal, "f"), pa.string())
    if pa.types.is_decimal(values.type) and options.get("decimal") == "float64":
        return convert_each(values, float, pa.float64())
    if column.type in ("int64", "uint64") and options.get("int64") == "float64":
        return convert_each(values, float, pa.float64())
    if column.type == "binary" and column.extension is None and options.get("binaryAsString"):
        return values.cast(pa.string())
    return values


def convert_each(values, function, kind):
    return pa.array([None if v is None else function(v) for v in values.to_pylist()], kind)


def with_values(column, values):
    return replace(column, type=str(values.type), values=values)


def select_fields(column, paths):
    """Keeps the fields on the paths, in the order in which the paths first name them."""
    if [] in paths:
        return column
    children = []
    for name in dict.fromkeys(path[0] for path in paths):
        rests = [path[1:] for path in paths if path[0] == name]
        namesakes = [child for child in column.children if child.name == name]
        if not namesakes:
            raise KeyError(name)
        children += [select_fields(child, rests) for child in namesakes]
    return replace(column, children=tuple(children))
