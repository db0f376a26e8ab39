"""Scores over many divisions of the rows: cross-validation and reshuffles."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from treeviz.analysis.scores import curve, depth_scores, holdout
from treeviz.cart import Limits, PruningPath, Table, Tree, batches, checkpoint, fit_many, prune_path
from treeviz.cart.arrays import Floats, Ints
from treeviz.cart.limits import require_count

Division = tuple[Ints, Ints]  # training rows and test rows


def fold_rows(n: int, folds: int = 5, seed: int = 0) -> list[Division]:
    """Each fold of the shuffled rows held out in turn; with few rows, each row is a fold."""
    require_count("folds", folds, least=2)
    if n < 2:
        raise ValueError(f"cross-validation needs at least 2 rows, not {n}")
    parts = np.array_split(np.random.default_rng(seed).permutation(n), min(folds, n))
    return [(np.concatenate(parts[:i] + parts[i + 1 :]), part) for i, part in enumerate(parts)]


def mean_and_error(scores: Floats) -> tuple[Floats, Floats]:
    """The mean of (folds, candidates) scores, and its standard error."""
    return scores.mean(axis=0), scores.std(axis=0, ddof=1) / np.sqrt(len(scores))


def cross_validate_depths(
    table: Table, limits: Limits, deepest: int, folds: int = 5, seed: int = 0
) -> Floats:
    """(folds, deepest + 1) held-out scores at each depth."""
    trials = _trials(table, fold_rows(len(table), folds, seed), _down_to(limits, deepest))
    return np.array([depth_scores(tree, test, deepest) for tree, test in trials])


def cross_validate_path(
    table: Table,
    limits: Limits,
    path: PruningPath,
    cost: str = "impurity",
    folds: int = 5,
    seed: int = 0,
) -> Floats:
    """(folds, stages) held-out scores along the pruning path of the tree on all of `table`.

    A stage lasts from its alpha to the next one. As in Breiman's CART, the folds' trees are
    pruned at the geometric mean of the two, and for the last stage down to their roots.
    """
    roots = np.sqrt(path.least_alphas())
    typical = np.append(roots[:-1] * roots[1:], np.inf)
    scores = []
    for tree, test in _trials(table, fold_rows(len(table), folds, seed), limits):
        own = prune_path(tree, cost)
        count = len(own.alphas)
        by_own_stage = curve(tree, test, count - own.stage, count)[::-1]
        scores.append(by_own_stage[own.stage_at(typical)])
    return np.array(scores)


def reshuffled_depths(
    table: Table, limits: Limits, deepest: int, test_share: float, seeds: Iterable[int]
) -> tuple[Floats, Floats]:
    """Training and test scores, each (seeds, deepest + 1), with one hold-out for each seed."""
    divisions = [holdout(len(table), test_share, seed) for seed in seeds]
    scores = np.empty((2, len(divisions), deepest + 1))
    for i, (tree, test) in enumerate(_trials(table, divisions, _down_to(limits, deepest))):
        scores[:, i] = depth_scores(tree, None, deepest), depth_scores(tree, test, deepest)
    return scores[0], scores[1]


def _down_to(limits: Limits, deepest: int) -> Limits:
    if limits.max_leaf_nodes is not None:
        raise ValueError("scores by depth do not take max_leaf_nodes")
    depth = deepest if limits.max_depth is None else min(deepest, limits.max_depth)
    return replace(limits, max_depth=depth)


def _trials(
    table: Table, divisions: Sequence[Division], limits: Limits
) -> Iterator[tuple[Tree, Table]]:
    """Each division's tree and test rows, a batch at a time so that they are not all kept."""
    samples = [train for train, _ in divisions]
    for batch in batches(table, samples):
        trees = fit_many(table, samples[batch], limits)
        for tree, (_, test) in zip(trees, divisions[batch], strict=True):
            checkpoint()
            yield tree, table.take(test)
