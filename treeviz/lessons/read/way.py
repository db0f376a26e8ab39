"""One row's way from the root to its leaf, with a caption for each node."""

from dataclasses import dataclass, replace

import numpy as np

from treeviz.cart import UNSEEN, Table, Tree, plain
from treeviz.cart.arrays import Floats
from treeviz.cart.paths import follow, path_of
from treeviz.figures import text
from treeviz.figures.growth import Growth
from treeviz.figures.numbers import percent
from treeviz.lessons.common.settings import Settings
from treeviz.lessons.read.row import ROW, TYPED, followed
from treeviz.player import Slider, Story

MOST_SHARES = 5


@dataclass(frozen=True)
class Way:
    tree: Tree  # whose questions and rules also say where this row's missing values go
    path: list[int]  # empty if there is no row to follow
    title: str
    values: Floats
    actual: float | None = None

    @classmethod
    def of(cls, tree: Tree, kind: str, rows: Table, settings: Settings) -> "Way":
        """That of one of the rows, each of which is a `kind`, such as "test row"."""
        if not len(rows):
            return cls(tree, [], "The tree", np.empty(0))
        values, number = followed(rows, settings), min(settings[ROW], len(rows))
        features = (
            replace(feature, has_missing=True) if np.isnan(value) else feature
            for feature, value in zip(tree.features, values, strict=True)
        )
        tree = replace(tree, features=tuple(features))
        path = follow(tree, path_of(tree, int(tree.leaves_of(values[None])[0])))
        kind = kind.capitalize()
        if settings[TYPED]:
            return cls(tree, path, f"{kind} {number}, with your values, in the tree", values)
        return cls(tree, path, f"{kind} {number} in the tree", values, rows.y[number - 1])

    def story(self, growth: Growth, corrects: bool, at_leaf: bool) -> Story:
        """It opens at the root, or else `at_leaf`."""
        if not self.path:
            hint = "Pass X and y to follow a row through it."
            return Story.still("", f"{text.size(self.tree)}.", hint)
        *asking, leaf = self.path
        questions = [self._question(node, k) for k, node in enumerate(asking, 1)]
        steps = [*(str(k) for k in range(1, len(self.path))), "leaf"]
        return Story(
            "Follow one row from the root to its leaf.",
            Slider("Question", steps, len(asking) if at_leaf else 0),
            [*questions, self._arrival(growth, leaf, corrects)],
            [growth.id(node) for node in self.path],
        )

    def _arrival(self, growth: Growth, leaf: int, corrects: bool) -> tuple[str, str]:
        said = growth.predictions[leaf]
        if corrects:
            words = "Boosting scales it by the learning rate, and adds it to the other trees'."
            return f"Correction: {said}.", words
        words = self._mean(leaf) if self.tree.classes is None else self._vote(growth, leaf)
        return f"Prediction: {said}.", words

    def _question(self, node: int, number: int) -> tuple[str, str]:
        split, features = self.tree.split(node), self.tree.features
        feature, value = features[split.feature], self.values[split.feature]
        left = split.goes_left(np.array([value]))[0]
        answer = text.answer(split, features, left)
        name, said = text.label(features, split.feature), text.value(feature, value)
        if value == split.threshold:
            said += f", exactly on the threshold, which {'≤ includes' if left else '< leaves out'}"
        so = "so"
        if np.isnan(value) and feature.fill is not None:
            said += f", and the model fills in {text.name(plain(feature.fill, 7))}"
        elif np.isnan(value):
            so = "and here missing counts as"
        # A diagram always has "yes" on the left.
        side = "left" if answer == "yes" else "right"
        return (
            f"Question {number}: {text.shorten(text.asked(split, features), 160)}?",
            f"This row's {name} is {said}, {so} {answer}: go {side}.",
        )

    def _mean(self, leaf: int) -> str:
        rows = text.count(self.tree.rows[leaf], "training row")
        words = f"That is the {text.average(self.tree)} of this leaf's {rows}."
        if self.actual is None:
            return words
        return f"{words} The row's true value is {plain(float(self.actual), 14)}."

    def _vote(self, growth: Growth, leaf: int) -> str:
        tree, names = self.tree, growth.paint.names
        votes = tree.probabilities[leaf]
        present = [k for k in np.argsort(-votes, kind="stable") if votes[k]]
        shares = [f"{names[k]} ({percent(votes[k])})" for k in present]
        if len(shares) > MOST_SHARES:
            shares[MOST_SHARES:] = ["and others"]
        rows = text.count(tree.rows[leaf], "training row")
        how = "" if tree.weights is None else ", by weight"
        lead = f"This leaf's {rows}{how}"
        if not how and not _are_shares(tree, leaf):
            lead = f"This leaf has {rows}, and its probabilities are"
        words = f"{lead}: {', '.join(shares)}."
        if self.actual is None:
            return words
        verdict = "right" if self.actual == tree.value[leaf] else "wrong"
        actual = "of a new class" if self.actual == UNSEEN else names[int(self.actual)]
        return f"{words} The row really is {actual}: the tree is {verdict}."


def _are_shares(tree: Tree, node: int) -> bool:
    """A model with monotonic constraints may have clipped its probabilities."""
    counts = tree.counts
    return counts is not None and np.allclose(
        counts[node] / tree.rows[node], tree.probabilities[node]
    )
