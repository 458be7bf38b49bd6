"""The parts of a policy kit that are the same in every game."""

from typing import Any, TypeVar

from sims.kernel import copy_record, kernel

R = TypeVar("R")


@kernel
def check_option(index: int, count: int) -> None:
    if not 0 <= index < count:
        raise IndexError("there is no such option: an index is below what list_options returns")


@kernel
def copy_into(spare: R, view: R) -> R:
    """For `private_view`: a user's code may spoil the copy, and never reaches the game."""
    copy_record(spare, view)
    return spare


@kernel
def clear_memory(memory: Any) -> None:
    """Zero a policy's notes, so that nothing of one game reaches the next."""
    for index in range(len(memory)):
        memory[index] = 0
