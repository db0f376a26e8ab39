"""What a check found, as plain text and as HTML for a notebook."""

import reprlib
import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

import numpy as np

from treeviz.analysis.trace import Candidate, Trace
from treeviz.figures import blackboard, text
from treeviz.figures.numbers import amount
from treeviz.figures.theme import PALETTE
from treeviz.player import Html, markup_style, tag
from treeviz.practice.checker.trials import Subject, Trial, items_of

WIDTH = 80
FORM = (
    "It must return a tuple (feature, threshold), where the feature is a column’s position from 0, "
    "or None for no split."
)


class Finding(NamedTuple):
    """On one function."""

    subject: Subject
    name: str
    trials: list[Trial]
    shown: Trial | None  # the smallest failure
    mistake: str


class Block(NamedTuple):
    text: str
    html: Html


@dataclass(frozen=True, repr=False)
class Report:
    findings: tuple[Finding, ...]

    @property
    def passed(self) -> bool:
        return not any(finding.shown for finding in self.findings)

    @property
    def mistake(self) -> str:
        """The likely one, or "" if there is none or the evidence points to none."""
        return next((finding.mistake for finding in self.findings if finding.mistake), "")

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return "\n\n".join(block.text for each in self.findings for block in _blocks(each))

    def _repr_html_(self) -> str:
        sections = (
            tag("section.failed" if each.shown else "section", *(b.html for b in _blocks(each)))
            for each in self.findings
        )
        return tag("div.tv-markup.tv-check", tag("style", _style()), *sections)


@cache
def _style() -> Html:
    """A notebook may be light or dark, so the text keeps its colour and the rest is see-through."""
    tones = "".join(f"--class{k}:{PALETTE[f'class{k}'][0]};" for k in range(4))
    own = files(__package__).joinpath("report.css").read_text("utf-8")
    return Html(f"{markup_style()}{own}.tv-check{{{tones}}}")


def _blocks(finding: Finding) -> Iterator[Block]:
    subject, name, trials, shown, mistake = finding
    case, failures = trials[0].case, sum(bool(trial.fault) for trial in trials)
    called = f"{name}(X, y)" if case.has_features else f"{name}(y)"
    tally = f"fails on {failures} of" if shown else "is right on all"
    yield _words(f"{'✗' if shown else '✓'} {called} {tally} {len(trials)} tables.", "p.verdict")
    terms = f"It was given {subject.form.name}, and judged by {text.CRITERIA[case.criterion]}."
    if case.has_features:
        terms += (
            f" Rows with x {subject.left} threshold go left, and any of the best splits is right."
        )
    if any(trial.call.meddled for trial in trials):
        terms += " Take care: it changes its arguments, which a growing tree still needs."
    yield _words(terms, "p.terms")
    if not shown:
        return
    yield _words("The smallest that was found:")
    yield _code(_assignments(subject, shown))
    trace = shown.case.trace()
    if shown.call.error:
        yield _words("It raised an error:")
        yield _code(text.shorten(line, 300) for line in shown.call.problem.splitlines()[-8:])
        yield _words(_expected(trace, shown))
    else:
        yield _words(f"{_returned(shown)} {_expected(trace, shown)}")
    if mistake:
        yield _words(f"Likely mistake: {mistake}", "p.mistake")
    if shown.fault != "unreadable":
        yield from _working(trace, shown)


def _assignments(subject: Subject, shown: Trial) -> Iterator[str]:
    if shown.case.has_features:
        yield f"X = {subject.form.X.format([list(row) for row in shown.case.X])}"
    yield f"y = {subject.form.y.format(list(shown.case.y))}"


def _returned(shown: Trial) -> str:
    said, case = f"It returned {_written(shown.call.returned)}", shown.case
    if not case.has_features:
        return f"{said}, which is not a number." if shown.fault == "unreadable" else f"{said}."
    if shown.fault == "unreadable":
        return f"{said}. {FORM}"
    if shown.fault == "one-sided":
        return f"{said}, which sends every row the same way."
    if not shown.split:
        return f"{said}, which means no split."
    gain = round(case.gains[shown.split], 12) + 0  # never −0
    return f"{said}, which gains {amount(gain)}."


def _expected(trace: Trace, shown: Trial) -> str:
    root = trace.nodes[0]
    if not shown.case.has_features:
        return f"The right answer is {amount(root.group.impurity)}."
    if not root.winner or not root.winner.gain:
        why = "no split gains anything" if shown.case.gains else "no threshold divides the rows"
        return f"A right answer is to return None, since {why}."
    best = root.winner
    return f"A right answer is {best.feature, best.threshold}, which gains {amount(best.gain)}."


def _working(trace: Trace, shown: Trial) -> Iterator[Block]:
    root = trace.nodes[0]
    if shown.case.has_features and not root.winner:
        return

    def board(title: str, lines: Iterable[blackboard.Line]) -> Block:
        lines = list(lines)
        written = "\n    ".join([title, *map(str, lines)])
        return Block(written, tag("div.board", tag("b", title), blackboard.board(lines)))

    def split(title: str, candidate: Candidate) -> Block:
        lines = blackboard.candidate_lines(trace, root, candidate)
        return board(f"{title}: {blackboard.asked(trace.table, candidate)}", lines)

    rows = text.count(len(trace.table), "row")
    blocks = [board("The node’s impurity", blackboard.group_lines(trace, root.group, rows))]
    if root.winner:
        blocks.append(split("The best split", root.winner))
    blocks += [
        split("Your split, as a midpoint", c)
        for c in root.candidates
        if (c.feature, c.threshold) == shown.split
    ]
    table = blackboard.rows_table(trace.table) if root.winner else ""
    html = tag("div.working", table, tag("div.boards", *(block.html for block in blocks)))
    yield Block("\n\n".join(block.text for block in blocks), html)


def _words(words: str, element: str = "p") -> Block:
    return Block(textwrap.fill(words, WIDTH), tag(element, words))


def _code(lines: Iterable[str]) -> Block:
    code = "\n".join(lines)
    return Block(textwrap.indent(code, "    "), tag("pre", code))


def _written(value: Any) -> str:
    """Briefly, and without NumPy's names for its numbers."""

    def brief(item: Any) -> str:
        item = item.item() if isinstance(item, np.generic) else item
        return repr(float(f"{item:.6g}")) if isinstance(item, float) else reprlib.repr(item)

    if not (items := items_of(value)):
        return brief(value)
    return f"({', '.join(map(brief, items[:3]))}{', …' if items[3:] else ''})"
