"""A trace as a teacher would write it out: the table, the arithmetic and the ranking."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import repeat
from math import fsum
from typing import NamedTuple

from treeviz.analysis.trace import Candidate, Group, Node, Trace
from treeviz.cart import Feature, Split, Table, plain
from treeviz.cart.rules import Premise
from treeviz.figures import arithmetic, text
from treeviz.figures.numbers import amount, printed_apart
from treeviz.figures.theme import Paint
from treeviz.player import Html, tag, typeset

MOST_BRANCHES = 4  # beyond these, the pure ones share a line
LONGEST_CELL = 30


class Line(NamedTuple):
    head: str
    detail: str
    formula: str
    result: bool = False  # whether it is what the other lines lead to

    def __str__(self) -> str:
        return f"{self.head}{f' ({self.detail})' if self.detail else ''}: {self.formula}"


def impurity_name(trace: Trace) -> str:
    return "variance" if trace.table.classes is None else text.CRITERIA[trace.criterion]


def score_name(trace: Trace) -> str:
    return "gain ratio" if trace.ratio else text.gain_name(trace.criterion)


def question(table: Table, candidate: Candidate, left: bool = True) -> tuple[str, str]:
    """The feature and, for a threshold, what holds on one side of it."""
    if candidate.threshold is None:
        return text.label(table.features, candidate.feature), ""
    split = Split(candidate.feature, candidate.threshold, None, missing_left=False)
    return text.question(split, table.features, left)


def asked(table: Table, candidate: Candidate) -> str:
    return " ".join(question(table, candidate)).strip()


def branch_name(table: Table, candidate: Candidate, branch: Group) -> str:
    """Such as "sunny" or "> 75"."""
    condition = question(table, candidate, branch.answer == "yes")[1]
    return condition or text.name(branch.answer, 30, table.features[candidate.feature].names or ())


def conditions(trace: Trace, node: int) -> str:
    """What leads to a node, such as "outlook is sunny and age ≤ 30"."""
    premise = Premise(trace.table.features, {})
    for each in (trace.nodes[at] for at in trace.path(node)[1:]):
        winner = trace.nodes[each.parent].winner
        assert winner
        level = int(trace.table.X[each.group.rows[0], winner.feature])
        levels = frozenset([level]) if winner.threshold is None else None
        split = Split(winner.feature, winner.threshold, levels, missing_left=False)
        premise = premise.narrowed(split, left=bool(levels) or each.group.answer == "yes")
    return text.shorten(" and ".join(premise.sentences()), 2 * text.LONGEST_CONDITION)


def group_lines(trace: Trace, group: Group, head: str) -> Iterator[Line]:
    """The impurity of some rows."""
    if group.counts:
        formula = arithmetic.impurity(trace.criterion, group.counts, group.impurity)
        yield Line(head, text.tally(group.counts, trace.table.class_names, most=4), formula)
    else:
        targets = trace.table.y[list(group.rows)].tolist()
        yield Line(head, "mean", arithmetic.mean(targets))
        yield Line(head, "variance", arithmetic.variance(targets, group.impurity))


def candidate_lines(trace: Trace, node: Node, candidate: Candidate) -> Iterator[Line]:
    """From the branches' impurities to the score."""
    branches = candidate.branches
    pure = [each for each in branches if len(branches) > MOST_BRANCHES and not each.impurity]
    for branch in branches:
        if branch not in pure:
            yield from group_lines(trace, branch, branch_name(trace.table, candidate, branch))
    if pure:
        yield Line(text.count(len(pure), "branch", "branches"), "pure", "0")
    sizes = [len(branch.rows) for branch in branches]
    after = [branch.impurity for branch in branches]
    weighted, gain = gain_lines(trace.criterion, node.group.impurity, sizes, after, candidate.gain)
    yield weighted
    yield gain._replace(result=not trace.ratio)
    if trace.ratio:
        information = candidate.split_information
        yield Line("Split information", "", arithmetic.impurity("entropy", sizes, information))
        ratio = arithmetic.ratio(candidate.gain, information, candidate.score)
        yield Line("Gain ratio", "", ratio, True)


