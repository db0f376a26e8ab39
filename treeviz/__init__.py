"""Watch decision trees grow and overfit."""

from typing import TYPE_CHECKING

from treeviz import textbook
from treeviz.api import depth_curve, fit, grow, pruning_path, show
from treeviz.datasets import Dataset, load
from treeviz.practice.checker import check

__all__ = [
    "Dataset",
    "check",
    "depth_curve",
    "fit",
    "grow",
    "load",
    "pruning_path",
    "read_table",
    "show",
    "textbook",
]

if TYPE_CHECKING:
    from treeviz.datasets.reader import read_table
else:
    # The reader needs pandas and pyarrow, and the lessons must run where neither exists.
    def __getattr__(name):
        if name != "read_table":
            raise AttributeError(f"module 'treeviz' has no attribute {name!r}")
        from treeviz.datasets.reader import read_table

        return read_table

    def __dir__():
        return sorted({*globals(), *__all__})
