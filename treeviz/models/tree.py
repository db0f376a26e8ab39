"""A fitted scikit-learn tree as one of ours. What whoever draws it must know is in `ScikitTree`."""

import heapq
from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from treeviz.cart import Split, Table, Tree, plain
from treeviz.cart.arrays import Array, Bools, Floats, Ints
from treeviz.cart.rules import counted, mean_outcome, purity
from treeviz.models.columns import Columns

SYNONYMS = {"log_loss": "entropy", "friedman_mse": "squared_error"}
UNIT = 2**1100  # so fine that no float is lost in a whole number of them


@dataclass(frozen=True)
class ShortSplit(Split):
    """Its threshold is the short number that is shown, and `bound` is the one that decides."""

    bound: float = np.inf
    is_strict: bool = False

    @property
    def strict(self) -> bool:
        return self.is_strict

    def goes_left(self, column: Floats) -> Bools:
        return Split(self.feature, self.bound, None, self.missing_left).goes_left(column)


@dataclass(frozen=True, eq=False, repr=False)
class ModelTree(Tree):
    """A tree that is part of a model, and takes new rows as that model does."""

    encode: Callable[[Any], Floats]
    tabulate: Callable[[Any, Any], Table]

    def encoded(self, X: Any) -> Floats:
        return self.encode(X)

    def table(self, X: Any, y: Any) -> Table:
        return self.tabulate(X, y)


@dataclass(frozen=True, eq=False, repr=False)
class ScikitTree(ModelTree):
    """Every figure is the model's own. It differs from a tree that we grew in these ways.

    - `rows` are whole rows. A row that a bootstrap drew three times is one row of weight 3.
    - `weights` is None unless weights decide. Then `value`, `probabilities`, `impurity`, the gains
      and pruning follow the weights, and the class predicted need not have the most rows.
    - **`counts` may be None for classes too.** A model keeps no counts where it has weights or
      monotonic constraints, so they are known only from the X and y that it was fitted on. Tell
      regression by `classes is None`. `probabilities` and `rows` are always there.
    - `criterion` may also be "absolute_error", whose values are medians, or "poisson". The
      `impurity` of those is not a variance.
    - Where the model sends the short `threshold` itself right, and a row could have that value,
      the split is `strict` and reads "< 1.6". Route rows with `goes_left` or `descend` alone.
    - A leaf has no split waiting, so its gain is NaN.
    """

    noise: ClassVar[float] = 1e-9

    # One entry a node.
    outputs: Floats  # (nodes, classes) probabilities, or (nodes, 1) predictions
    impurities: Floats
    shown: Floats  # thresholds
    strict: Bools
    weight: Floats | None
    tally: Ints | None

    @property
    def counts(self) -> Ints | None:
        return self.tally

    @cached_property
    def weights(self) -> Floats | None:
        if self.weight is None or self.classes is None:
            return self.weight
        return self.outputs * self.weight[:, None]

    @cached_property
    def sizes(self) -> Array:
        return self.rows if self.weight is None else self.weight * (self.rows[0] / self.weight[0])

    @cached_property
    def errors(self) -> Array:
        if self.weight is None and self.tally is not None:
            return self.rows - self.tally[np.arange(len(self)), self.value]
        wrong: Floats = self.sizes * (1 - self.probabilities.max(axis=1))
        return wrong

    @cached_property
    def value(self) -> Array:
        return self.outputs[:, 0] if self.classes is None else self.outputs.argmax(axis=1)

    @cached_property
    def probabilities(self) -> Floats:
        return super().probabilities if self.classes is None else self.outputs

    @cached_property
    def impurity(self) -> Floats:
        return self.impurities

    @cached_property
    def gain(self) -> Floats:
        gain: Floats = self.weighted_gain * (self.rows[0] / self.sizes)
        return gain

    @cached_property
    def threshold(self) -> Floats:
        return np.where(self.step > 0, self.shown, np.nan)

    def split(self, node: int) -> Split:
        exact = super().split(node)
        if exact.threshold is None:
            return exact
        asked = exact.feature, float(self.shown[node]), None, exact.missing_left
        return ShortSplit(*asked, bound=exact.threshold, is_strict=bool(self.strict[node]))

    def node_arrays(self) -> dict[str, Array]:
        names = "outputs", "impurities", "shown", "strict", "weight", "tally"
        more = {name: array for name in names if (array := getattr(self, name)) is not None}
        return super().node_arrays() | more

    def outcome(self, node: int) -> str:
        value, rows = self.value[node], counted(int(self.rows[node]))
        weight = None if self.weight is None else f"weight {plain(self.weight[node], digits=4)}"
        if self.classes is None:
            spread = self.impurity[node] if self.criterion == "squared_error" else None
            scale = float(self.value.var()) if spread is None else self.impurity[0]
            return mean_outcome(value, spread, f"{rows}, {weight}" if weight else rows, scale)
        percent = purity(self.outputs[node, value])
        if weight:
            share = f"{percent} of {weight}"
        elif self.tally is None or self.tally[node, value] != round(
            self.outputs[node, value] * self.rows[node], 6
        ):
            share = f"probability {percent}"  # which a constraint may have moved
        else:
            share = f"{percent} pure"
        return f"{self.class_names[value]} ({rows}, {share})"