def gain_lines(
    criterion: str, before: float, sizes: Sequence[int], impurities: Sequence[float], gain: float
) -> tuple[Line, Line]:
    """The weighted sum of the branches' impurities, and how far below the node's it lies."""
    after = fsum(size * each for size, each in zip(sizes, impurities, strict=True)) / sum(sizes)
    name = text.gain_name(criterion).capitalize()
    fall = arithmetic.gain(before, after, gain)
    finer = not fall.startswith(f"{amount(before)} − {amount(after)} ")
    return (
        Line("Weighted sum", "", arithmetic.weighted_mean(sizes, impurities, after)),
        Line(name, "node − sum, in more digits" if finer else "node − weighted sum", fall, True),
    )


def board(lines: Iterable[Line]) -> Html:
    """Lines of arithmetic, typeset. A head is not repeated."""
    rows, last = [], ""
    for line in lines:
        rows.append(board_row(line._replace(head="") if line.head == last else line))
        last = line.head
    return tag("table.board", *rows)


def board_row(line: Line) -> Html:
    name = tag("th", line.head, " ", tag("small", line.detail), scope="row")
    return tag("tr.result" if line.result else "tr", name, tag("td", typeset(line.formula)))


def rows_table(
    table: Table, groups: Sequence[Sequence[int]] = (), feature: int | None = None
) -> Html:
    """A small table. Given `groups` of rows, those come first and the others are dimmed."""
    return next(rows_tables(table, [(groups, feature)]))


def rows_tables(
    table: Table, views: Iterable[tuple[Sequence[Sequence[int]], int | None]]
) -> Iterator[Html]:
    """One table grouped in many ways. A row is written once for each feature that is lit."""
    paint = Paint.of(table)
    names = [*(each.label for each in table.features), table.target]
    categories = [*(each.names or () for each in table.features), table.class_names or ()]

    @cache
    def head(lit: int | None) -> Html:
        words = (text.wrap(name, 8) for name in text.short_names(names, 30))
        return tag("thead", tag("tr", *_cells("th", words, lit, scope="col")))

    @cache
    def line(row: int, lit: int | None) -> Html:
        y = table.y[row].item()
        words = [*map(Feature.show, table.features, table.X[row].tolist())]
        words.append(plain(y) if table.classes is None else table.class_names[y])
        *values, target = map(text.name, words, repeat(LONGEST_CELL), categories)
        last = tag("td.target", target, style=f"--tone:var(--{paint.color(y)})")
        return tag("tr", *_cells("td", values, lit), last)

    for groups, lit in views:
        others = sorted(set(range(len(table))).difference(*groups))
        bodies = [("tbody", rows) for rows in groups] + [
            ("tbody.dim" if groups else "tbody", others)
        ]
        parts = (tag(kind, *(line(row, lit) for row in rows)) for kind, rows in bodies if rows)
        yield tag("table.rows", head(lit), *parts)


def _cells(kind: str, words: Iterable[str], lit: int | None, **attributes: str) -> Iterator[Html]:
    for column, cell in enumerate(words):
        yield tag(f"{kind}.lit" if column == lit else kind, cell, **attributes)


def ranking(
    table: Table, ranked: Sequence[Candidate], lit: Candidate | None, most: int | None = None
) -> Html:
    """The `most` best candidates with their scores. The `lit` one is always among them."""
    places = list(range(len(ranked)))[:most]
    if lit and (place := ranked.index(lit)) not in places:
        places[-1] = place
    # The last digits are rounding, which differs from machine to machine.
    figures = [float(f"{candidate.score:.10g}") for candidate in ranked]
    scores = printed_apart(figures[place] for place in places)
    lines = [
        tag(
            "tr.lit" if ranked[place] is lit else "tr",
            tag("td", f"{place + 1}."),
            tag("th", name, " ", tag("span", condition), scope="row"),
            tag("td", score),
            style=f"--bar:{figures[place] / (figures[0] or 1):.0%}",
        )
        for place, score in zip(places, scores, strict=True)
        for name, condition in [question(table, ranked[place])]
    ]
    return tag("table.ranking", *lines)
