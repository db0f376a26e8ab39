"""To and from scikit-learn, which is imported only when one of its trees is fitted."""

from treeviz.models.code import constructor, recipe
from treeviz.models.members import is_model
from treeviz.models.model import Model
from treeviz.models.reading import from_sklearn, read_model
from treeviz.models.scikit import SHARED_CRITERIA, as_arrays, can_ask, scikit_tree

__all__ = [
    "SHARED_CRITERIA",
    "Model",
    "as_arrays",
    "can_ask",
    "constructor",
    "from_sklearn",
    "is_model",
    "read_model",
    "recipe",
    "scikit_tree",
]
