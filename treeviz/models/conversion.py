"""From the arrays of a fitted scikit-learn tree to a ScikitTree.

The two number their nodes differently. `theirs` is scikit-learn's `tree_`, and `nodes` holds its
number for each node of ours.
"""

import heapq
from dataclasses import fields, replace
from typing import Any

import numpy as np

from treeviz.cart.arrays import Bools, Floats, Ints
from treeviz.cart.impurities import own_name
from treeviz.cart.splits import Splits
from treeviz.models.columns import Columns
from treeviz.models.tree import BoostedTree, ScikitTree

WORTH_UNIT = 2**1100  # a Tree's `worth` is whole numbers, and no float is lost in units so fine


def read_tree(model: Any, columns: Columns, subset: Ints | None = None, **about: Any) -> ScikitTree:
    """A fitted tree, which read the `subset` of the columns.

    `about` are the fields that it cannot tell: classes, class_names, target, encode and tabulate.
    """
    theirs, classes = model.tree_, about["classes"]
    criterion = own_name(model.criterion)
    impurities = _impurities(model)
    savings = _savings(theirs, impurities)
    nodes, split_nodes, depths = _best_first(theirs, savings.tolist())

    split = nodes[split_nodes]
    asked = theirs.feature[split] if subset is None else subset[theirs.feature[split]]
    gaps_left = theirs.missing_go_to_left[split].astype(bool)
    midway = model.splitter == "best"  # a random threshold may lie anywhere between two rows
    splits, thresholds = columns.splits(asked, theirs.threshold[split], gaps_left, midway)
    columns = columns.with_gaps(columns.owners[asked[_met_gaps(theirs, split)]])
    shown, strict = np.full(len(nodes), np.nan), np.zeros(len(nodes), dtype=bool)
    shown[split_nodes], strict[split_nodes] = thresholds, _are_strict(columns, splits, thresholds)

    rows = theirs.n_node_samples[nodes].astype(np.int64)
    weight = theirs.weighted_n_node_samples[nodes]
    # Balanced weights add up to the rows, so a lone root does not give them away.
    weighted = (weight != rows).any() or (len(rows) == 1 and model.class_weight is not None)
    outputs = theirs.value[nodes, 0]
    if classes is not None and len(classes) > outputs.shape[1]:
        # It was fitted on the classes' positions, and its rows lacked some.
        outputs = outputs @ np.eye(len(classes))[model.classes_.astype(np.intp)]
    if criterion == "squared_error":
        outputs = _with_exact_zeros(outputs, impurities[nodes], split_nodes)
    has_counts = classes is not None and not weighted and not is_constrained(model)
    return ScikitTree(
        features=columns.features,
        criterion=criterion,
        split_nodes=split_nodes,
        splits=splits,
        node_depth=depths,
        rows=rows,
        summary=np.empty((len(nodes), 0)),
        worth=np.array([_worth(s) for s in savings[nodes] * (rows[0] / weight[0])], dtype=object),
        unit=WORTH_UNIT,
        outputs=outputs,
        impurities=impurities[nodes],
        shown=shown,
        strict=strict,
        weight=weight if weighted else None,
        tally=_counts(outputs, rows) if has_counts else None,
        **about,
    )


def as_boosted(tree: ScikitTree) -> BoostedTree:
    """The same tree, in which each split node has the mean of the corrections below it."""
    outputs = tree.outputs.copy()
    for node in tree.split_nodes[::-1]:
        children = [tree.left[node], tree.right[node]]
        outputs[node] = tree.sizes[children] @ outputs[children] / tree.sizes[node]
    outputs = _with_exact_zeros(outputs, tree.impurity, tree.split_nodes)
    held = {field.name: getattr(tree, field.name) for field in fields(tree)}
    return replace(BoostedTree(**held), outputs=outputs, target="correction")


def is_constrained(model: Any) -> bool:
    """Whether what the nodes predict was clipped, to keep it rising or falling with a column."""
    return bool(np.any(getattr(model, "monotonic_cst", None)))


