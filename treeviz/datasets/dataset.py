"""A table that is ready for a lesson."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

from treeviz.cart import Table, Tree, encode
from treeviz.cart.inputs import Column, as_frame, as_vector

from .task import Task, default_task, task_attrs

if TYPE_CHECKING:
    import pandas as pd

# What a tree does in its model: all of the work, a vote, or a correction as in boosting.
Role = Literal["alone", "votes", "corrects"]


class TableError(ValueError):
    """Why a table cannot be used, in one line."""

    def __init__(self, cause: str) -> None:
        super().__init__(" ".join(cause.splitlines()))


@dataclass(frozen=True, eq=False)
class Given:
    """What a caller has settled, and lessons would otherwise do: divide the rows, and grow a tree.

    Rows that were not given are an empty table.
    """

    train: Table
    test: Table
    tree: Tree | None = None
    role: Role = "alone"
    others: Table | None = None  # rows that came as the tree's training rows, and are not
    doubt: str = ""  # why not


@dataclass(frozen=True, eq=False)
class Dataset:
    """Only `X` and `y` need pandas, so the lessons, which use `table`, run on NumPy alone."""

    name: str  # a built-in table's key, or a file's name
    columns: Any  # a dict of arrays by name, or any other X that `fit` takes
    target: Any  # the same with one entry, or any other y
    task: Task
    about: str = ""
    notices: tuple[str, ...] = ()  # what the reader decided, and the user should know
    code: str = ""  # a call in Python that gives this Dataset again, if there is one
    given: Given | None = None
    encoded: Table | None = None  # its `table`, if that is at hand

    @classmethod
    def of(
        cls, name: str, X: Any, y: Any, task: Task | None = None, typed: bool = False, **more: Any
    ) -> "Dataset":
        """From any X and y. Without a `task` the target decides; `more` are the other fields.

        `typed` says that a DataFrame's text is text, even where it spells numbers or dates.
        """
        if typed:
            X = X.astype({title: "category" for title in X if _needs_marking(X[title])})
        return cls(name, X, y, task or default_task(y), **more)

    @cached_property
    def table(self) -> Table:
        if self.given:
            return self.given.train
        if self.encoded is not None:
            return self.encoded
        return encode(self.columns, self.target, regression=self.task == "regression")

    @property
    def tree(self) -> Tree | None:
        """The user's own, which lessons show in place of one that they grow."""
        return self.given.tree if self.given else None

    @property
    def role(self) -> Role:
        return self.given.role if self.given else "alone"

    @cached_property
    def X(self) -> "pd.DataFrame":
        import pandas as pd

        return pd.DataFrame(as_frame(self.columns))

    @cached_property
    def y(self) -> "pd.Series":
        import pandas as pd

        name, values = as_vector(self.target)
        y = pd.Series(values, name="y" if name is None else name)
        y.attrs.update(task_attrs(values, self.task))
        return y


def _needs_marking(cells: Any) -> bool:
    """Whether this is text that would not be taken for categories."""
    try:
        return cells.dtype.kind == "O" and Column(cells, "").kind() != "category"
    except ValueError:
        return True
