"""A table as a tree of flat arrays, the same however it was batched or dictionary-encoded."""

import json
from dataclasses import dataclass, field, replace

import pyarrow as pa
import pyarrow.compute as pc


@dataclass(frozen=True)
class Column:
    name: str
    type: str
    values: pa.Array
    """A leaf's values, a list's lengths, or whether a struct is there."""
    nullable: bool = True
    dictionary: str | None = None
    extension: object = None
    metadata: dict = field(default_factory=dict)
    children: tuple = ()


class GeoArrowWkb(pa.ExtensionType):
    """Only while this is registered does pyarrow make GeoArrow metadata from a logical type."""

    def __init__(self, storage, parameters):
        self.parameters = parameters
        super().__init__(storage, "geoarrow.wkb")

    def __arrow_ext_serialize__(self):
        return self.parameters

    @classmethod
    def __arrow_ext_deserialize__(cls, storage, parameters):
        return cls(storage, parameters)


pa.register_extension_type(GeoArrowWkb(pa.binary(), b""))


def from_table(table):
    children = tuple(from_chunks(*pair) for pair in zip(table.schema, table.columns, strict=True))
    metadata = dict(table.schema.metadata or {})
    return Column("", "table", pa.nulls(table.num_rows), metadata=metadata, children=children)


def from_chunks(arrow_field, chunks):
    kind = arrow_field.type
    metadata = dict(arrow_field.metadata or {})
    extension = dictionary = None
    if isinstance(kind, pa.BaseExtensionType):
        is_geo = isinstance(kind, GeoArrowWkb)
        extension = json.loads(kind.parameters or "{}") if is_geo else str(kind)
        metadata = {k: v for k, v in metadata.items() if not k.startswith(b"ARROW:extension:")}
        kind = kind.storage_type
        chunks = pa.chunked_array([chunk.storage for chunk in chunks.chunks], kind)
    if pa.types.is_dictionary(kind):
        dictionary = f"{kind.index_type} indices{', ordered' if kind.ordered else ''}"
        kind = kind.value_type
        chunks = chunks.cast(kind)
    column = split(arrow_field.name, kind, chunks)
    return replace(
        column,
        nullable=arrow_field.nullable,
        dictionary=dictionary,
        extension=extension,
        metadata=metadata,
    )


def split(name, kind, chunks):
    if pa.types.is_struct(kind):
        children = tuple(map(from_chunks, kind, chunks.flatten()))
        return Column(name, "struct", join(chunks.is_valid()), children=children)
    if pa.types.is_map(kind):
        # Arrow gives the names inside a map no meaning, and pyarrow drops them.
        entries = pa.struct([kind.key_field.with_name("key"), kind.item_field.with_name("value")])
        as_list = pa.list_(pa.field("entries", entries, nullable=False))
        lists = pa.chunked_array([map_as_list(chunk, as_list) for chunk in chunks.chunks], as_list)
        return replace(
            split(name, as_list, lists), type="sorted map" if kind.keys_sorted else "map"
        )
    if pa.types.is_nested(kind):
        label = str(kind).split("<")[0] + (f"[{kind.list_size}]" if is_fixed_list(kind) else "")
        lengths = join(pc.list_value_length(chunks)).cast(pa.int64())
        items = pa.chunked_array([chunk.flatten() for chunk in chunks.chunks], kind.value_type)
        return Column(name, label, lengths, children=(from_chunks(kind.value_field, items),))
    return Column(name, str(kind), join(chunks))


def is_fixed_list(kind):
    return pa.types.is_fixed_size_list(kind)


def map_as_list(chunk, as_list):
    entries = pa.StructArray.from_arrays(chunk.values.flatten(), fields=list(as_list.value_type))
    return pa.Array.from_buffers(
        as_list, len(chunk), chunk.buffers()[:2], offset=chunk.offset, children=[entries]
    )


def join(chunks):
    if chunks.num_chunks == 0:
        return pa.nulls(0, chunks.type)
    return chunks.chunk(0) if chunks.num_chunks == 1 else pa.concat_arrays(chunks.chunks)
