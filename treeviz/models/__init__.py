"""To and from scikit-learn, which is imported only when one of its trees is fitted."""

from treeviz.models.code import constructor, recipe
from treeviz.models.scikit import as_arrays, can_ask, scikit_tree

__all__ = ["as_arrays", "can_ask", "constructor", "recipe", "scikit_tree"]
