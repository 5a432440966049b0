"""Answers support/oracle.js. A request is a JSON line and `length` bytes; an answer is a line."""

import json
import sys
import traceback
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
from cells import list_cells
from column_tree import from_table
from compare import EVERYTHING, TYPES, find_difference
from expected import expect


def compare(request, body):
    options = request["options"]
    expected = expect(request["path"], options)
    try:
        open_ipc = pa.ipc.open_file if body.startswith(b"ARROW1") else pa.ipc.open_stream
        table = open_ipc(body).read_all()
        table.validate(full=True)
    except (pa.ArrowException, OSError) as error:
        return {"difference": f"The output is not valid Arrow: {error}"}
    # An expected IPC file says nothing of nullability, metadata or the names of list items.
    traits = () if options.get("valuesOnly") else TYPES if "arrows" in options else EVERYTHING
    return {"difference": find_difference(from_table(table), expected, traits)}


def describe(request, _body):
    metadata = pq.read_metadata(request["path"])
    groups = map(metadata.row_group, range(metadata.num_row_groups))
    return {
        "byteLength": Path(request["path"]).stat().st_size,
        "createdBy": metadata.created_by,
        "keyValue": {k.decode(): v.decode() for k, v in (metadata.metadata or {}).items()},
        "rowGroups": [
            {
                "numRows": group.num_rows,
                "columns": [describe_chunk(group.column(i)) for i in range(group.num_columns)],
            }
            for group in groups
        ],
    }


def describe_chunk(chunk):
    return {
        "path": chunk.path_in_schema,
        "codec": chunk.compression,
        "encodings": chunk.encodings,
        "offset": chunk.dictionary_page_offset or chunk.data_page_offset,
        "compressedSize": chunk.total_compressed_size,
        "uncompressedSize": chunk.total_uncompressed_size,
        "hasPageIndex": chunk.has_offset_index,
    }


def cells(request, _body):
    return list_cells(request["path"])


def main():
    actions = {"compare": compare, "describe": describe, "cells": cells}
    while line := sys.stdin.buffer.readline():
        request = json.loads(line)
        body = sys.stdin.buffer.read(request["length"])
        try:
            reply = {"answer": actions[request["action"]](request, body)}
        except Exception:
            reply = {"crash": traceback.format_exc()}
        print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    main()
