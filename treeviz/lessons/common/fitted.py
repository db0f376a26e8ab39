"""What a user's model knows of one of its trees, and the tree does not."""

from dataclasses import dataclass

from treeviz.cart.arrays import Floats
from treeviz.datasets import Dataset, Given


@dataclass(frozen=True, eq=False)
class Fitted(Given):
    member: str = ""  # such as "Tree 3", if it is one of several
    alpha: float = 0.0  # the ccp_alpha that it was fitted with
    importances: Floats | None = None  # the whole ensemble's, if it reports any
    warning: str = ""  # what the user must see before trusting the lesson


def fitted(data: Dataset) -> Fitted | None:
    return data.given if isinstance(data.given, Fitted) else None
