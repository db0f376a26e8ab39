"""The settings that decide how a tree is scored and where it stops."""

from dataclasses import dataclass
from numbers import Integral

from .impurities import CRITERIA


@dataclass(frozen=True)
class Limits:
    """Each setting means what it means in scikit-learn; None is no limit."""

    criterion: str = "gini"
    max_depth: int | None = None
    min_samples_split: int = 2
    min_samples_leaf: int = 1
    max_leaf_nodes: int | None = None
    max_features: int | None = None  # how many each node draws at random, in a random forest

    def __post_init__(self) -> None:
        if self.criterion not in CRITERIA:
            choices = f"{', '.join(CRITERIA[:-1])} or {CRITERIA[-1]}"
            raise ValueError(f"criterion must be {choices}, not {self.criterion!r}")
        require_count("min_samples_split", self.min_samples_split, least=2)
        require_count("min_samples_leaf", self.min_samples_leaf, least=1)
        if self.max_depth is not None:
            require_count("max_depth", self.max_depth, least=0)
        if self.max_leaf_nodes is not None:
            require_count("max_leaf_nodes", self.max_leaf_nodes, least=1)
        if self.max_features is not None:
            require_count("max_features", self.max_features, least=1)

    @property
    def regression(self) -> bool:
        return self.criterion == "squared_error"


def require_count(name: str, value: object, least: int) -> None:
    """Refuse a setting that is not a whole number of at least `least`."""
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise ValueError(f"{name} must be a whole number of at least {least}, not {value!r}")
