"""A policy's options as the numbers that its compiled function is handed."""

from collections.abc import Mapping, Sequence
from typing import Any

from sims.keys import Key

UNSET = -1
"""Stands for an option that has no default, and that the study does not set."""


def option_numbers(options: Sequence[Key], chosen: Mapping[str, Any]) -> list[float]:
    values = (chosen.get(key.name, key.default) for key in options)
    return [float(UNSET if value is None else value) for value in values]
