"""What was understood of a file, and the Dataset that it gives for a target."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import pandas as pd

from treeviz.cart.inputs import LARGEST_TARGET
from treeviz.datasets import Dataset, TableError, Task, default_task

from .columns import Column
from .features import predicts, unfit
from .grid import MOST_CLASSES
from .wording import Notice, Rank, counted, in_order, listed, position_of, quoted


@dataclass(frozen=True, eq=False)
class FileOptions:
    """How a file is read. None is for what is not given, or does not apply to the file."""

    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None
    decimal: str | None = None
    header: int | None = None
    first_row: int | None = None
    last_row: int | None = None


@dataclass(frozen=True, eq=False, kw_only=True)
class Survey(FileOptions):
    name: str
    columns: list[Column]
    sheets: tuple[str, ...]
    told: list[Notice]
    given: Mapping[str, object]  # the arguments that `examine` was given

    @property
    def notices(self) -> list[str]:
        return in_order(self.told)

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
        reasons = {column.name: unfit(column, has_header=bool(self.header)) for column in others}
        if all(reasons.values()):  # a poor feature is better than none
            reasons = {column.name: None if column.filled else "empty" for column in others}
        for name in chosen.keys() & reasons.keys():
            reasons[name] = None if chosen[name] else reasons[name] or "your choice"
        return {name: reason for name, reason in reasons.items() if reason}

    def dataset(self, target: str | None, task: Task | None, use: Mapping[str, bool]) -> Dataset:
        answer = self.target(target)
        if any(self.column(name) is answer and not wanted for name, wanted in use.items()):
            raise TableError(
                f"{quoted(answer.name)} is the target, so it cannot be left out. "
                "Name another target."
            )
        code = self._call(target, task, use)
        task = task or default_task(answer.values)
        y = _answers(answer, task)
        left_out = self.left_out(answer, use)
        features = [c for c in self.columns if c is not answer and c.name not in left_out]
        if not features:
            raise TableError(f"No column is left to predict {quoted(answer.name)} from.")
        X = pd.DataFrame({column.name: column.values for column in features}, copy=False)
        notices = list(self.told)
        if dropped := len(X) - len(y):
            X, y = X.loc[y.index].reset_index(drop=True), y.reset_index(drop=True)
            told = f"Dropped {counted(dropped, 'row')} with no {quoted(answer.name)}."
            notices.append((Rank.LOSS, told))
        notices += [*self._on_columns(left_out), *_on_giveaways(X, y, task)]
        about = f"{self.name}: {counted(len(y), 'row')}, predicting {answer.name}."
        said = tuple(in_order(notices))
        return Dataset.of(self.name, X, y, task, typed=True, about=about, notices=said, code=code)

    def _call(self, target: str | None, task: Task | None, use: Mapping[str, bool]) -> str:
        """The Python that reads the file in this way again."""
        given = {"target": target, "task": task, **self.given, "use": dict(use)}
        more = [f", {key}={value!r}" for key, value in given.items() if value not in (None, {})]
        return f"treeviz.read_table({self.name!r}{''.join(more)})"

    def _on_columns(self, left_out: dict[str, str]) -> Iterator[Notice]:
        """Which columns were left out, and how the others were read."""
        for why in dict.fromkeys(left_out.values()):
            alike = [name for name in left_out if left_out[name] == why]
            yield Rank.OMISSION, f"Left out ({why}): {listed(alike, 10)}."
        for column in self.columns:
            if column.name not in left_out:
                yield from column.notices
            elif left_out[column.name] not in ("dates", "your choice"):  # a doubt may be the cause
                yield from (notice for notice in column.notices if notice[0] <= Rank.LOSS)


def _on_giveaways(X: pd.DataFrame, y: pd.Series, task: Task) -> Iterator[Notice]:
    if telling := [name for name in X.columns if predicts(X[name], y, task)]:
        which = listed(telling) if len(telling) == 1 else f"Each of {listed(telling)}"
        advice = " Leave it out if it is the answer in disguise." if len(X.columns) > 1 else ""
        yield Rank.GIVEAWAY, f"{which} alone predicts {quoted(y.name)} perfectly.{advice}"


def _answers(column: Column, task: Task) -> pd.Series:
    """The target's values in the rows that have one."""
    y, name = column.values.dropna().rename(column.name), quoted(column.name)
    numeric = y.dtype.kind == "f"
    cause = "".join(f" {text}" for text in in_order(column.notices)[:1])
    if y.empty:
        raise TableError(f"The target {name} has no values.{cause}")
    if task == "regression":
        if not numeric:
            raise TableError(f"Regression needs numbers, but {name} holds text or dates.{cause}")
        if y.abs().max() > LARGEST_TARGET:
            raise TableError(f"The target {name} has values beyond {LARGEST_TARGET}.")
        return y
    if task != "classes":
        raise TableError(f"The task must be classes or regression, not {quoted(task)}.")
    if column.distinct > MOST_CLASSES:
        other = "regression or another target" if numeric else "another target"
        raise TableError(
            f"The target {name} has {column.distinct:,} different values, and the limit is "
            f"{MOST_CLASSES} classes. Choose {other}.{cause}"
        )
    if not numeric:
        return y.astype("str")
    return y.astype("category" if (y % 1).any() or y.abs().max() >= 2**53 else "int64")
