"""A user's fitted model, read as it is. Nothing here fits, or changes the model."""

from dataclasses import dataclass, field, fields, replace
from functools import cached_property, partial
from numbers import Integral
from typing import Any, NamedTuple

import numpy as np

from treeviz.cart import Table, Tree
from treeviz.cart.arrays import Array, Floats
from treeviz.models.columns import Columns
from treeviz.models.members import drawn_rows, keeps_no_rows, members_of, residuals, unwrap
from treeviz.models.reader import Reader, listed, names_for, target_name, targets
from treeviz.models.recount import recounted
from treeviz.models.tree import ModelTree, is_constrained, read_tree


class Member(NamedTuple):
    tree: Tree
    rows: Table | None = None
    doubt: str | None = None


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    """One tree or many, each read when it is first asked for. Members count from 0."""

    name: str  # such as "RandomForestClassifier"
    family: str  # "tree", "forest", "bagging", "boosting", "adaboost", or "ours"
    classes: Array | None  # the model's: gradient boosting's members have none
    class_names: tuple[str, ...]
    target: str
    _parts: list[Any]
    _reader: Reader
    _columns: Columns
    _given: tuple[Any, Any] | None
    _read: dict[int, Member] = field(default_factory=dict)

    def __repr__(self) -> str:
        return f"Model({self.name}, size={self.size})"

    @property
    def size(self) -> int:
        return len(self._parts)

    def member(self, k: int = 0) -> Tree:
        """See `ScikitTree` for what it holds. Its own figures never come from X and y."""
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
        if self.family != "boosting":
            return f"tree {k}"
        per_round = self._reader.last.estimators_.shape[1]
        round_, code = divmod(k, per_round)
        if self.classes is None:
            return f"round {round_ + 1}"
        return f"round {round_ + 1}, class {self.class_names[code if per_round > 1 else 1]}"

    def table(self, X: Any, y: Any, k: int = 0) -> Table:
        """Any rows, as the members read them. In gradient boosting y is member k's residuals."""
        if self.family == "ours":
            table = self._ours.table(self._reader.transformed(X), y)
            return replace(table, features=self._columns.features, class_names=self.class_names)
        return self._table(*self._encoded(X, y), k)

    @property
    def _ours(self) -> Tree:
        tree: Tree = getattr(self._parts[0], "tree_", self._parts[0])
        return tree

    @cached_property
    def _training(self) -> tuple[Floats, Floats, Array] | None:
        return self._given and self._encoded(*self._given)

    def _encoded(self, X: Any, y: Any) -> tuple[Floats, Floats, Array]:
        """The rows as the model's trees read them and as ours do, and their targets."""
        numbers = self._reader.numbers(X)
        if len(numbers) == 0:
            raise ValueError("X is empty")
        return numbers, self._columns.decode(numbers), targets(y, self.classes, len(numbers))

    def _encode(self, X: Any) -> Floats:
        if self.family == "ours":
            return self._ours.encoded(self._reader.transformed(X))
        return self._columns.decode(self._reader.numbers(X))

    def _table(self, numbers: Floats, X: Floats, y: Array, k: int) -> Table:
        if self.family == "boosting":
            if self.classes is not None and y.min() < 0:
                raise ValueError("y holds a class that the model was not fitted on")
            y = residuals(self._reader.last, k, numbers, y)
        return Table(X, y, self._named.features, **self._about)

    @property
    def _about(self) -> dict[str, Any]:
        if self.family == "boosting":
            return {"classes": None, "class_names": (), "target": "residual"}
        return {"classes": self.classes, "class_names": self.class_names, "target": self.target}

    @cached_property
    def _named(self) -> Columns:
        """The columns, knowing which have gaps: from the rows, or else from the first tree."""
        if self._training:
            return self._columns.with_gaps(np.isnan(self._training[1]).any(axis=0))
        return self._columns

    def _member(self, k: int) -> Member:
        if isinstance(k, bool) or not isinstance(k, Integral) or not 0 <= k < self.size:
            raise ValueError(f"tree must be a whole number from 0 to {self.size - 1}, not {k!r}")
        if k not in self._read:
            self._read[k] = (
                self._checked(k, self._tree(k)) if self._given else Member(self._tree(k))
            )
        return self._read[k]

    def _tree(self, k: int) -> Tree:
        ways: dict[str, Any] = {"encode": self._encode, "tabulate": partial(self.table, k=k)}
        if self.family == "ours":
            tree = replace(
                self._ours, features=self._columns.features, class_names=self.class_names
            )
            if isinstance(tree, ModelTree):
                return replace(tree, **ways)
            return ModelTree(**{f.name: getattr(tree, f.name) for f in fields(tree)}, **ways)
        subset = self._reader.last.estimators_features_[k] if self.family == "bagging" else None
        return read_tree(self._parts[k], self._named, subset, **self._about, **ways)

    def _checked(self, k: int, tree: Tree) -> Member:
        last = self._reader.last
        if keeps_no_rows(last, self.family):
            return Member(tree, None, f"{self.name} does not record which rows each tree saw.")
        if self.family == "ours":
            assert self._given
            table = self.table(*self._given)
        else:
            assert self._training
            table = self._table(*self._training, k)
        rows = table.take(drawn_rows(last, self.family, k, len(table)))
        plain_values = self.family != "boosting" and not is_constrained(self._parts[k])
        if counted := recounted(tree, rows, plain_values):
            return Member(counted, rows)
        fitted_on = getattr(last, "_n_samples", int(tree.rows[0]))
        if fitted_on != len(table):
            cause = f"it counts {fitted_on:,} rows, and they have {len(table):,}"
        elif self.family in ("forest", "bagging"):
            cause = "they differ, or are in another order"
        else:
            cause = "they give other counts"
        return Member(
            tree, None, f"X and y are not the rows that the model was fitted on: {cause}."
        )


