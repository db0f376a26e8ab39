"""A grown tree, as flat arrays."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

from .arrays import Array, Bools, Floats, Ints
from .checkpoints import paced
from .impurities import impurity
from .inputs import Feature, Table, encode_like, encode_rows
from .questions import yes_is_left
from .routes import Routes
from .rules import class_outcome, counted, mean_outcome, premises
from .splits import Split, Splits

if TYPE_CHECKING:
    from treeviz.figures.svg import Svg


@dataclass(frozen=True, eq=False, repr=False)
class Tree:
    """Node 0 is the root, and step k makes nodes 2k − 1 (left) and 2k (right).

    So children come after their parents, and the tree after k steps is the first 2k + 1 nodes.
    """

    noise: ClassVar[float] = 0  # the share by which gains that are equal may differ: ours are exact
    corrects: ClassVar[bool] = False  # whether it predicts a correction to other trees

    features: tuple[Feature, ...]
    classes: Array | None
    class_names: tuple[str, ...]
    target: str
    criterion: str

    # One entry a step.
    split_nodes: Ints
    splits: Splits

    # One entry a node.
    node_depth: Ints
    rows: Ints
    summary: Array  # the count of each class, or for regression the mean and the variance
    worth: Array  # rows × gain × unit, as an exact integer; None if it cannot split
    unit: int

    def __len__(self) -> int:
        return len(self.rows)

    def __repr__(self) -> str:
        return f"Tree(n_leaves={self.n_leaves}, depth={self.depth}, criterion={self.criterion!r})"

    @property
    def n_leaves(self) -> int:
        return len(self.split_nodes) + 1

    @property
    def depth(self) -> int:
        return int(self.node_depth.max())

    @property
    def counts(self) -> Ints | None:
        """(nodes, classes)."""
        return None if self.classes is None else self.summary

    @property
    def weights(self) -> Floats | None:
        """What each node's rows weigh, by class or in all. None where every row counts once."""
        return None

    @cached_property
    def sizes(self) -> Array:
        """How much each node counts for, in rows."""
        return self.rows

    @cached_property
    def errors(self) -> Array:
        """How much of that is outside the class that it predicts."""
        wrong: Array = self.rows - self.summary.max(axis=1)
        return wrong

    @cached_property
    def value(self) -> Array:
        """What each node predicts: the code of its most common class, or its mean."""
        return self.summary[:, 0].copy() if self.counts is None else self.counts.argmax(axis=1)

    @cached_property
    def probabilities(self) -> Floats:
        """(nodes, classes) each class's share of the node."""
        if self.counts is None:
            raise ValueError("a regression tree predicts numbers, and has no probabilities")
        return self.counts / self.rows[:, None]

    @cached_property
    def impurity(self) -> Floats:
        return self.summary[:, 1] if self.counts is None else impurity(self.criterion, self.counts)

    @cached_property
    def step(self) -> Ints:
        """The step that split each node, from 1; 0 for a leaf."""
        return self._by_node(np.arange(1, self.n_leaves), leaf=0)

    @cached_property
    def left(self) -> Ints:
        """Each node's left child; −1 for a leaf."""
        return np.where(self.step > 0, 2 * self.step - 1, -1)

    @cached_property
    def right(self) -> Ints:
        return np.where(self.step > 0, 2 * self.step, -1)

    @cached_property
    def parent(self) -> Ints:
        return np.concatenate([[-1], self.split_nodes.repeat(2)])

    @cached_property
    def feature(self) -> Ints:
        return self._by_node(self.splits.feature, leaf=-1)

    @cached_property
    def threshold(self) -> Floats:
        """NaN for leaves and for splits of text."""
        return self._by_node(self.splits.threshold, leaf=np.nan)

    @cached_property
    def gain(self) -> Floats:
        """Impurity less the children's, weighted by their rows: for entropy, information gain.

        A leaf has the gain of the split that it is waiting with, or NaN if it has none.
        """
        pairs = zip(self.worth, self.rows.tolist(), strict=True)
        return np.array(
            [np.nan if worth is None else worth / (self.unit * n) for worth, n in pairs]
        )

    @cached_property
    def weighted_gain(self) -> Floats:
        """Gain × the node's share of all rows. The leaf with the largest is split next."""
        whole = self.unit * int(self.rows[0])
        return np.array([np.nan if worth is None else worth / whole for worth in self.worth])

    @cached_property
    def importances(self) -> Floats:
        """Each feature's share of all the weighted gain; all zero if nothing was gained."""
        totals = np.zeros(len(self.features))
        np.add.at(totals, self.splits.feature, self.weighted_gain[self.split_nodes])
        return totals / (totals.sum() or 1)

    @cached_property
    def yes_is_left(self) -> Bools:
        """Whether each node's question is about its left child, as that of a plain threshold is."""
        sides = np.ones(len(self), dtype=bool)
        marking = np.array([bool(feature.marks) for feature in self.features])
        worded = ~np.isfinite(self.splits.threshold) | marking[self.splits.feature]
        for node in paced(self.split_nodes[worded].tolist()):
            sides[node] = yes_is_left(self.split(node), self.features)
        return sides

    def split(self, node: int) -> Split:
        if not self.step[node]:
            raise ValueError(f"node {node} is a leaf, so it has no split")
        return self.splits.one(self.step[node] - 1, self.features)

    def descend(self, X: Floats) -> Iterator[tuple[Ints, Ints]]:
        """For depth 0, 1, ...: the rows of encoded X that get that far, and their nodes."""
        return self._routes.descend(X)

    def leaves_of(self, X: Floats) -> Ints:
        """The leaf in which each row of encoded X ends."""
        return self._routes.leaves_of(X, self.depth)

    def values_of(self, X: Floats) -> Array:
        """The class code or the mean that each row of encoded X is given."""
        return self.value.take(self.leaves_of(X))

    def predict(self, X: Any) -> Array:
        """For each row of X, a label as it was given in training, or a mean."""
        values = self.values_of(self.encoded(X))
        return values if self.classes is None else self.classes[values]

    def predict_proba(self, X: Any) -> Floats:
        """(rows, classes) the shares of the classes in each row's leaf, in `classes`' order."""
        return self.probabilities[self.leaves_of(self.encoded(X))]

    def score(self, X: Any, y: Any) -> float:
        """The accuracy on these rows, or for regression their R²."""
        table = self.table(X, y)
        predicted = self.values_of(table.X)
        if self.classes is not None:
            return float(np.mean(predicted == table.y))
        error, variance = np.mean((predicted - table.y) ** 2), np.var(table.y - table.y[0])
        return float(1 - error / variance if variance else error == 0)

    def encoded(self, X: Any) -> Floats:
        """New rows as the numbers that the splits ask about."""
        return encode_rows(X, self.features, keep_float32=True)

    def table(self, X: Any, y: Any) -> Table:
        """New rows and their targets, in this tree's codes."""
        names = self.features, self.classes, self.class_names, self.target
        return encode_like(Table(np.empty((0, 0)), np.empty(0), *names), X, y)

    def keep(self, is_split: Bools) -> "Tree":
        """The subtree with only the chosen splits (nodes,) that the root still leads to."""
        kept = [True] * len(self)
        for step, node in enumerate(self.split_nodes.tolist()):
            kept[2 * step + 1] = kept[2 * step + 2] = kept[node] and bool(is_split[node])
        nodes = np.array(kept)
        steps = nodes[1::2]  # a step is kept if the left child that it made is
        new_number = nodes.cumsum() - 1
        kept_arrays: dict[str, Any] = {name: of[nodes] for name, of in self.node_arrays().items()}
        return replace(
            self,
            split_nodes=new_number[self.split_nodes[steps]],
            splits=self.splits.take(steps),
            **kept_arrays,
        )

    def node_arrays(self) -> dict[str, Array]:
        """The fields that have one entry a node."""
        return {name: getattr(self, name) for name in ("node_depth", "rows", "summary", "worth")}

    def rules(self) -> str:
        """The tree as if-then rules, one line a leaf, from left to right."""
        leaves = self.leaves_in_order()
        has_gaps = any(feature.has_missing for feature in self.features)
        pairs = zip(leaves, premises(leaves, self.parent, self.split, self.features), strict=True)
        return "\n".join(premise.rule(self.outcome(leaf), has_gaps) for leaf, premise in pairs)

    def to_svg(
        self,
        *,
        counts: bool = False,
        impurity: bool = False,
        max_depth: int | None = None,
        color: bool = True,
        blank: str | Collection[str] | None = None,
        title: str = "",
    ) -> "Svg":
        """The tree as the text of an SVG picture. Write it to a file with `.save("tree.svg")`.

        `counts` and `impurity` add those to each node. The picture is cut at `max_depth` or, with
        none, where it would pass 255 splits. For an exam, `blank` leaves out the "leaves" or the
        "numbers", or only the "thresholds", "counts" or "impurity"; a list leaves out several.
        """
        from treeviz.figures.svg import to_svg

        return to_svg(self, counts, impurity, max_depth, color, blank, title)

    def _repr_svg_(self) -> str:
        """What a notebook shows."""
        from treeviz.figures.svg import at_a_glance

        return str(at_a_glance(self))

    def conditions(self, nodes: Iterable[int]) -> list[list[str]]:
        """What leads to each node, one condition a feature: ["1 < age ≤ 4", "sex is male"]."""
        found = premises(nodes, self.parent, self.split, self.features)
        return [premise.sentences() for premise in found]

    def outcome(self, node: int) -> str:
        """What a node predicts, and on what evidence."""
        rows, value = int(self.rows[node]), self.value[node]
        if self.counts is None:
            return mean_outcome(value, self.impurity[node], counted(rows), self.impurity[0])
        return class_outcome(self.class_names[value], int(self.counts[node, value]), rows)

    def leaves_in_order(self) -> list[int]:
        """As a diagram has them: "yes" before "no"."""
        leaves, stack = [], [0]
        while stack:
            if self.step[node := stack.pop()]:
                sides = [int(self.left[node]), int(self.right[node])]
                stack += sides[::-1] if self.yes_is_left[node] else sides
            else:
                leaves.append(node)
        return leaves

    @cached_property
    def _routes(self) -> Routes:
        return Routes(self.splits, self.step)

    def _by_node(self, by_step: Array, leaf: float) -> Array:
        values = np.full(len(self), leaf, dtype=by_step.dtype)
        values[self.split_nodes] = by_step
        return values
