"""What a node says: on the screen, where room is short, and on paper, where it has all it needs.

On paper a label has five parts: a bold head, its words, and the details (rows, contents and
impurity). A form says of each part whether it is written (True), left out ("") or replaced by a
blank. A form depends only on the kind of node, so the size of a blank gives nothing away.
"""

from collections.abc import Collection
from typing import Literal

from treeviz.cart import Tree
from treeviz.figures import text
from treeviz.figures.lettering import folded, writable
from treeviz.figures.numbers import number
from treeviz.figures.stages import Shape, Stages
from treeviz.player import Mark

Kind = Literal["≤", "<", "question", "class", "mean", "cut"]  # a threshold is known by its sign
Wording = tuple[str, str]  # bold, plain
Form = tuple[bool | str, ...]
Mix = list[tuple[str, float]]  # colours of classes, and their shares

SIGNS: tuple[Kind, ...] = ("≤", "<")
NUMBERS = ("thresholds", "counts", "impurity", "means")
LONGEST = 500  # letters of a name or a condition on paper
MOST_CLASSES = 6  # that are listed in a node
SHORT_BLANK, BLANK, LONG_BLANK = "_" * 6, "_" * 10, "_" * 16


def question_card(
    growth: Stages[Shape],
    node: int,
    asked: tuple[str, str],
    among: Collection[str],
    one_line: bool,
    detailed: bool,
) -> Mark:
    """What a card says, given its question and the features that the tree asks about."""
    wordings = _question_wordings(*asked, one_line, among)
    if detailed:
        wordings[:0] = _detailed(growth, node, wordings[0])
    return _card(wordings, *question(*asked))


def leaf_card(growth: Stages[Shape], node: int, one_line: bool, detailed: bool) -> Mark:
    wordings = _leaf_wordings(growth, node, one_line)
    if detailed:  # its counts by class say all that its usual words do
        wordings[:0] = _detailed(growth, node, (wordings[0][0], ""))
    return _card(wordings, *leaf(growth, node))


def cut_card(growth: Stages[Shape], node: int) -> Mark:
    kind, full = cut(growth.tree, node, "more splits")
    return _card([("…", full[1])], kind, full)


def _card(wordings: list[Wording], kind: Kind, full: Wording) -> Mark:
    card: Mark = {"wordings": wordings, "form": kind}
    if full != wordings[0]:
        card["full"] = full
    return card


def answer_wordings(answer: str) -> list[Wording]:
    return [("", text.name(answer, 30)), ("", text.name(answer, 10))]


def _question_wordings(
    name: str, condition: str, one_line: bool, among: Collection[str]
) -> list[Wording]:
    """From the fullest down. No name is cut to look like another."""
    full, shorter, shortest = (text.name(name, most, among) for most in (60, 40, 9))
    wordings = [
        (full, text.shorten(condition, 60)),
        (text.wrap(full, 16), text.wrap(text.shorten(condition, 60), 20)),
        (text.wrap(shorter, 9), text.wrap(text.shorten(condition, 40), 11)),
        (shortest, text.shorten(condition, 10)),
    ]
    return _in_one_line("{} {}", wordings) if one_line else wordings


def _leaf_wordings(growth: Stages[Shape], node: int, one_line: bool) -> list[Wording]:
    tree, name = growth.tree, growth.prediction(node)
    rows, weight = _evidence(growth, node)
    wordings = [(text.shorten(name, 40), f"{rows}\n{weight}")] if weight else []
    if growth.paint.regression:
        wordings += [(text.shorten(name, 40), rows), (name, "")]
    else:
        counts, share = None if tree.counts is None else tree.counts[node], ""
        # Where weights overrule the rows, the rows alone would belie the prediction.
        if counts is not None and counts[tree.value[node]] < counts.max():
            rows = weight or rows
        elif counts is not None:
            share = f"{counts[tree.value[node]]}/{tree.rows[node]}"
        wordings.append((text.shorten(name, 40), rows))
        wordings.append((text.wrap(text.name(name, 30, growth.paint.names), 10), share))
        if share and not one_line:  # its colour names a leaf better than a few letters would
            wordings.append(("", share.replace("/", "\nof ")))
    return _in_one_line("{} ({})", wordings) if one_line else wordings


def _detailed(growth: Stages[Shape], node: int, wording: Wording) -> list[Wording]:
    """The wording with the node's rows by class and its impurity, on two more lines or on one."""
    tree = growth.tree
    held = text.count(tree.rows[node], "row")
    if tree.counts is not None and len(tree.counts[node]) <= MOST_CLASSES:
        held = f"[{', '.join(map(str, tree.counts[node].tolist()))}]"
    impurity = text.impurity(tree.criterion, float(tree.impurity[node]))
    head, words = wording
    more = (f"{held}\n{impurity}", f"{held}  {impurity}")
    return [(head, f"{words}\n{each}".strip()) for each in more]


