"""A table that is ready for a lesson."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import pandas as pd

from treeviz.cart import Table, encode

Task = Literal["classes", "regression"]
MOST_NUMBERED_CLASSES = 12


class TableError(ValueError):
    """Why a table cannot be used, in one line."""

    def __init__(self, cause: str) -> None:
        super().__init__(" ".join(cause.splitlines()))


@dataclass(frozen=True, eq=False)
class Dataset:
    name: str  # a built-in table's key, or a file's name
    X: pd.DataFrame
    y: pd.Series
    task: Task
    about: str = ""
    notices: tuple[str, ...] = ()  # what the reader decided, and the user should know
    code: str = ""  # a call in Python that gives this Dataset again, if there is one

    @cached_property
    def table(self) -> Table:
        return encode(self.X, self.y, regression=self.task == "regression")


def default_task(y: pd.Series) -> Task:
    """Text and a few whole numbers are classes. Other numbers are a regression."""
    if y.dtype.kind not in "fiu":
        return "classes"
    values = y.dropna().unique()
    few = len(values) <= MOST_NUMBERED_CLASSES
    return "classes" if few and (values == values.round()).all() else "regression"
