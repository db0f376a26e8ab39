"""A user's fitted model, as trees to draw. Nothing here fits, or changes the model."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, fields, replace
from functools import cached_property, partial
from numbers import Integral
from typing import Any, NamedTuple

import numpy as np

from treeviz.cart import Table, Tree
from treeviz.cart.arrays import Array, Floats
from treeviz.models.columns import Columns
from treeviz.models.conversion import as_boosted, is_constrained, read_tree
from treeviz.models.inputs import Encoded, Inputs
from treeviz.models.labels import as_labels
from treeviz.models.members import drawn_rows, keeps_no_rows, members_of, residuals
from treeviz.models.recount import recounted, why_not_its_rows
from treeviz.models.tree import ModelTree


class Member(NamedTuple):
    """What `member`, `rows_of` and `doubt` tell of one tree."""

    tree: Tree
    rows: Table | None = None
    doubt: str | None = None


@dataclass(frozen=True, eq=False, repr=False)
class Model(ABC):
    """One tree or many, each read when it is first asked for. Members count from 0."""

    inputs: Inputs
    family: str  # "tree", "forest", "bagging", "boosting", "adaboost", or "ours"
    classes: Array | None  # the model's: gradient boosting's members have none
    class_names: tuple[str, ...]
    target: str

    def __repr__(self) -> str:
        return f"Model({self.name}, size={self.size})"

    @property
    def name(self) -> str:
        """Such as "RandomForestClassifier"."""
        return type(self.inputs.last).__name__

    @cached_property
    def size(self) -> int:
        return len(members_of(self.inputs.last, self.family))

    @property
    def records_rows(self) -> bool:
        """Whether it can be known which rows each member saw."""
        return not keeps_no_rows(self.inputs.last, self.family)

    @property
    def importances(self) -> Floats | None:
        """By feature, as scikit-learn reports them for the whole model, if it does."""
        return None

    def estimator(self, k: int = 0) -> Any:
        """Member k as the user's model holds it, with the settings that it was fitted with."""
        return members_of(self.inputs.last, self.family)[k]

    def member(self, k: int = 0) -> Tree:
        """See `ScikitTree` for what it holds. Only its `counts` may come from X and y."""
        return self._member(k).tree

    def rows_of(self, k: int = 0) -> Table | None:
        """The rows that member k saw, each once, so that they give its `rows` and `counts`.

        It is None without X and y, and when they are not those rows, for which see `doubt`.
        """
        return self._member(k).rows

    def doubt(self, k: int = 0) -> str | None:
        """If X and y were given and `rows_of` is None all the same, a sentence that says why."""
        return self._member(k).doubt

    def title(self, k: int = 0) -> str:
        """Such as "tree 3", or for boosting "round 2, class setosa"."""
        return f"tree {k}"

    @abstractmethod
    def table(self, X: Any, y: Any, k: int = 0) -> Table:
        """Any rows, as the members read them. In gradient boosting y is member k's residuals."""

    @abstractmethod
    def _read(self, k: int) -> Member: ...

    @cached_property
    def _members(self) -> dict[int, Member]:
        return {}

    def _member(self, k: int) -> Member:
        if isinstance(k, bool) or not isinstance(k, Integral) or not 0 <= k < self.size:
            raise ValueError(f"tree must be a whole number from 0 to {self.size - 1}, not {k!r}")
        if k not in self._members:
            self._members[k] = self._read(k)
        return self._members[k]


