"""The cuts of numbers: one between each two neighbouring values of a node's sorted rows."""

from collections.abc import Iterator

import numpy as np

from ..arrays import Bools, Ints, Longs
from .cuts import Cuts, Shortlist
from .scorers import Scorer
from .segments import Segments, ranges
from .sorted_rows import is_missing, slots_of, value_changes


def number_cuts(
    sorted_rows: Longs, block: slice, scorer: Scorer, big_enough: Bools, shortlist: Shortlist | None
) -> Iterator[Cuts]:
    """Those of a block of features, with the missing values last, and again with them first."""
    segments, has_missing = scorer.segments, scorer.nodes.table.features[block.start].has_missing
    arrangements = _missing_last_and_first(sorted_rows[block], segments, has_missing)
    for entries, wanted, leading in arrangements:
        left, right = scorer.tallies(slots_of(entries))
        score = scorer.score(left, right, slice(None))
        wanted &= big_enough
        if shortlist:
            wanted = shortlist.hopeful(score, wanted, segments)
        at = wanted.ravel().nonzero()[0]
        feature, position = np.divmod(at, entries.shape[1])
        node, n_left = segments.owner[position], scorer.n_left[position]
        n_present = n_left if leading is None else n_left - leading[feature, node]
        place = node, feature + block.start, np.zeros(len(at), dtype=np.intp), n_present, n_left
        yield Cuts(*place, left.take(at), right.take(at), score.take(at))


def _missing_last_and_first(
    entries: Longs, segments: Segments, has_missing: bool
) -> Iterator[tuple[Longs, Bools, Ints | None]]:
    """The entries, whether a cut may follow each, and how many missing ones lead in each node."""
    yield entries, value_changes(entries), None
    if has_missing and (missing := segments.sum(is_missing(entries))).any():
        entries = _move_missing(entries, segments, missing)
        # A cut right after the missing rows would be "is missing" again, mirrored.
        new = segments.spread(missing > 0) & ~is_missing(entries)
        yield entries, value_changes(entries) & new, missing


def _move_missing(sorted_rows: Longs, segments: Segments, missing: Ints) -> Longs:
    """With each node's `missing` (features, nodes) entries moved from last to first."""
    starts = segments.starts + np.arange(len(sorted_rows))[:, None] * sorted_rows.shape[1]
    present = segments.sizes - missing
    origins = np.stack([starts + present, starts], axis=-1).ravel()
    sizes = np.stack([missing, present], axis=-1).ravel()
    return sorted_rows.take(ranges(origins, sizes)).reshape(sorted_rows.shape)
