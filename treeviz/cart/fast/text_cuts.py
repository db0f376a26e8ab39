"""The cuts of text: one after each level, in each ranking of a node's levels."""

from collections.abc import Iterator

import numpy as np

from ..arrays import Bools, Ints, Longs
from ..checkpoints import checkpoint
from .cuts import Cuts, Shortlist
from .levels import Levels, Lineups, levels_of
from .scorers import Scorer
from .segments import blocks


def text_cuts(
    sorted_rows: Longs,
    features: Ints,
    scorer: Scorer,
    big_enough: Bools,
    shortlist: Shortlist | None,
) -> Iterator[Cuts]:
    """Those of some features, a few rankings at a time."""
    nodes = np.arange(len(scorer.nodes))
    levels = levels_of(sorted_rows[features], scorer.segments, nodes, scorer)
    for lineups in _lineups(levels):
        checkpoint()
        order, segments = levels.ranked(lineups)
        feature, node = np.divmod(lineups.group, len(nodes))
        n_left = segments.sum_up_to(levels.rows.sizes.take(order))
        left, right = levels.tallies(order, segments)
        position = (scorer.segments.starts[node] - 1).take(segments.owner) + n_left
        score = scorer.score(left, right, position)
        # A cut right after the missing rows would be "is missing" again, mirrored.
        wanted = big_enough.take(position) & ~levels.is_missing.take(order)
        if shortlist:
            wanted = shortlist.hopeful(score[None], wanted, segments, node)
        at = wanted.ravel().nonzero()[0]
        lineup = segments.owner[at]
        n_present = n_left[at] - n_left[segments.starts[lineup]] * lineups.missing_first[lineup]
        place = node[lineup], features[feature[lineup]], lineups.ranking[lineup], n_present
        yield Cuts(*place, n_left[at], left[at], right[at], score[at])


def _lineups(levels: Levels) -> Iterator[Lineups]:
    """Each group in each of its rankings, with its missing values last, and again first."""
    has_missing = levels.is_missing[levels.groups.ends - 1]
    counts = levels.count_rankings()
    for some in blocks(0, counts.max(), levels.size):
        ranking, group = (np.arange(some.start, some.stop)[:, None] < counts).nonzero()
        twice = np.append(np.arange(len(group)), has_missing[group].nonzero())
        missing_first = np.arange(len(twice)) >= len(group)
        yield Lineups(group[twice], ranking[twice] + some.start, missing_first)
