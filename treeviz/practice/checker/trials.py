"""Judging what a function returned, and finding the smallest table on which it fails."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from math import isnan
from numbers import Real
from typing import Any, Literal

import numpy as np

from treeviz.practice.checker.calls import FORMS, Call, Form, Function, call
from treeviz.practice.checker.cases import Case, simpler
from treeviz.textbook import Split

Fault = Literal["", "raised", "unreadable", "one-sided", "wrong"]

PROBES = 8  # tables on which each form is tried
STARTS = 8  # failures that are shrunk, since one may get stuck before it is smallest


@dataclass(frozen=True)
class Trial:
    case: Case
    call: Call
    fault: Fault
    split: Split | None = None  # the candidate that was meant


@dataclass(frozen=True, eq=False)
class Subject:
    """A function for the best split or, on cases with no columns, for an impurity."""

    function: Function
    form: Form
    left: str  # the comparison that sends a row to the left

    @classmethod
    def of(cls, function: Function, cases: Sequence[Case], left: str) -> "Subject":
        """With the form of table that it was written for: arrays, unless another does better."""
        probes = [case for case in cases if len(case.y) > 6 and case.impurity][:PROBES]
        troubles: dict[Subject, tuple[int, int]] = {}
        for subject in (cls(function, form, left) for form in FORMS):
            if subject.form is FORMS[-1] and (0, 0) in troubles.values():
                break  # pandas is slow to import, and is not needed by one that runs without it
            with suppress(ImportError):
                trials = [subject.trial(case) for case in probes]
                if not any(trial.fault for trial in trials):
                    return subject
                errors = [trial.call.error for trial in trials if trial.call.error]
                # An array has no `columns`, for one, whatever else may be wrong.
                troubles[subject] = sum(isinstance(e, AttributeError) for e in errors), len(errors)
        return min(troubles, key=troubles.__getitem__)

    def trial(self, case: Case) -> Trial:
        made = call(self.function, case, self.form)
        if made.error:
            return Trial(case, made, "raised")
        if case.has_features:
            return Trial(case, made, *judge_split(case, made.returned, self.left))
        if (value := number(made.returned)) is None:
            return Trial(case, made, "unreadable")
        return Trial(case, made, "" if agree(value, case.impurity) else "wrong")

    def smallest(self, failures: Sequence[Trial]) -> Trial:
        starts = sorted(failures, key=lambda trial: trial.case.size)[:STARTS]
        return min(map(self._shrunk, starts), key=lambda trial: trial.case.size)

    def _shrunk(self, trial: Trial) -> Trial:
        failures = (each for each in map(self.trial, simpler(trial.case)) if each.fault)
        return self._shrunk(smaller) if (smaller := next(failures, None)) else trial


def judge_split(case: Case, returned: Any, left: str) -> tuple[Fault, Split | None]:
    items = (None, None) if returned is None else items_of(returned)
    if len(items) < 2:
        return "unreadable", None
    feature, threshold = _position(items[0]), number(items[1])
    if items[0] is None or items[1] is None or (feature or 0) < 0:  # the ways to say "no split"
        return "" if None in case.right else "wrong", None
    if feature is None or threshold is None or isnan(threshold) or feature >= case.size[1]:
        return "unreadable", None
    if not (split := case.candidate(feature, threshold, left)):
        return "one-sided", None
    return "" if split in case.right else "wrong", split


def items_of(returned: Any) -> tuple[Any, ...]:
    is_row = isinstance(returned, np.ndarray) and returned.ndim == 1
    return tuple(returned) if is_row or isinstance(returned, tuple | list) else ()


def number(value: Any) -> float | None:
    if isinstance(value, np.ndarray) and value.size == 1:
        value = value.item()
    return float(value) if isinstance(value, Real) and not isinstance(value, bool) else None


def agree(value: float, expected: float) -> bool:
    """Loosely enough for an epsilon in a logarithm, or for four decimals."""
    return bool(np.isclose(value, expected, rtol=1e-6, atol=1e-4, equal_nan=True))


def _position(feature: Any) -> int | None:
    """From a whole number of any type, or from the name that a column has in a DataFrame."""
    if isinstance(feature, str):
        return int(feature[1]) if re.fullmatch("x[0-9]", feature) else None
    value = number(feature)
    return int(value) if value is not None and value.is_integer() else None
