"""Widening floats to float64, so that a float32's 1.1 becomes 1.1 and not 1.100000023841858."""

import numpy as np

from ..arrays import Array, Floats
from ..checkpoints import checkpoint

BLOCK = 1 << 14  # values worked on at a time, so that temporaries stay in the cache
TENS = np.array([float(10**power) for power in range(23)])  # all that a float holds exactly


def widen(values: Array) -> Floats:
    """Numbers as float64. A narrower float becomes the shortest decimal that rounds to it."""
    wide = np.asarray(values, dtype=np.float64)
    if values.dtype.kind != "f" or values.dtype.itemsize >= 8:
        return wide
    flat = wide.ravel(order="K")
    for start in range(0, len(flat), BLOCK):
        checkpoint()
        _shorten(flat[start : start + BLOCK], values.dtype)
    return wide


def narrow_thresholds(thresholds: Floats) -> Floats:
    """For each threshold, the largest float32 that is at most it once widened.

    Widening keeps the order, so a float32 can be compared with these as it is.
    """
    with np.errstate(over="ignore"):
        nearest = thresholds.astype(np.float32)
        below, above = (np.nextafter(nearest, np.float32(end)) for end in (-np.inf, np.inf))
    fits = [widen(above) <= thresholds, widen(nearest) <= thresholds]
    return np.select(fits, [above, nearest], below)


def _shorten(values: Floats, narrow: np.dtype[np.floating]) -> None:
    """In place, what printing and reading back would do, at a fraction of the cost."""
    size, kind = np.abs(values), np.finfo(narrow)
    # TENS covers all but the tiniest fractions, and up to this size a whole number is exact.
    ordinary = (size >= 1e-13) & (size <= 2.0 ** (kind.nmant + 1))
    rare = ~ordinary & (size > 0)
    values[rare] = values[rare].astype(narrow).astype(str).astype(np.float64)
    left = (ordinary & (values != np.rint(values))).nonzero()[0]
    # No two decimals of `precision` digits share a float, so any shorter one is found at once.
    decimals = np.maximum(1, kind.precision - 1 - np.floor(np.log10(size[left]))).astype(np.intp)
    while len(left):  # one more decimal for those that do not yet round to what they were
        exact, scale = values.take(left), TENS.take(decimals)
        short = np.rint(exact * scale) / scale
        values[left] = short
        wrong = (short.astype(narrow) != exact).nonzero()[0]
        left, decimals = left.take(wrong), decimals.take(wrong) + 1
        values[left] = exact.take(wrong)
