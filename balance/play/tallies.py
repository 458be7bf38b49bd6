"""Adds up the counts of batches."""

import numpy as np
from numpy.typing import NDArray


def padded_sum(total: NDArray[np.int64] | None, part: NDArray[np.int64]) -> NDArray[np.int64]:
    """Adds in place where it can. Beyond an array's end, its counts are 0."""
    if total is None:
        return np.array(part, np.int64)
    shape = tuple(map(max, total.shape, np.shape(part)))
    if shape != total.shape:
        total, smaller = np.zeros(shape, np.int64), total
        total[tuple(map(slice, smaller.shape))] = smaller
    total[tuple(map(slice, np.shape(part)))] += part
    return total