def mix(growth: Stages[Shape], node: int) -> Mix:
    """The colours of a node's largest classes, in their usual order, and their shares."""
    tree = growth.tree
    sizes = tree.counts if tree.weights is None else tree.weights
    if sizes is None or growth.paint.regression:
        return []
    own = sizes[node].tolist()
    (shown, _), total = text.largest(own, MOST_CLASSES), sum(own)
    return [(growth.paint.colors[k], round(own[k] / total, 3)) for k in shown]


def _in_one_line(pattern: str, wordings: list[Wording]) -> list[Wording]:
    lines = (pattern.format(bold, plain) if plain else bold for bold, plain in wordings)
    return [(" ".join(line.split()), "") for line in lines]


def _evidence(growth: Stages[Shape], node: int) -> tuple[str, str]:
    """What a leaf's prediction rests on: rows and, where they decide, weights."""
    tree = growth.tree
    value, weights = tree.value[node], tree.weights
    if tree.counts is None:  # in regression, or in a weighted model whose rows were not given
        rows = text.count(tree.rows[node], "row")
    else:
        rows = f"{tree.counts[node, value]:,} of {tree.rows[node]:,}"
    if weights is None or growth.paint.regression:
        return rows, _weight(tree, node)
    return rows, f"weight {number(weights[node, value])} of {number(weights[node].sum())}"


def _weight(tree: Shape, node: int) -> str:
    return "" if tree.weights is None else f"weight {number(tree.weights[node].sum())}"


def question(name: str, condition: str) -> tuple[Kind, Wording]:
    kind: Kind = "≤" if condition[:1] == "≤" else "<" if condition[:1] == "<" else "question"
    return kind, (folded(text.name(name, LONGEST)), folded(text.shorten(condition, LONGEST)))


def leaf(growth: Stages[Shape], node: int) -> tuple[Kind, Wording]:
    head = folded(text.name(growth.prediction(node), LONGEST))
    kind: Kind = "mean" if growth.paint.regression else "class"
    return kind, (head, "\n".join(_evidence(growth, node)).strip())


def cut(tree: Shape, node: int, hidden: str) -> tuple[Kind, Wording]:
    """A node whose branch is not drawn."""
    return "cut", (f"… {hidden}", text.count(tree.rows[node], "row"))


def details(growth: Stages[Shape], node: int) -> tuple[str, str, str]:
    tree = growth.tree
    return (
        f"{text.count(tree.rows[node], 'row')}\n{_weight(tree, node)}".strip(),
        _contents(growth, node),
        text.impurity(tree.criterion, float(tree.impurity[node])),
    )


def _contents(growth: Stages[Shape], node: int) -> str:
    """The mean, or a line for each of the largest classes, as far as they are known."""
    tree, names = growth.tree, growth.paint.names
    if growth.paint.regression:
        return f"{_average(tree)} {growth.prediction(node)}"
    counts = [] if tree.counts is None else tree.counts[node].tolist()
    weights = [] if tree.weights is None else tree.weights[node].tolist()

    def held(classes: list[int]) -> str:
        rows = f"{sum(counts[k] for k in classes):,}" if counts else ""
        weight = f"weight {number(sum(weights[k] for k in classes))}" if weights else ""
        return f"{rows} ({weight})" if rows and weight else rows or weight

    named, others = text.largest(counts or weights, MOST_CLASSES, weights)
    lines = [f"{writable(names[k])}: {held([k])}" for k in named]
    if others:
        lines.append(f"others: {held(others)}")
    return "\n".join(lines)


def _average(tree: Shape) -> str:
    if not isinstance(tree, Tree):
        return "mean"
    return f"{text.average(tree)} correction" if tree.corrects else text.average(tree)


def forms(
    growth: Stages[Shape], counts: bool, impurity: bool, blank: Collection[str]
) -> dict[Kind, Form]:
    """For each kind of node, with or without details. `blank` holds "leaves" and `NUMBERS`."""
    tree, names = growth.tree, growth.paint.names

    def part(name: str, instead: str, wanted: bool = True) -> bool | str:
        return (instead if name in blank else True) if wanted else ""

    if growth.paint.regression:
        contents = part("means", f"{_average(tree)} {BLANK}", counts)
    else:
        # Every class has a line, or the missing ones would tell of a count of 0.
        lines = [f"{writable(name)}: {SHORT_BLANK}" for name in names]
        contents = part("counts", "\n".join(lines) if len(lines) <= MOST_CLASSES else "", counts)
    rows = f"{SHORT_BLANK} rows"
    measure = part("impurity", f"{text.CRITERIA[tree.criterion]} {BLANK}", impurity)
    below = part("counts", rows, counts), contents, measure
    found: dict[Kind, Form] = {
        **{sign: (True, part("thresholds", f"{sign} {BLANK}"), *below) for sign in SIGNS},
        "question": (True, True, *below),
        "cut": (True, part("counts", rows), "", contents, measure),
    }
    empty = "leaves" in blank and ("", LONG_BLANK, "", "", "")
    if growth.paint.regression:
        found["mean"] = empty or (part("means", BLANK), part("counts", rows), "", "", measure)
    else:
        share = part("counts", rows if tree.counts is None else f"{SHORT_BLANK} of {SHORT_BLANK}")
        found["class"] = empty or (True, share, "", contents, measure)
    return found
