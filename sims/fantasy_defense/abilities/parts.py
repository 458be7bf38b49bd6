"""Walks through abilities."""

from collections.abc import Iterator
from dataclasses import fields, is_dataclass


def parts_of(tree: object) -> Iterator[object]:
    """Every ability, step, WHO, amount, condition and so on in a tree, or in a tuple of trees."""
    if isinstance(tree, tuple):
        for each in tree:
            yield from parts_of(each)
    elif is_dataclass(tree):
        yield tree
        for field in fields(tree):
            yield from parts_of(getattr(tree, field.name))
