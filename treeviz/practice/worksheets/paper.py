"""The sheets and their key, as pages to print. A sheet is made without a look at its trace."""

import html
import re
from collections.abc import Iterable, Iterator, Sequence
from importlib.resources import files

from treeviz.analysis.trace import Trace
from treeviz.cart import checkpoint
from treeviz.figures import arithmetic, blackboard, text
from treeviz.figures.numbers import amount
from treeviz.player import Html, join, markup_style, tag, typeset
from treeviz.practice.worksheets.series import Sheet, target_name

LINES = 12  # to work on, the same on every sheet
MEASURES = {
    "gini": "Gini impurity",
    "entropy": "entropy",
    "misclassification": "misclassification rate",
    "squared_error": "variance",
}


def for_students(sheets: Sequence[Sheet], title: str) -> str:
    pages = (_sheet(sheet, title or "Decision trees") for sheet in sheets)
    return _document(title or "Worksheets", "sheet", pages)


def for_teacher(sheets: Sequence[Sheet], title: str, command: str = "") -> str:
    """The `command` has a last page to itself, so that a student can be given their own key."""
    pages = [_key(sheet, title) for sheet in sheets]
    if command:
        about = (
            "Keep this page from students. This command makes the same sheets and their key again. "
            "For a latecomer, run it with more students."
        )
        pages.append(tag("section", tag("p", about), tag("code", command)))
    return _document(f"Key to {title or 'the worksheets'}", "key", pages)


def command_in(key: str) -> str:
    """The one on the last page of a key, or ""."""
    found = re.search("<code>(treeviz worksheet .*?)</code>", key)
    return html.unescape(found[1]) if found else ""


def _document(title: str, kind: str, pages: Iterable[Html]) -> str:
    own = (
        files(__package__).joinpath(f"{name}.css").read_text("utf-8") for name in ("paper", kind)
    )
    style = Html(markup_style() + "".join(own))
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=780"),
        tag("title", title),
        tag("style", style),
    )
    return f"<!doctype html>\n{tag('html', head, tag('body.tv-markup', *pages), lang='en')}\n"


def _sheet(sheet: Sheet, title: str) -> Html:
    table, measure = sheet.table, MEASURES[sheet.criterion]
    gain = text.gain_name(sheet.criterion)
    heads = "Node", "Candidate", "Impurity of each branch", "Weighted sum", "Gain"
    blank = tag("tr", *[tag("td")] * len(heads))
    heading = tag("h1", tag("bdi", title), f": sheet {sheet.number}")
    task = tag(
        "div",
        tag("p", sheet.story.sentence, " Grow a tree that predicts ", tag("b", table.target), "."),
        tag(
            "ol",
            tag("li", f"At the root, find the {measure}, and the {gain} of every candidate."),
            tag("li", "Split by the largest gain. Do the same in each branch that is not pure."),
            tag("li", "Draw the tree, and use it on the new row."),
        ),
        tag("p.conventions", tag("b", "Rules."), *(join(" ", each) for each in _rules(sheet))),
    )
    return tag(
        "section.sheet",
        tag("header", heading, tag("p.blank", "Name")),
        tag("div.given", blackboard.rows_table(table), task),
        tag("table.work", tag("tr", *(tag("th", head) for head in heads)), *[blank] * LINES),
        tag("div.drawing", "Your tree"),
        tag("p.blank", tag("span", _new_row(sheet), " The tree predicts")),
    )


def _rules(sheet: Sheet) -> Iterator[str]:
    """All that it takes for there to be one right answer."""
    table, formula = sheet.table, typeset(arithmetic.FORMULAS[sheet.criterion])
    if table.class_names:
        yield join("Impurity is ", formula, ", where each p is the share of the rows in one class.")
    else:
        yield join("Impurity is ", formula, ", for n rows with targets y.")
    yield "Gain is a node’s impurity less that of its branches, each weighted by its share of rows."
    if not table.is_text.all():
        yield (
            "A column of numbers has a candidate halfway between each two neighbouring values in "
            "the node. Its branches are ≤ and >."
        )
    if table.is_text.any():
        yield (
            "A column of words is one candidate, with a branch for each word, unless the node "
            "holds only one of its words."
        )
    yield f"A node is pure, and a leaf, when all its rows agree on “{table.target}”."
    yield "Work to three decimals. No candidates tie for the best."


def _new_row(sheet: Sheet) -> Html:
    cells = zip(sheet.table.features, sheet.new_row, strict=True)
    return join(tag("b", "New row: "), ", ".join(f"{f.label} = {cell}" for f, cell in cells), ".")


def _key(sheet: Sheet, title: str) -> Html:
    checkpoint()
    trace = sheet.trace
    answer = tag("p", _new_row(sheet), " The tree predicts ", tag("b", sheet.prediction), ".")
    tree = tag("div.answer", tag("ul.tree", _subtree(trace, 0)), answer)
    return tag(
        "section.key",
        tag("header", tag("div", tag("h1", f"Key to sheet {sheet.number}"), tag("bdi", title))),
        tag("div.given", blackboard.rows_table(sheet.table), tree),
        *(_working(sheet, at) for at, node in enumerate(trace.nodes) if node.winner),
    )


def _working(sheet: Sheet, at: int) -> Html:
    trace, node = sheet.trace, sheet.trace.nodes[at]
    where = f"Sheet {sheet.number}, {blackboard.conditions(trace, at) or 'the root'}"
    own = blackboard.group_lines(trace, node.group, text.count(len(node.group.rows), "row"))
    candidates = (
        tag(
            "div.candidate.best" if each is node.winner else "div.candidate",
            tag("h3", blackboard.asked(trace.table, each)),
            blackboard.board(blackboard.candidate_lines(trace, node, each)),
        )
        for each in node.candidates
    )
    lead = tag("div.lead", tag("h2", where), blackboard.board(own))
    return tag("div.working", lead, tag("div.candidates", *candidates))


def _subtree(trace: Trace, at: int, edge: str = "") -> Html:
    table, node = trace.table, trace.nodes[at]
    label = tag("span.edge", edge) if edge else ""
    if not (split := node.winner):
        rows = tag("small", text.count(len(node.group.rows), "row"))
        return tag("li", label, tag("span.leaf", target_name(table, node.prediction), rows))
    below = (
        _subtree(trace, place, blackboard.branch_name(table, split, child.group))
        for place, child in enumerate(trace.nodes)
        if child.parent == at
    )
    gain = tag("small", f"gain {amount(split.gain)}")
    box = tag("span.node", blackboard.question(table, split)[0], gain)
    return tag("li", label, box, tag("ul", *below))
