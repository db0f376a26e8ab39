"""Short names for the types of arrays, and a quick way to pick cells.

Whole numbers come in two kinds, since NumPy's own have only 32 bits in a browser. `Ints` are those:
positions, codes and counts of rows, which cannot outgrow the memory. `Longs` have 64 bits
everywhere. A product of two counts, a fixed-point number or a packed key must be made of `longs`.
"""

import sys
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]
Bools = NDArray[np.bool_]
Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.intp]
Longs = NDArray[np.int64]

# NumPy's usual sort leans on vector instructions. In a browser it is the slower, many times over.
FAST_SORT: Literal["stable", "quicksort"] = (
    "stable" if sys.platform == "emscripten" else "quicksort"
)


def longs(values: ArrayLike) -> Longs:
    return np.asarray(values, dtype=np.int64)


def cells(X: Floats, rows: Ints, columns: Ints) -> Floats:
    """X[rows, columns], by the flat lookup that NumPy does about twice as fast."""
    if not X.flags.forc:
        return X[rows, columns]
    at: Ints = rows * X.shape[1] + columns if X.flags.c_contiguous else columns * len(X) + rows
    return X.ravel(order="K").take(at)
