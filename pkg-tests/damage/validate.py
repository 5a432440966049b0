"""Validates IPC streams with pyarrow, and prints a JSON line for each that fails.

Each stream on the standard input follows a JSON line with its `number`, `length` and any `rows`.
"""

import json
import sys

import pyarrow as pa


def relax(array):
    """The array with decimals as bytes and times as integers, which pyarrow does not range-check.

    A decimal beyond its precision, and a time outside the day, pass through on purpose.
    """
    kind = array.type
    if pa.types.is_decimal(kind):
        return array.view(pa.binary(kind.byte_width))
    if pa.types.is_time(kind):
        return array.view(pa.int32() if kind.bit_width == 32 else pa.int64())
    if isinstance(kind, pa.BaseExtensionType):
        return relax(array.storage)
    if pa.types.is_struct(kind):
        children = [relax(array.field(index)) for index in range(kind.num_fields)]
        relaxed = pa.struct(f.with_type(c.type) for f, c in zip(kind, children, strict=True))
    elif pa.types.is_nested(kind):
        children = [relax(array.values)]
        item = kind.field(0).with_type(children[0].type)
        relaxed = pa.list_(item, getattr(kind, "list_size", -1))
    else:
        return array
    buffers = array.buffers()[: kind.num_buffers]
    return pa.Array.from_buffers(relaxed, len(array), buffers, array.null_count, children=children)


def validate(stream, expected_rows):
    rows = 0
    for batch in pa.ipc.open_stream(stream):
        rows += batch.num_rows
        try:
            batch.validate(full=True)
        except pa.ArrowInvalid:
            batch.validate()
            for column in batch.columns:
                relax(column).validate(full=True)
    if expected_rows not in (None, rows):
        raise ValueError(f"{rows} rows came out of a file of {expected_rows}.")


def main():
    while line := sys.stdin.buffer.readline():
        request = json.loads(line)
        try:
            validate(sys.stdin.buffer.read(request["length"]), request.get("rows"))
        except (pa.ArrowException, OSError, ValueError) as error:
            print(json.dumps({"number": request["number"], "fault": f"Invalid Arrow: {error}"}))


if __name__ == "__main__":
    main()
