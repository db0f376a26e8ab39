"""A trace as a teacher would write it out: the table, the arithmetic and the ranking."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from treeviz.analysis.trace import Candidate, Group, Node, Trace
from treeviz.cart import Split, Table, plain
from treeviz.figures import arithmetic, text
from treeviz.figures.numbers import amount, apart
from treeviz.figures.theme import Paint
from treeviz.player import Html, tag, typeset

MOST_BRANCHES = 4  # beyond these, the pure ones share a line
LONGEST_CELL = 18


class Line(NamedTuple):
    head: str
    detail: str
    formula: str
    result: bool = False  # whether it is what the other lines lead to

    def __str__(self) -> str:
        return f"{self.head}{f' ({self.detail})' if self.detail else ''}: {self.formula}"


def score_name(trace: Trace) -> str:
    return "gain ratio" if trace.ratio else text.gain_name(trace.criterion)


def question(table: Table, candidate: Candidate, left: bool = True) -> tuple[str, str]:
    """The feature and, for a threshold, what holds on one side of it."""
    if candidate.threshold is None:
        return text.name(table.features[candidate.feature].label), ""
    split = Split(candidate.feature, candidate.threshold, None, missing_left=False)
    return text.question(split, table.features, left)


def asked(table: Table, candidate: Candidate) -> str:
    return " ".join(question(table, candidate)).strip()


def branch_name(table: Table, candidate: Candidate, branch: Group) -> str:
    """Such as "sunny" or "> 75"."""
    return question(table, candidate, branch.answer == "yes")[1] or text.name(branch.answer, 30)


def conditions(trace: Trace, node: int) -> str:
    """What leads to a node, such as "outlook is sunny and age ≤ 30"."""
    parts = []
    for each in (trace.nodes[at] for at in trace.path(node)[1:]):
        split = trace.nodes[each.parent].winner
        assert split
        verb = " is" if split.threshold is None else ""
        name = question(trace.table, split)[0]
        parts.append(f"{name}{verb} {branch_name(trace.table, split, each.group)}")
    return " and ".join(parts)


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
    after = sum(size * each for size, each in zip(sizes, impurities, strict=True)) / sum(sizes)
    name = text.gain_name(criterion).capitalize()
    return (
        Line("Weighted sum", "", arithmetic.weighted_mean(sizes, impurities, after)),
        Line(name, "", arithmetic.gain(before, after, gain), True),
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
    paint = Paint.of(table)

    def cells(kind: str, words: Iterable[str], **attributes: str) -> Iterator[Html]:
        for column, cell in enumerate(words):
            yield tag(f"{kind}.lit" if column == feature else kind, cell, **attributes)

    def line(row: int) -> Html:
        values, y = zip(table.features, table.X[row].tolist(), strict=True), table.y[row].item()
        target = text.name(
            plain(y) if table.classes is None else table.class_names[y], LONGEST_CELL
        )
        shown = (text.name(each.show(value), LONGEST_CELL) for each, value in values)
        last = tag("td.target", target, style=f"--tone:var(--{paint.color(y)})")
        return tag("tr", *cells("td", shown), last)

    names = [*(each.label for each in table.features), table.target]
    heads = cells("th", (text.wrap(text.name(name, 30), 8) for name in names), scope="col")
    grouped = {row for rows in groups for row in rows}
    bodies = [tag("tbody", *map(line, rows)) for rows in groups]
    if others := [row for row in range(len(table)) if row not in grouped]:
        bodies.append(tag("tbody.dim" if groups else "tbody", *map(line, others)))
    return tag("table.rows", tag("thead", tag("tr", *heads)), *bodies)


def ranking(
    table: Table, ranked: Sequence[Candidate], lit: Candidate | None, most: int | None = None
) -> Html:
    """The `most` best candidates with their scores. The `lit` one is always among them."""
    places = list(range(len(ranked)))[:most]
    if lit and (place := ranked.index(lit)) not in places:
        places[-1] = place
    scores = apart((float(f"{ranked[place].score:.10g}") for place in places), amount)
    lines = [
        tag(
            "tr.lit" if ranked[place] is lit else "tr",
            tag("td", f"{place + 1}."),
            tag("th", asked(table, ranked[place]), scope="row"),
            tag("td", score),
            style=f"--bar:{ranked[place].score / (ranked[0].score or 1):.0%}",
        )
        for place, score in zip(places, scores, strict=True)
    ]
    return tag("table.ranking", *lines)
