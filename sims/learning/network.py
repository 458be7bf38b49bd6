"""The value network, as a policy reads it.

A position is a list of inputs. Their rows add up to a `total`; its active units, weighted, add up
to the `logit` of the chance of winning. A planner can keep partial totals and add the rest.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Annotated, Any, TypedDict, cast

import numba
import numpy as np
from numba import types
from numba.extending import intrinsic
from numpy.typing import NDArray

from sims.engine import MAX_WEIGHTS, Player
from sims.kernel import dtype_of, kernel, type_of
from sims.learning.units import ROW_BYTES, UNITS, Units, aligned, dot, get, get_after, where_active

_ADDRESS = MAX_WEIGHTS - 1
"""Where a policy's numbers hold its network's address. A float is exact for any address."""

_CHECK_BOUNDS = bool(numba.config.BOUNDSCHECK)


class Network(TypedDict):
    """The rows follow this record in memory, so it must never be copied."""

    output: Annotated[Any, np.float32, UNITS]
    usual_slope: Annotated[Any, np.float32, UNITS]
    inputs: int
    padding: Annotated[Any, np.int64, 7]


def new_network(inputs: int) -> tuple[Network, NDArray[np.float32]]:
    """A zeroed network, and its rows."""
    head = dtype_of(Network).itemsize
    memory = aligned(head + inputs * ROW_BYTES)
    network = cast(Network, memory[:head].view(dtype_of(Network))[0])
    network["inputs"] = inputs
    return network, memory[head:].view(np.float32).reshape(inputs, UNITS)


def weights_with(numbers: Sequence[float], network: Network) -> np.void:
    """A policy's numbers, with a network for `network_of`. The caller keeps the network alive."""
    weights = Player.pack(numbers)
    weights["values"][_ADDRESS] = cast(Any, network).base.ctypes.data
    return weights


def with_network(player: Player, network: Network) -> Player:
    return replace(player, weights=weights_with(player.weights["values"], network), network=network)


def _at(context: Any, address: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.inttoptr(arguments[0], context.get_value_type(signature.return_type))

    return type_of(Network)(types.int64), generate


_network_at: Callable[[int], Network] = intrinsic(_at)


@kernel
def network_of(weights: Any) -> Network:
    """The network of the player whose `weights` these are."""
    address = int(weights["values"][_ADDRESS])
    if address == 0:
        raise ValueError("this policy learns, and was given no network")
    return _network_at(address)


@kernel
def row(network: Network, index: int) -> Units:
    if _CHECK_BOUNDS and not 0 <= index < network["inputs"]:
        raise IndexError("the network has no such input")
    return get_after(network, index)


@kernel
def logit(network: Network, total: Units) -> float:
    return dot(where_active(total, total), get(network["output"]))


@kernel
def slope(network: Network, total: Units) -> Units:
    """Its `dot` with an input's row is about what that input would add to the logit."""
    return where_active(total, get(network["output"]))


@kernel
def usual_slope(network: Network) -> Units:
    """The mean of `slope` over the positions that the network last learned from."""
    return get(network["usual_slope"])


@kernel
def chance(logit: float) -> float:
    """1 / (1 + e^-logit), in plain arithmetic, since `exp` differs between machines."""
    small = -min(max(logit, -30.0), 30.0) / 64
    power = 1 + small * (1 + small * (1 / 2 + small * (1 / 6 + small * (1 / 24))))
    for _ in range(6):
        power *= power
    return 1 / (1 + power)
