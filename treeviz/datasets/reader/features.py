"""Which columns make poor features, and which give the answer away."""

import re

import numpy as np
import pandas as pd

from treeviz.datasets.task import MOST_NUMBERED_CLASSES, Task

from .columns import DATES, MOST_CATEGORIES, Column

IDENTIFIER = re.compile(
    r"(?i:(.*[\W_])?(id|uuid|guid)|[psu]id|id[\W_].*|(row|case|record|serial|s|sr|sl)?[\W_]*"
    r"(no|nr|num|number|names?|index|idx)\.?|row|#|unnamed: \d+|\.\.\.1)|.*[a-z](Id|ID)"
)
# Quantities that often happen to run 1, 2, 3 down the rows.
MEASURE = re.compile(
    r"(?i)(x\d?|[nt])$|.*(time|second|minute|hour|day|week|month|year|age|step|dose|size|depth|level)"
)
NUMBERED = re.compile(r"(?i)[\W_](no|nr|number|code)\.?$")
DATE = re.compile(r"(?<![a-z])date(?![a-z])", re.IGNORECASE)
SERIAL_DAYS = 15_000, 60_000  # how spreadsheets store the years 1941 to 2064
FIRST_ROWS = 500  # enough to clear most columns of giving the answer away


def unfit(column: Column, has_header: bool) -> str | None:
    """What a column is, if it should be left out unless the user asks for it."""
    if column.filled == 0:
        return "empty"
    if column.kind in DATES:
        return "dates"
    named_so = bool(IDENTIFIER.fullmatch(column.name))
    if column.kind == "number":
        return _unfit_numbers(column, named_so, unnamed=has_header and column.name == "column 1")
    if column.distinct == column.filled > 3 or column.distinct > max(20, column.filled / 2):
        return "identifiers or free text"
    if column.distinct > MOST_CATEGORIES:
        return f"more than {MOST_CATEGORIES:,} categories"
    return "identifiers" if named_so and column.distinct > MOST_NUMBERED_CLASSES else None


def _unfit_numbers(column: Column, named_so: bool, unnamed: bool) -> str | None:
    values, measure = column.values.to_numpy(), MEASURE.match(column.name)
    counts = values[0] in (0, 1) and (np.diff(np.clip(values, 0, len(values))) == 1).all()
    if counts and (named_so or unnamed or (len(values) >= 10 and not measure)):
        return "row numbers"
    if DATE.search(column.name) and column.values.dropna().between(*SERIAL_DAYS).all():
        return "dates"
    long = len(values) >= 10 and values.min() > max(1e7, values.max() / 2)
    coded = column.padded or NUMBERED.search(column.name) or (long and not measure)
    if not (named_so or unnamed or coded) or (column.values % 1).any():
        return None
    many = named_so and column.distinct > max(MOST_NUMBERED_CLASSES, column.filled / 20)
    return "identifiers" if many or column.distinct == column.filled else None


def predicts(x: pd.Series, y: pd.Series, task: Task) -> bool:
    """Whether x alone gives y, in a way that different values in every row would not."""
    if not _gives(x[:FIRST_ROWS], y[:FIRST_ROWS], task) or y.nunique() < 2:
        return False
    return _gives(x, y, task) and (x.dtype.kind in "fM" or x.nunique() <= len(x) / 2)


def _gives(x: pd.Series, y: pd.Series, task: Task) -> bool:
    codes = x.factorize(sort=True)[0]
    order = codes.argsort()
    answers = y.factorize(sort=True)[0][order]
    steps = np.diff(answers)
    if steps[np.diff(codes[order]) == 0].any():  # one value, two answers
        return False
    if x.dtype.kind not in "fM":
        return True
    if task == "regression":
        return bool((steps >= 0).all() or (steps <= 0).all())
    return bool(np.count_nonzero(steps) == answers.max())  # each class has its own interval
