"""Whether a number sums up the others of its column, as far as its decimals show."""

from typing import NamedTuple

import numpy as np

from treeviz.cart.arrays import Floats

FEWEST_SUMMED = 3  # numbers; too many others match a statistic of fewer by chance
MOST_SORTED = 5000  # numbers, for a median or a standard deviation
FAR_LARGER = 3  # times the largest number of a column
HALF = 0.501  # of the last digit, and a little for the error of floats


class Match(NamedTuple):
    """What a number is to the others."""

    statistic: bool = False  # their total, mean, count, median, deviation, least or greatest
    total: bool = False  # and larger than any of them
    mean: bool = False  # and none of them
    beyond_chance: bool = False  # a total far above them, or a mean with the only fraction


def match(value: float, others: Floats) -> Match:
    others = others[~np.isnan(others)]
    if len(others) < FEWEST_SUMMED:
        return Match()
    decimals = len(f"{value:.9f}".rstrip("0").partition(".")[2])

    def equals(statistic: float) -> bool:
        return abs(value - statistic) <= HALF * 0.1**decimals

    total, mean, largest = others.sum(), others.mean(), abs(others).max()
    some = others[:MOST_SORTED]
    rarer = len(others), others.min(), others.max(), np.median(some), some.std(), some.std(ddof=1)
    is_total = equals(total) and abs(value) > largest
    is_mean = equals(mean) and value not in others
    is_far_above = abs(value) > FAR_LARGER * largest
    has_the_only_fraction = decimals > 0 and not (others % 1).any()
    return Match(
        statistic=any(equals(float(each)) for each in (total, mean, *rarer)),
        total=is_total,
        mean=is_mean,
        beyond_chance=(is_total and is_far_above) or (is_mean and has_the_only_fraction),
    )