@dataclass(frozen=True, eq=False, repr=False)
class BoostedTree(ScikitTree):
    """Its splits and impurities are those of the residuals, and its values are corrections.

    scikit-learn puts the step that lowers the loss most in each leaf, and leaves mean residuals,
    which may be on another scale, above. Here those nodes have the mean correction of their rows.
    """

    corrects: ClassVar[bool] = True

    @classmethod
    def of(cls, tree: ScikitTree) -> "BoostedTree":
        outputs = tree.outputs.copy()
        for node in tree.split_nodes[::-1]:
            children = [tree.left[node], tree.right[node]]
            outputs[node] = tree.sizes[children] @ outputs[children] / tree.sizes[node]
        outputs = _dusted(outputs, tree.impurity, tree.split_nodes)
        held = {field.name: getattr(tree, field.name) for field in fields(tree)}
        return replace(cls(**held), outputs=outputs, target="correction")

    def outcome(self, node: int) -> str:
        rows = counted(int(self.rows[node]))
        return f"correction {mean_outcome(self.value[node], None, rows, self.impurity[0])}"


def read_tree(model: Any, columns: Columns, subset: Ints | None = None, **about: Any) -> ScikitTree:
    """A fitted tree, which read the `subset` of the columns. `about` is what it does not know."""
    theirs = model.tree_
    weight, left, right = (
        theirs.weighted_n_node_samples,
        theirs.children_left,
        theirs.children_right,
    )
    impurities = _impurities(model)
    costs = weight * impurities
    savings = np.where(left >= 0, costs - costs[left] - costs[right], np.nan)
    savings[savings < 1e-12 * costs] = 0  # what rounding leaves of no gain
    nodes, split_nodes, depths = _best_first(left.tolist(), right.tolist(), savings.tolist())

    split = nodes[split_nodes]
    asked = theirs.feature[split] if subset is None else subset[theirs.feature[split]]
    gaps_left = theirs.missing_go_to_left[split].astype(bool)
    midway = model.splitter == "best"  # a random threshold may lie anywhere between two rows
    splits, thresholds = columns.splits(asked, theirs.threshold[split], gaps_left, midway)
    # A node that met no gaps sends them to its larger side, so any other gives its gaps away.
    larger_left = theirs.n_node_samples[left[split]] > theirs.n_node_samples[right[split]]
    met_gaps = (gaps_left != larger_left) | np.isinf(theirs.threshold[split])
    columns = columns.with_gaps(columns.owners[asked[met_gaps]])
    shown, strict = np.full(len(nodes), np.nan), np.zeros(len(nodes), dtype=bool)
    shown[split_nodes] = thresholds
    for k in np.flatnonzero(thresholds > splits.threshold):
        strict[split_nodes[k]] = columns.could_hold(splits.feature[k], float(thresholds[k]))

    rows, weight = theirs.n_node_samples[nodes].astype(np.int64), weight[nodes]
    outputs = theirs.value[nodes, 0]
    if about["classes"] is not None and len(about["classes"]) > outputs.shape[1]:
        # It was fitted on the classes' positions, and its rows lacked some.
        outputs = outputs @ np.eye(len(about["classes"]))[model.classes_.astype(np.intp)]
    criterion = SYNONYMS.get(model.criterion, model.criterion)
    if criterion == "squared_error":
        outputs = _dusted(outputs, impurities[nodes], split_nodes)
    # Balanced weights add up to the rows, so a lone root does not give them away.
    weighted = (weight != rows).any() or (len(rows) == 1 and model.class_weight is not None)
    counts = outputs * rows[:, None]
    is_counted = about["classes"] is not None and not weighted and not is_constrained(model)
    is_counted = is_counted and np.allclose(counts, counts.round(), rtol=1e-12)
    return ScikitTree(
        features=columns.features,
        criterion=criterion,
        split_nodes=split_nodes,
        splits=splits,
        node_depth=depths,
        rows=rows,
        summary=np.empty((len(nodes), 0)),
        worth=np.array([_whole(s) for s in savings[nodes] * (rows[0] / weight[0])], dtype=object),
        unit=UNIT,
        outputs=outputs,
        impurities=impurities[nodes],
        shown=shown,
        strict=strict,
        weight=weight if weighted else None,
        tally=counts.round().astype(np.int64) if is_counted else None,
        **about,
    )


def is_constrained(model: Any) -> bool:
    """Whether what the nodes predict was clipped, to keep it rising or falling with a column."""
    return bool(np.any(getattr(model, "monotonic_cst", None)))


def _best_first(left: list[int], right: list[int], savings: list[float]) -> tuple[Ints, Ints, Ints]:
    """Their node for each of ours, our node at each step, and each node's depth."""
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


def _dusted(means: Floats, variances: Floats, split_nodes: Ints) -> Floats:
    """With 0 for what rounding leaves of it. A leaf keeps exactly what the model predicts."""
    means = means.copy()
    is_dust = np.abs(means[split_nodes, 0]) < 1e-12 * np.sqrt(variances[split_nodes])
    means[split_nodes[is_dust]] = 0
    return means


def _whole(saving: float) -> int | None:
    if np.isnan(saving):
        return None
    top, bottom = saving.as_integer_ratio()
    return top * UNIT // bottom


def _impurities(model: Any) -> Floats:
    """They are differences of sums, which leave a pure node a trace of its parent's."""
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
