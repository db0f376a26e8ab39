"""The kinds of Tree that come from a model. `ScikitTree` says how they differ from our own."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from treeviz.cart import Split, Table, Tree, plain
from treeviz.cart.arrays import Array, Bools, Floats, Ints
from treeviz.cart.rules import counted, mean_outcome, purity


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
    shown: Floats  # the short thresholds
    strict: Bools
    weight: Floats | None  # of all its rows together
    tally: Ints | None  # what `counts` gives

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
        elif self._is_share_of_rows(node, value):
            share = f"{percent} pure"
        else:
            share = f"probability {percent}"
        return f"{self.class_names[value]} ({rows}, {share})"

    def _is_share_of_rows(self, node: int, code: int) -> bool:
        """Whether a class's probability is known to be that. A constraint may have moved it."""
        rows = round(self.outputs[node, code] * self.rows[node], 6)
        return self.tally is not None and bool(self.tally[node, code] == rows)


@dataclass(frozen=True, eq=False, repr=False)
class BoostedTree(ScikitTree):
    """Its splits and impurities are those of the residuals, and its values are corrections.

    scikit-learn puts the step that lowers the loss most in each leaf, and leaves mean residuals,
    which may be on another scale, above. Here those nodes have the mean correction of their rows.
    """

    corrects: ClassVar[bool] = True

    def outcome(self, node: int) -> str:
        rows = counted(int(self.rows[node]))
        return f"correction {mean_outcome(self.value[node], None, rows, self.impurity[0])}"