@dataclass(frozen=True, eq=False, repr=False)
class ScikitModel(Model):
    """A tree or an ensemble that scikit-learn grew."""

    columns: Columns
    training: Encoded | None

    @property
    def importances(self) -> Floats | None:
        """A category's one-hot columns are added up. Bagging reports none."""
        shares = getattr(self.inputs.last, "feature_importances_", None)
        if shares is None or not np.isfinite(shares).all():
            return None
        totals = np.zeros(len(self.columns.features))
        np.add.at(totals, self.columns.owners, shares)
        return totals

    def title(self, k: int = 0) -> str:
        if self.family != "boosting":
            return super().title(k)
        per_round = self.inputs.last.estimators_.shape[1]
        before, code = divmod(k, per_round)
        if self.classes is None:
            return f"round {before + 1}"
        return f"round {before + 1}, class {self.class_names[code if per_round > 1 else 1]}"

    def table(self, X: Any, y: Any, k: int = 0) -> Table:
        y = as_labels(y, self.classes, self.class_names)
        return self._table(Encoded.of(X, y, self.inputs, self.columns), k)

    @cached_property
    def _informed(self) -> Columns:
        """The columns, with what the given rows tell of them."""
        return self.columns.informed_by(self.training.X) if self.training else self.columns

    def _encode(self, X: Any) -> Floats:
        return self.columns.decode(self.inputs.numbers(X))

    def _table(self, rows: Encoded, k: int) -> Table:
        y = rows.y
        if self.family == "boosting":
            y = residuals(self.inputs.last, k, rows.numbers, y)
        return Table(rows.X, y, self._informed.features, **self._target)

    @property
    def _target(self) -> dict[str, Any]:
        """What a member was fitted to."""
        if self.family == "boosting":
            return {"classes": None, "class_names": (), "target": "residual"}
        return {"classes": self.classes, "class_names": self.class_names, "target": self.target}

    def _read(self, k: int) -> Member:
        whole, part = self.inputs.last, self.estimator(k)

        def read(columns: Columns) -> Tree:
            subset = whole.estimators_features_[k] if self.family == "bagging" else None
            tabulate = partial(self.table, k=k)
            tree = read_tree(
                part, columns, subset, encode=self._encode, tabulate=tabulate, **self._target
            )
            return as_boosted(tree) if self.family == "boosting" else tree

        if self.training is None:
            return Member(read(self.columns))
        if not self.records_rows:
            doubt = f"{self.name} does not record which rows each tree saw."
            return Member(read(self.columns), None, doubt)
        table = self._table(self.training, k)
        rows = table.take(drawn_rows(whole, self.family, k, len(table)))
        predicts_averages = self.family != "boosting" and not is_constrained(part)
        if counted := recounted(read(self._informed), rows, predicts_averages):
            return Member(counted, rows)
        tree = read(self.columns)  # other rows have no say in how its questions are worded
        return Member(tree, None, why_not_its_rows(tree, table, getattr(whole, "_n_samples", None)))


@dataclass(frozen=True, eq=False, repr=False)
class OwnModel(Model):
    """A tree of ours, which needs only its new names and the steps before it."""

    grown: Tree
    feature_names: list[str] | None
    training: tuple[Any, Any] | None

    def table(self, X: Any, y: Any, k: int = 0) -> Table:
        y = as_labels(y, self.classes, self.class_names)
        return replace(self.grown.table(self.inputs.transformed(X), y), **self._renamed)

    def _encode(self, X: Any) -> Floats:
        return self.grown.encoded(self.inputs.transformed(X))

    @cached_property
    def _renamed(self) -> dict[str, Any]:
        features = self.grown.features
        if names := self.feature_names:
            features = tuple(replace(f, name=n) for f, n in zip(features, names, strict=True))
        return {"features": features, "class_names": self.class_names, "target": self.target}

    def _read(self, k: int) -> Member:
        kind = type(self.grown) if isinstance(self.grown, ModelTree) else ModelTree
        held = {field.name: getattr(self.grown, field.name) for field in fields(self.grown)}
        held.update(self._renamed, encode=self._encode, tabulate=self.table)
        tree = kind(**held)
        if self.training is None:
            return Member(tree)
        rows = self.table(*self.training)
        if counted := recounted(tree, rows, predicts_averages=True):
            return Member(counted, rows)
        return Member(tree, None, why_not_its_rows(tree, rows))
