"""The ways in: `read_model` for whatever a user fitted, and `from_sklearn` for one of its trees."""

from typing import Any

from treeviz.cart import Tree
from treeviz.cart.inputs import as_vector
from treeviz.models.columns import Columns
from treeviz.models.inputs import Encoded, Inputs
from treeviz.models.labels import as_labels, checked_names, names_for
from treeviz.models.members import unwrap
from treeviz.models.model import Model, OwnModel, ScikitModel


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
    inputs = Inputs.of(steps, last)
    read: Model
    if family == "ours":
        read = _own(inputs, X, y, feature_names, class_names)
    else:
        read = _scikit(inputs, family, X, y, feature_names, class_names)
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


def _scikit(
    inputs: Inputs, family: str, X: Any, y: Any, feature_names: Any, class_names: Any
) -> ScikitModel:
    target, classes = _name_of(y) or "y", getattr(inputs.last, "classes_", None)
    columns = Columns.of(inputs.sources(X, feature_names))
    names, training = names_for(classes, class_names), None
    if X is not None:
        training = Encoded.of(X, as_labels(y, classes, names), inputs, columns, training=True)
    return ScikitModel(inputs, family, classes, names, target, columns, training)


def _own(inputs: Inputs, X: Any, y: Any, feature_names: Any, class_names: Any) -> OwnModel:
    grown: Tree = getattr(inputs.last, "tree_", inputs.last)
    target, names = _name_of(y) or grown.target, None
    if inputs.steps:
        names = [
            source.label if source.feature.fill is None else f"imputed {source.label}"
            for source in inputs.sources(X, feature_names)
        ]
    elif feature_names is not None:
        names = checked_names(feature_names, len(grown.features), "feature_names", "columns")
    named = grown.class_names if class_names is None else names_for(grown.classes, class_names)
    training = None if X is None else (X, y)
    return OwnModel(inputs, "ours", grown.classes, named, target, grown, names, training)


def _name_of(y: Any) -> str | None:
    return None if y is None else as_vector(y)[0]
