"""Known answers for the random numbers, and the bit sets against Python's own sets."""

from typing import Annotated, Any, TypedDict

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from numba import types

from sims.compiling import bitset
from sims.kernel import entry, new, type_of
from sims.rng import Rng, below, next_word, uniform


@entry(types.int64(type_of(Rng), types.int64))
def draw(rng, limit):
    if limit < 0:
        return int(uniform(rng) * -limit)
    return below(rng, limit) if limit else next_word(rng)


def test_the_stream_is_splitmix64():
    rng = new(Rng)
    words = [draw(rng, 0) % 2**64 for _ in range(3)]
    assert words == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4, 0x06C45D188009454F]


def test_a_bounded_draw_takes_the_top_of_the_word():
    assert draw(new(Rng), 1000) == 0xE220A8397B1DCDAF * 1000 >> 64
    assert draw(new(Rng), -1000) == 883


class Sets(TypedDict):
    a: bitset.StoredSet
    b: bitset.StoredSet
    results: Annotated[Any, bitset.StoredSet, 5]
    numbers: Annotated[Any, np.int64, 4]


@entry(types.none(type_of(Sets), types.int64))
def combine(sets, first):
    a, b, results = bitset.load(sets["a"]), bitset.load(sets["b"]), sets["results"]
    for index, result in enumerate((a & b, a | b, a - b, bitset.starting_at(a, first))):
        bitset.store(results[index], result)
    for member in a:
        bitset.add(results[4], member)
    for index, number in enumerate(
        (bitset.lowest(a), bitset.highest(a), bitset.size(a), int(not a))
    ):
        sets["numbers"][index] = number


members = st.sets(st.integers(0, 255) | st.sampled_from([0, 63, 64, 127, 128, 255]))


@given(members, members, st.integers(0, 256))
def test_bit_sets_behave_as_sets(a, b, first):
    sets = new(Sets)
    bitset.fill(sets["a"], a)
    bitset.fill(sets["b"], b)
    combine(sets, first)
    found = [set(bitset.members_of(each)) for each in sets["results"]]
    assert found == [a & b, a | b, a - b, {each for each in a if each >= first}, a]
    ends = [min(a, default=bitset.ABSENT), max(a, default=bitset.ABSENT)]
    assert sets["numbers"].tolist() == [*ends, len(a), not a]
