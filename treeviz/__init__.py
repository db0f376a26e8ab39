"""Watch decision trees grow and overfit."""

from importlib import import_module
from typing import TYPE_CHECKING

from treeviz import textbook
from treeviz.api.fitting import depth_curve, fit, grow, pruning_path
from treeviz.api.showing import show
from treeviz.datasets import Dataset, load
from treeviz.models import from_sklearn
from treeviz.practice.checker import check

__all__ = [
    "Dataset",
    "TreeClassifier",
    "TreeRegressor",
    "check",
    "depth_curve",
    "fit",
    "from_sklearn",
    "grow",
    "load",
    "pruning_path",
    "read_table",
    "show",
    "textbook",
]

if TYPE_CHECKING:
    from treeviz.datasets.reader import read_table
    from treeviz.models.estimators import TreeClassifier, TreeRegressor
else:
    # These need pandas or scikit-learn, and the lessons must run where neither exists.
    _LATER = {
        "read_table": "treeviz.datasets.reader",
        "TreeClassifier": "treeviz.models.estimators",
        "TreeRegressor": "treeviz.models.estimators",
    }

    def __getattr__(name):
        if name not in _LATER:
            raise AttributeError(f"module 'treeviz' has no attribute {name!r}")
        return getattr(import_module(_LATER[name]), name)

    def __dir__():
        return sorted({*globals(), *__all__})
