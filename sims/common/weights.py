"""A bot's weights, as a study names them."""

from collections.abc import Mapping
from typing import Any, is_typeddict


def flatten(fields: type, values: Mapping[str, Any], prefix: str = "") -> dict[str, float]:
    """Weights by name, in the order of the record `fields`, which the compiled policy reads.

    One in a nested record takes both names: `worth["slay"]` becomes `worth_slay`.
    """
    flat: dict[str, float] = {}
    for name, kind in fields.__annotations__.items():
        if is_typeddict(kind):
            flat |= flatten(kind, values[name], f"{prefix}{name}_")
        else:
            flat[prefix + name] = values[name]
    return flat
