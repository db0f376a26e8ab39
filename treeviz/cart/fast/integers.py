"""Logarithms and regression targets as integers, so that what ties on paper ties here."""

from functools import cache
from math import isqrt

import numpy as np

from ..arrays import Array, Floats, Longs, longs
from .nodes import Nodes

LOG_BITS = 40  # bits after the point in a logarithm
DECIMALS = 6  # targets with up to this many are taken as the decimals that they print as


def c_log_c(largest: int) -> Longs:
    """A fixed-point table of c·log₂c for c from 0 to at least `largest`."""
    if largest >= 1 << (63 - LOG_BITS):
        raise ValueError(f"entropy takes fewer than {1 << (63 - LOG_BITS):,} rows")
    return _c_log_c(largest.bit_length())


@cache
def _c_log_c(bits: int) -> Longs:
    """Only the logarithms of primes are rounded, so log 6 is exactly log 2 + log 3."""
    numbers = np.arange(1 << bits)
    factor = numbers.copy()  # becomes the smallest factor, so a prime is its own
    for divisor in range(isqrt(len(numbers)), 1, -1):
        factor[divisor * divisor :: divisor] = divisor
    logs = np.zeros(len(numbers), dtype=np.int64)
    for bit in range(1, bits):
        c = numbers[1 << bit : 2 << bit]
        logs[c] = longs(np.rint(np.ldexp(np.log2(factor[c]), LOG_BITS)))
        logs[c] += logs[c // factor[c]]
    return numbers * logs


def count_decimals(y: Floats) -> Array:
    """The fewest decimals that write each target; DECIMALS + 1 if that many are not enough."""
    decimals = np.full(len(y), DECIMALS + 1, dtype=np.int8)
    for count in range(DECIMALS, -1, -1):
        decimals[np.rint(y * 10**count) / 10**count == y] = count
    return decimals


def whole_targets(nodes: Nodes, decimals: Array) -> tuple[Longs, Longs, Longs]:
    """Targets as (y − lowest) × 10^tens × 2^twos: (positions,), and `tens` and `twos` (nodes,).

    The power of ten makes decimals whole. The power of two stretches whatever is left as far as
    a node's sum allows in 64 bits. Each node has its own, so a far-off row elsewhere in the
    table costs it no precision.
    """
    segments = nodes.segments
    lowest, highest = nodes.target_range()
    tens = longs(segments.max(decimals.take(nodes.rows)))
    is_decimal = (tens <= DECIMALS) & (np.maximum(-lowest, highest) * 10**tens < 2**51)
    tens *= is_decimal
    values = nodes.y * segments.spread(10.0**tens)
    np.rint(values, out=values, where=segments.spread(is_decimal))
    values -= segments.spread(values[segments.starts])
    twos = 62 - np.frexp(nodes.sizes)[1] - np.frexp(values[segments.ends - 1])[1]
    whole = longs(np.rint(np.ldexp(values, segments.spread(twos))))
    return whole, tens, longs(twos)
