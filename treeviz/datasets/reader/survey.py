"""What was understood of a file, and the Dataset that it gives for a target."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

import pandas as pd

from treeviz.cart.encoding import LARGEST_TARGET
from treeviz.datasets import Dataset, TableError, Task, default_task

from .columns import Column
from .features import predicts, unfit
from .grid import MOST_CLASSES
from .wording import counted, listed, position_of, quoted


@dataclass(frozen=True, eq=False)
class Survey:
    name: str
    columns: list[Column]
    unnamed: set[str]
    header: int
    separator: str | None
    decimal: str
    sheet: str | None
    sheets: tuple[str, ...]
    notices: list[str]

    def column(self, name: str) -> Column:
        return self.columns[position_of(name, [column.name for column in self.columns], "column")]

    def target(self, name: str | None) -> Column:
        """The column of that name, or else the last that is not empty."""
        if name is not None:
            return self.column(name)
        return next((column for column in self.columns[::-1] if column.filled), self.columns[-1])

    def left_out(self, target: Column, use: Mapping[str, bool]) -> dict[str, str]:
        """The columns that are neither features nor the target, each with the reason."""
        chosen = {self.column(name).name: wanted for name, wanted in use.items()}
        others = [column for column in self.columns if column is not target]
        reasons = {column.name: unfit(column, column.name in self.unnamed) for column in others}
        if all(reasons.values()):  # a poor feature is better than none
            reasons = {column.name: None if column.filled else "empty" for column in others}
        for name in chosen.keys() & reasons.keys():
            reasons[name] = None if chosen[name] else reasons[name] or "your choice"
        return {name: reason for name, reason in reasons.items() if reason}

    def dataset(self, target: str | None, task: Task | None, use: Mapping[str, bool]) -> Dataset:
        answer = self.target(target)
        task = task or default_task(answer.values)
        y = _answers(answer, task)
        left_out = self.left_out(answer, use)
        features = [c for c in self.columns if c is not answer and c.name not in left_out]
        if not features:
            raise TableError(f"No column is left to predict {quoted(answer.name)} from.")
        X = pd.DataFrame({column.name: column.values for column in features}, copy=False)
        notices = [*self.notices, *_told(left_out)]
        if dropped := len(X) - len(y):
            X = X.loc[y.index].reset_index(drop=True)
            notices.append(f"Dropped {counted(dropped, 'row')} with no {quoted(answer.name)}.")
        y = y.reset_index(drop=True)
        notices += [notice for column in [answer, *features] for notice in column.notices]
        if telling := [name for name in X if predicts(X[name], y, task)]:
            notices.append(
                f"{'Each of ' * (len(telling) > 1)}{listed(telling)} alone predicts "
                f"{quoted(answer.name)} perfectly."
                + " Leave it out if it is the answer in disguise."
                * (len(features) > 1)
            )
        about = f"{self.name}: {counted(len(y), 'row')}, predicting {answer.name}."
        return Dataset.of(self.name, X, y, task, typed=True, about=about, notices=tuple(notices))


def _answers(column: Column, task: Task) -> pd.Series:
    """The target's values in the rows that have one."""
    y, name = column.values.dropna().rename(column.name), quoted(column.name)
    numeric = y.dtype.kind == "f"
    if y.empty:
        raise TableError(f"The target {name} has no values.")
    if task == "regression":
        if not numeric:
            raise TableError(f"Regression needs numbers, but the target {name} holds text.")
        if y.abs().max() > LARGEST_TARGET:
            raise TableError(f"The target {name} has values beyond {LARGEST_TARGET}.")
        return y
    if task != "classes":
        raise TableError(f"The task must be classes or regression, not {quoted(task)}.")
    if column.distinct > MOST_CLASSES:
        raise TableError(
            f"The target {name} has {column.distinct:,} different values, and the limit is "
            f"{MOST_CLASSES} classes. Choose {'regression or ' * numeric}another target."
        )
    if not numeric:
        return y
    return y.astype("category" if (y % 1).any() or y.abs().max() >= 2**53 else "int64")


def _told(left_out: Mapping[str, str]) -> list[str]:
    names = defaultdict(list)
    for name, reason in left_out.items():
        names[reason].append(name)
    return [f"Left out ({reason}): {listed(alike, 10)}." for reason, alike in names.items()]
