"""The part of `textbook.py` that each kind of step runs."""

import inspect
from collections.abc import Callable
from functools import cache

from treeviz import textbook
from treeviz.analysis.trace import IMPURITIES
from treeviz.lessons.worked.steps import Kind
from treeviz.player import Html, tag


@cache
def listing(kind: Kind, criterion: str) -> Html:
    impurity = IMPURITIES[criterion]
    functions: dict[Kind, list[Callable[..., object]]] = {
        "node": [impurity] if impurity is textbook.variance else [textbook.shares, impurity],
        "leaf": [textbook.grow],
        "candidate": [textbook.score],
        "winner": [textbook.best_split],
        "end": [textbook.predict],
    }
    return tag("table.code", *map(_lines, functions[kind]))


def _lines(function: Callable[..., object]) -> Html:
    lines, first = inspect.getsourcelines(function)
    numbered = enumerate(lines, first)
    return tag(
        "tbody", *(tag("tr", tag("th", f"{n}"), tag("td", line.rstrip())) for n, line in numbered)
    )