def read_model(
    model: Any, X: Any = None, y: Any = None, feature_names: Any = None, class_names: Any = None
) -> Model:
    """A fitted tree or ensemble, also in a Pipeline or a search, with its training rows.

    `feature_names` name the columns of X. `class_names` is a list in the order of the model's
    `classes_`, or a dict by label.
    """
    if (X is None) != (y is None):
        raise ValueError("pass both X and y, or neither")
    steps, last, family = unwrap(model)
    if family == "ours":
        tree = getattr(last, "tree_", last)
        reader, classes = Reader(steps, last if steps else None), tree.classes
        target = tree.target if y is None else target_name(y)
        class_names = tree.class_names or None if class_names is None else class_names
        names = None
        if steps:
            names = [source.label for source in reader.sources(X, feature_names)]
        elif feature_names is not None:
            names = listed(feature_names, len(tree.features), "feature_names", "columns")
        features = tree.features
        if names:
            features = tuple(replace(f, name=name) for f, name in zip(features, names, strict=True))
        columns = Columns(features, (), np.empty(0, dtype=np.int64))
    else:
        reader, classes, target = (
            Reader(steps, last),
            getattr(last, "classes_", None),
            target_name(y),
        )
        columns = Columns.of(reader.sources(X, feature_names))
    given = None if X is None else (X, y)
    parts, named = members_of(last, family), names_for(classes, class_names)
    read = Model(type(last).__name__, family, classes, named, target, parts, reader, columns, given)
    read.member(0)  # so that whatever is wrong with X and y is said now
    return read


def from_sklearn(
    model: Any,
    feature_names: Any = None,
    class_names: Any = None,
    *,
    X: Any = None,
    y: Any = None,
    tree: int | None = None,
) -> Tree:
    """A fitted scikit-learn tree as a Tree, which predicts what it does on every row.

    The model may be in a Pipeline or a search, and `tree` picks a member of an ensemble. With
    weights, a model keeps no `counts`: they are None, unless X and y are its training rows.
    """
    read = read_model(model, X, y, feature_names, class_names)
    if tree is None and read.size > 1:
        raise ValueError(f"this {read.name} has {read.size} trees: pick one, as in tree=0")
    k = 0 if tree is None else tree
    if doubt := read.doubt(k):
        raise ValueError(doubt)
    return read.member(k)
