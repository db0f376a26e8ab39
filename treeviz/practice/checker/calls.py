"""Calling a student's function, which may raise, print, warn or change what it is given."""

import io
import traceback
import warnings
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout, suppress
from copy import copy
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from treeviz.practice.checker.cases import Case

Function = Callable[..., Any]


class Form(NamedTuple):
    """One way to hand over a table, as a function and as the code that a report shows."""

    name: str
    make: Callable[[Any, Any], tuple[Any, Any]]
    X: str
    y: str


def _pandas(X: Any, y: Any) -> tuple[Any, Any]:
    import pandas as pd  # slow to import, and absent in a browser

    return pd.DataFrame(X).add_prefix("x"), pd.Series(y)


FORMS = (
    Form("NumPy arrays", lambda X, y: (np.array(X), np.array(y)), "np.array({})", "np.array({})"),
    Form("lists", lambda X, y: (X, y), "{}", "{}"),
    Form("pandas objects", _pandas, 'pd.DataFrame({}).add_prefix("x")', "pd.Series({})"),
)


@dataclass(frozen=True)
class Call:
    returned: Any
    error: BaseException | None
    warnings: str
    meddled: bool  # whether it changed its arguments

    @property
    def problem(self) -> str:
        """The error, and the last line of the student's own file that was running."""
        assert self.error
        said = traceback.format_exception_only(self.error)[0].strip()
        frames = traceback.extract_tb(self.error.__traceback__)[1:]
        own = [frame for frame in frames if frame.filename == frames[0].filename]
        if not own:
            return said
        return f"{said}\nline {own[-1].lineno}, in {own[-1].name}: {own[-1].line}".rstrip(": ")

    @property
    def met_no_rows(self) -> bool:
        """Whether it raised in a function that was handed, or had made, an empty list or array."""
        frames = list(traceback.walk_tb(self.error.__traceback__))[1:] if self.error else []
        held = (value for frame, _ in frames for value in frame.f_locals.values())
        lengths = (len(v) for v in held if isinstance(v, list) or getattr(v, "ndim", 0) == 1)
        return 0 in lengths


def call(function: Function, case: Case, form: Form) -> Call:
    X, y = form.make([list(row) for row in case.X], list(case.y))
    given = [X, y] if case.has_features else [y]
    originals: list[Any] = [case.X, case.y] if case.has_features else [case.y]
    returned, error, sink = None, None, io.StringIO()
    with (
        redirect_stdout(sink),
        redirect_stderr(sink),
        np.errstate(all="warn"),
        warnings.catch_warnings(record=True) as warned,
    ):
        warnings.simplefilter("always")
        try:
            returned = function(*given)
        except (Exception, SystemExit) as raised:
            error = raised
    if isinstance(returned, list | np.ndarray):
        returned = copy(returned)  # the next call may fill the same one
    meddled = True
    with suppress(Exception):  # anything may have been put in them
        meddled = not all(map(np.array_equal, given, originals))
    return Call(returned, error, " ".join(str(each.message) for each in warned), meddled)
