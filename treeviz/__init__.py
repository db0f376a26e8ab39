"""Watch decision trees grow and overfit."""

from treeviz.api import depth_curve, fit, grow, pruning_path, show
from treeviz.datasets import Dataset, load
from treeviz.datasets.reader import read_table

__all__ = ["Dataset", "depth_curve", "fit", "grow", "load", "pruning_path", "read_table", "show"]
