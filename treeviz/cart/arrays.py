"""Short names for the types of arrays, and a quick way to pick cells."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Bools = NDArray[np.bool_]
Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.int64]


def cells(X: Floats, rows: Ints, columns: Ints) -> Floats:
    """X[rows, columns], by the flat lookup that NumPy does about twice as fast."""
    if not X.flags.forc:
        return X[rows, columns]
    at: Ints = rows * X.shape[1] + columns if X.flags.c_contiguous else columns * len(X) + rows
    return X.ravel(order="K").take(at)
