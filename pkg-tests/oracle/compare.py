"""Finds the first difference between two column trees."""

import pyarrow as pa

EVERYTHING = ("name", "type", "dictionary", "nullable", "extension", "metadata")
TYPES = ("type", "dictionary")
BITS = {pa.float16(): pa.uint16(), pa.float32(): pa.uint32(), pa.float64(): pa.uint64()}


def find_difference(found, expected, traits, path="the table"):
    for trait in traits:
        ours, theirs = getattr(found, trait), getattr(expected, trait)
        if ours != theirs:
            return f"The {trait} of {path} is {ours!r:.400}, and should be {theirs!r:.400}."
    if len(found.children) != len(expected.children):
        return f"{path} has the fields {list_names(found)}, and should have {list_names(expected)}."
    if len(found.values) != len(expected.values):
        return f"{path} has {len(found.values)} values, and should have {len(expected.values)}."
    if found.values.type != expected.values.type:
        return f"The type of {path} is {found.type}, and should be {expected.type}."
    if not are_identical(found.values, expected.values):
        index = find_first_unequal(found.values, expected.values)
        ours, theirs = (show(column.values, index) for column in (found, expected))
        return f"Value {index} of {path} ({found.type}) is {ours}, and should be {theirs}."
    for ours, theirs in zip(found.children, expected.children, strict=True):
        inner = theirs.name if expected.type == "table" else f"{path}.{theirs.name}"
        if difference := find_difference(ours, theirs, traits, inner):
            return difference
    return None


def are_identical(left, right):
    """Floats go by their bits, so that NaN equals itself and the two zeros differ."""
    bits = BITS.get(left.type)
    return left.view(bits).equals(right.view(bits)) if bits else left.equals(right)


def find_first_unequal(left, right):
    start, end = 0, len(left)
    while end - start > 1:
        middle = (start + end) // 2
        if are_identical(left[start:middle], right[start:middle]):
            start = middle
        else:
            end = middle
    return start


def list_names(column):
    return [child.name for child in column.children[:20]]


def show(values, index):
    return " ".join(values[index : index + 1].to_string().split())[2:-2][:200]
