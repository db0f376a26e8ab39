"""`treeviz.check`, for the lab in which students write their own split and impurity."""

import inspect
from functools import partial

from treeviz.analysis.trace import IMPURITIES, criterion_named
from treeviz.practice.checker.calls import Function
from treeviz.practice.checker.cases import cases
from treeviz.practice.checker.mistakes import mistake
from treeviz.practice.checker.report import Finding, Report
from treeviz.practice.checker.trials import Subject


def check(
    best_split: Function | None = None,
    criterion: str = "gini",
    *,
    impurity: Function | None = None,
    left: str = "<=",
) -> Report:
    """Try your own functions on seeded tables. Print the report, or ask whether it `passed`.

    `best_split(X, y)` returns `(feature, threshold, ...)`, or None for no split. `impurity(y)`
    returns a number, and may also be given alone. `criterion` is gini, entropy, misclassification
    or variance. `left` is "<=" or "<": how a row that goes left compares with the threshold.
    """
    if (name := criterion_named(str(criterion))) not in IMPURITIES:
        raise ValueError(f"criterion must be one of {', '.join(IMPURITIES)}, not {criterion!r}.")
    if left not in ("<=", "<"):
        raise ValueError(f'left must be "<=" or "<", not {left!r}.')
    if impurity is None and _takes(best_split, 1) and not _takes(best_split, 0):
        best_split, impurity = None, best_split
    findings = []
    if impurity is not None:
        findings.append(_finding(impurity, "impurity", ["y"], name, left))
    if best_split is not None or not findings:
        findings.append(_finding(best_split, "best_split", ["X", "y"], name, left))
    return Report(tuple(findings))


def _finding(
    function: Function | None, role: str, arguments: list[str], criterion: str, left: str
) -> Finding:
    if not callable(function):
        raise ValueError(f"Pass the function itself, with no brackets after it, as {role}.")
    if not _takes(function, len(arguments)):
        listed = ", ".join(arguments)
        raise ValueError(
            f"{role} must take ({listed}). If yours takes more, pass lambda {listed}: yours(…)."
        )
    tables = cases(criterion, with_features="X" in arguments)
    subject = Subject.of(function, tables, left)
    trials = [subject.trial(case) for case in tables]
    name = getattr(function.func if isinstance(function, partial) else function, "__name__", "")
    name = name if str(name).isidentifier() else role
    if not (failures := [trial for trial in trials if trial.fault]):
        return Finding(subject, name, trials, None, "")
    shown = subject.smallest(failures)
    return Finding(subject, name, trials, shown, mistake(subject, shown, trials))


def _takes(function: Function | None, arguments: int) -> bool:
    try:
        inspect.signature(function).bind(*range(arguments))  # type: ignore[arg-type]
    except TypeError:
        return False
    except ValueError:  # one that is built in may not tell
        pass
    return True
