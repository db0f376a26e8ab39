"""The lines of `textbook.py` that a step runs."""

import inspect
import sys
from collections.abc import Callable
from functools import cache
from types import FrameType
from typing import Any

from treeviz import textbook
from treeviz.analysis.trace import IMPURITIES, Trace
from treeviz.lessons.worked.steps import Kind, Step
from treeviz.player import Html, tag


def listing(trace: Trace, step: Step) -> Html:
    is_pure = not trace.nodes[step.node].group.impurity
    return _listing(step.kind, trace.criterion, trace.ratio, is_pure)


@cache
def _listing(kind: Kind, criterion: str, ratio: bool, is_pure: bool) -> Html:
    """Steps of one kind run the same lines, so two rows are enough to find them."""
    impurity = IMPURITIES[criterion]
    X, y = [[0], [0 if kind == "leaf" else 1]], [0, 0 if is_pure else 1]
    shown: dict[Kind, list[Any]] = {
        "node": [textbook.grow, impurity],
        "leaf": [textbook.grow, textbook.best_split],
        "candidate": [textbook.score],
        "winner": [textbook.best_split],
        "end": [textbook.predict],
    }
    if kind == "winner":
        ran = _lines_run(lambda: textbook.best_split(X, y, impurity, ratio))
    else:
        ran = _lines_run(lambda: textbook.predict(textbook.grow(X, y, impurity, ratio), [0]))
    return tag("table.code", *(_rows(function, ran) for function in shown[kind]))


def _lines_run(work: Callable[[], object]) -> set[int]:
    ran, before = set(), sys.gettrace()

    def note(frame: FrameType, event: str, _: object) -> Any:
        if frame.f_code.co_filename == textbook.grow.__code__.co_filename:
            ran.add(frame.f_lineno)
        return note

    sys.settrace(note)
    try:
        work()
    finally:
        sys.settrace(before)
    return ran


def _rows(function: Callable[..., object], ran: set[int]) -> Html:
    lines, first = inspect.getsourcelines(function)
    kept = ((n, line) for n, line in enumerate(lines, first) if n in ran or n == first)
    return tag("tbody", *(tag("tr", tag("th", f"{n}"), tag("td", s.rstrip())) for n, s in kept))
