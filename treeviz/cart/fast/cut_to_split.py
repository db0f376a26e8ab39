"""From a cut, which divides the rows at hand, to a split, which any row can answer."""

from decimal import MAX_PREC, Context, Decimal
from itertools import pairwise
from math import inf, isnan

import numpy as np

from ..arrays import Array, Bools, Floats, Ints, Longs
from ..inputs.decimals import TENS
from ..splits import Splits, unseen_goes_left
from .cuts import Cuts
from .levels import Lineups, levels_of
from .search import Search
from .sorted_rows import is_missing, slots_of

AROUND = np.array([[-1], [0]])  # the entries on either side of a cut
MANY = 30  # from this many thresholds on, arrays are quicker than a loop
EXACT = Context(prec=MAX_PREC)


def splits_of(search: Search, cuts: Cuts) -> Splits:
    """The splits that make these cuts, of which a node may have at most one."""
    table = search.nodes.table
    missing_left = unseen_left = unseen_goes_left(cuts.n_left, search.nodes.sizes[cuts.node])
    if table.has_missing:
        last = search.sorted_rows[cuts.feature, search.segments.ends[cuts.node] - 1]
        missing_left = np.where(is_missing(last), cuts.missing_left, unseen_left)
    is_text, named = table.is_text[cuts.feature], np.empty(len(cuts.node), dtype=object)
    if not np.count_nonzero(is_text):
        threshold = _thresholds(search, cuts)
    else:
        threshold = np.full(len(named), np.nan)
        threshold[~is_text] = _thresholds(search, cuts.take(~is_text))
        named[is_text] = _smaller_sides(search, cuts.take(is_text), unseen_left[is_text])
    return Splits(cuts.feature, threshold, missing_left, unseen_left & is_text, named)


def neighbours(search: Search, cuts: Cuts) -> tuple[Floats, Floats]:
    """The values just below and just above each cut of a number."""
    pairs = search.segments.starts[cuts.node] + cuts.n_present + AROUND
    values = _values(search, search.sorted_rows[cuts.feature, pairs], cuts.feature)
    return values[0], values[1]


def _thresholds(search: Search, cuts: Cuts) -> Floats:
    """The `_midpoint` of each cut. Of many, the usual ones are worked out together."""
    below, above = neighbours(search, cuts)
    resolutions = search.nodes.table.resolutions[cuts.feature]
    if len(below) < MANY:
        return _midpoints(below, above, resolutions)
    threshold, is_sure = _rounded(below / 2 + above / 2)
    is_usual = is_sure & (below <= threshold) & (threshold < above) & (resolutions == 0)
    rest = (~is_usual | ((below < 0) & (above > 0))).nonzero()[0]
    threshold[rest] = _midpoints(below[rest], above[rest], resolutions[rest])
    return threshold


def _rounded(values: Floats) -> tuple[Floats, Bools]:
    """Values to 15 significant digits, and whether that is surely what printing them would give."""
    scale = TENS.take(TENS.searchsorted(1e14 / np.fmax(np.abs(values), 1e-9)), mode="clip")
    scaled = values * scale
    digits, size = np.rint(scaled), np.abs(scaled)
    # The product is itself rounded. That can bring it to a half, but never carry it across one.
    return digits / scale, (size > 1e14) & (size < 1e15) & (np.abs(scaled - digits) != 0.5)


def _midpoints(below: Floats, above: Floats, resolutions: Longs) -> Floats:
    return np.array(list(map(_midpoint, below.tolist(), above.tolist(), resolutions.tolist())))


def _midpoint(a: float, b: float, resolution: int) -> float:
    """A number in [a, b). Rounding turns the middle of 0.1 and 0.7 from 0.3999… into 0.4."""
    if isnan(b):
        return inf
    middle = a / 2 + b / 2
    if a < 0 < b:  # the leading digits cancel, and would leave the floats' errors in plain view
        middle = float(EXACT.add(Decimal(repr(a)), Decimal(repr(b)))) / 2
    if resolution:  # a date or a category is rounded down to one that can be named
        rounded = (round(a * resolution) + round(b * resolution)) // 2 / resolution
    else:
        rounded = float(f"{middle:.15g}")
    return rounded if a <= rounded < b else middle if a <= middle < b else a


def ordered_levels(search: Search, cuts: Cuts) -> tuple[Ints, Ints, Ints]:
    """The levels that each text cut's node has, in the cut's order; at most one cut a node.

    Three parallel arrays: which cut, the level's code, and the rows up to and including it.
    """
    positions, segments = search.segments.pick(cuts.node)
    entries = search.sorted_rows[segments.spread(cuts.feature), positions][None]
    levels = levels_of(entries, segments, cuts.node, search.scorer)
    each = np.arange(len(segments))
    order, groups = levels.ranked(Lineups(each, cuts.ranking, np.zeros(len(each), dtype=bool)))
    rows = groups.sum_up_to(levels.rows.sizes[order])
    present = ~levels.is_missing[order]
    cut = groups.owner[present]
    codes = _values(search, levels.entries[order[present]], cuts.feature[cut]).astype(np.intp)
    return cut, codes, rows[present]


def _smaller_sides(search: Search, cuts: Cuts, left_is_larger: Bools) -> Array:
    """The levels in the smaller child of each text cut, as sorted tuples."""
    cut, codes, rows = ordered_levels(search, cuts)
    smaller = (rows > cuts.n_present[cut]) == left_is_larger[cut]
    cut, codes = cut[smaller], codes[smaller]
    named = tuple(codes[np.lexsort((codes, cut))].tolist())
    bounds = cut.searchsorted(np.arange(len(cuts.node) + 1)).tolist()
    return np.fromiter([named[a:b] for a, b in pairwise(bounds)], dtype=object)


def _values(search: Search, entries: Longs, feature: Ints) -> Floats:
    """What entries of the given features' sorted rows stand for."""
    return search.nodes.table.X[search.nodes.row_of_slot[slots_of(entries)], feature]