def _impurities(model: Any) -> Floats:
    """By their node, with exactly 0 for a pure one.

    scikit-learn finds a node's sums by subtracting from its parent's. So an impurity that is within
    the rounding error of the parent's sums is none.
    """
    theirs = model.tree_
    weight, splits = theirs.weighted_n_node_samples, np.flatnonzero(theirs.children_left >= 0)
    if hasattr(model, "classes_"):
        sums = 50 * weight
    elif model.criterion in ("absolute_error", "poisson"):
        sums = weight * (theirs.impurity + np.abs(theirs.value[:, 0, 0]))
    else:
        sums = weight * (theirs.impurity + theirs.value[:, 0, 0] ** 2)
    sums[theirs.children_left[splits]] = sums[theirs.children_right[splits]] = sums[splits]
    is_pure = (theirs.impurity * weight < 2e-15 * sums) | (theirs.n_node_samples == 1)
    return np.where(is_pure, 0.0, theirs.impurity)


def _savings(theirs: Any, impurities: Floats) -> Floats:
    """By their node, how much weight × impurity its split removes. A leaf has NaN."""
    left, right = theirs.children_left, theirs.children_right
    costs = theirs.weighted_n_node_samples * impurities
    savings: Floats = np.where(left >= 0, costs - costs[left] - costs[right], np.nan)
    savings[savings < 1e-12 * costs] = 0  # what rounding leaves of no gain
    return savings


def _best_first(theirs: Any, savings: list[float]) -> tuple[Ints, Ints, Ints]:
    """Their node for each of ours, our node at each step, and each node's depth."""
    left, right = theirs.children_left.tolist(), theirs.children_right.tolist()
    nodes, split_nodes, depths = [0], [], [0]
    waiting = [(-savings[0], 0)] if left[0] >= 0 else []
    while waiting:
        _, ours = heapq.heappop(waiting)
        split_nodes.append(ours)
        for child in (left[nodes[ours]], right[nodes[ours]]):
            if left[child] >= 0:
                heapq.heappush(waiting, (-savings[child], len(nodes)))
            nodes.append(child)
            depths.append(depths[ours] + 1)
    return np.array(nodes), np.array(split_nodes, dtype=np.int64), np.array(depths, dtype=np.int64)


def _met_gaps(theirs: Any, split: Ints) -> Bools:
    """Which of these split nodes are sure to have had rows with a missing value.

    One that had none sends gaps to its larger side, and never splits at infinity.
    """
    rows = theirs.n_node_samples
    larger_left = rows[theirs.children_left[split]] > rows[theirs.children_right[split]]
    gaps_left = theirs.missing_go_to_left[split].astype(bool)
    met: Bools = (gaps_left != larger_left) | np.isinf(theirs.threshold[split])
    return met


def _are_strict(columns: Columns, splits: Splits, shown: Floats) -> Bools:
    """Which splits must read "<", since a row could equal the `shown` threshold and go right."""
    strict = np.zeros(len(shown), dtype=bool)
    for k in np.flatnonzero(shown > splits.threshold):
        strict[k] = columns.could_hold(splits.feature[k], float(shown[k]))
    return strict


def _counts(probabilities: Floats, rows: Ints) -> Ints | None:
    """(nodes, classes) the rows of each class, if the probabilities are shares of whole rows."""
    counts = probabilities * rows[:, None]
    are_whole = np.allclose(counts, counts.round(), rtol=1e-12)
    return counts.round().astype(np.int64) if are_whole else None


def _with_exact_zeros(means: Floats, variances: Floats, split_nodes: Ints) -> Floats:
    """A mean that is only a rounding error becomes 0. A leaf keeps what the model predicts."""
    means = means.copy()
    is_zero = np.abs(means[split_nodes, 0]) < 1e-12 * np.sqrt(variances[split_nodes])
    means[split_nodes[is_zero]] = 0
    return means


def _worth(saving: float) -> int | None:
    if np.isnan(saving):
        return None
    top, bottom = saving.as_integer_ratio()
    return top * WORTH_UNIT // bottom
