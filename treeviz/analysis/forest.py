"""Trees on bootstrap samples: their vote, its scores, and how far they disagree."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from treeviz.analysis.compare import distances
from treeviz.analysis.grove import answers
from treeviz.analysis.scores import score
from treeviz.cart import Limits, Table, Tree, checkpoint, fit_many
from treeviz.cart.arrays import Array, Bools, Floats, Ints


def samples(rows: int, count: int, seed: int) -> Ints:
    """(count, rows) row numbers, drawn with replacement. A larger count only adds samples."""
    rng = np.random.default_rng(seed)
    return rng.integers(rows, size=(count, rows), dtype=np.int64).astype(np.intp)


def bootstrap(table: Table, limits: Limits, count: int, seed: int = 0) -> list[Tree]:
    """A tree on each of the `samples`. The seed also decides what features their nodes draw."""
    return fit_many(table, list(samples(len(table), count, seed)), limits, seed)


def votes(table: Table, said: Array, voting: Bools | None = None) -> Iterator[tuple[Array, Floats]]:
    """The vote of the first tree's `answers`, the first two's, and so on.

    For each row it gives the majority, and that class's share of the votes; a tie goes to the
    first class. Numbers are averaged, and have a share of 1. `voting` says which tree may vote on
    which row, and a row with no votes has a share of 0.
    """
    voting = np.ones(said.shape, dtype=bool) if voting is None else voting
    cast = np.maximum(voting.cumsum(axis=0), 1)
    if table.classes is None:
        means = np.where(voting, said, 0).cumsum(axis=0) / cast
        yield from zip(means, voting.cumsum(axis=0) / cast, strict=True)
        return
    rows = np.arange(said.shape[1])
    tally = np.zeros((len(rows), len(table.classes)), dtype=np.int16)
    for classes, allowed, total in zip(said, voting, cast, strict=True):
        checkpoint()
        tally[rows, classes] += allowed
        winners = tally.argmax(axis=1)
        yield winners, tally[rows, winners] / total


def vote_scores(table: Table, said: Array, voting: Bools | None = None) -> Floats:
    """The score of each of the `votes`, on the rows that have one. NaN while none has."""
    return np.array(
        [
            score(table.take(shares > 0), values[shares > 0]) if shares.any() else np.nan
            for values, shares in votes(table, said, voting)
        ]
    )


@dataclass(frozen=True, eq=False)
class Forest:
    """Trees, and how they do. Each array has an entry for each tree, as it joins those before."""

    trees: list[Tree]
    limits: Limits
    drawn: Ints  # (trees, training rows) how often each row is in each sample
    own: Floats  # each tree's score on its own sample
    test: Floats  # the vote's score on the test rows
    out_of_bag: Floats  # and on the training rows, each judged by the trees that left it out
    pairs: list[Floats]  # each tree's `distance` from each earlier one, on the test rows

    @classmethod
    def of(cls, train: Table, test: Table, limits: Limits, count: int, seed: int) -> "Forest":
        trees, rows = bootstrap(train, limits, count, seed), samples(len(train), count, seed)
        drawn = np.array([np.bincount(sample, minlength=len(train)) for sample in rows])
        seen, unseen = answers(trees, train.X), answers(trees, test.X)
        return cls(
            trees,
            limits,
            drawn,
            own=np.array([score(train.take(r), s[r]) for r, s in zip(rows, seen, strict=True)]),
            test=vote_scores(test, unseen),
            out_of_bag=vote_scores(train, seen, voting=drawn == 0),
            pairs=[distances(test, unseen[:k], said) for k, said in enumerate(unseen)],
        )

    def __len__(self) -> int:
        return len(self.trees)

    def roots(self, count: int) -> int:
        """How many different features the first `count` trees ask about at their roots."""
        return len({int(tree.feature[0]) for tree in self.trees[:count] if tree.n_leaves > 1})

    def apart(self, count: int) -> float:
        """The mean distance between two of the first `count` trees."""
        return float(np.concatenate(self.pairs[:count]).mean())
