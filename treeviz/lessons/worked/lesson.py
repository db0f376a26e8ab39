"""Worked: the textbook's algorithm on a small table, with every sum written out."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from treeviz.analysis.trace import IMPURITIES, Node, Trace
from treeviz.datasets import Dataset
from treeviz.figures import blackboard, text
from treeviz.figures.arithmetic import FORMULAS
from treeviz.figures.blackboard import Line
from treeviz.figures.diagram import diagram
from treeviz.figures.runs import lasting
from treeviz.figures.traced import Traced
from treeviz.lessons.common import data as common
from treeviz.lessons.common import growing
from treeviz.lessons.common.lesson import Lesson
from treeviz.lessons.common.options import Switch
from treeviz.lessons.common.settings import LessonError, Settings
from treeviz.lessons.worked import sample
from treeviz.lessons.worked.code import listing
from treeviz.lessons.worked.steps import Step, Teller, steps_of
from treeviz.player import Blocks, Html, Panel, Scene, Slider, block, tag

RANKED = 5
SHORT = 15  # a table of so many rows leaves room for the ranking beneath it

MISCLASSIFICATION = Switch(
    "misclassification", "misclass", "Score by misclassification", False, applies=common.has_classes
)
CRITERION = replace(
    growing.CRITERION,
    default="entropy",
    applies=lambda data, settings: (
        common.has_classes(data, settings) and not settings[MISCLASSIFICATION]
    ),
)
GAIN_RATIO = Switch("gain_ratio", "ratio", "Gain ratio", False)
ROW_NUMBERS = Switch("row_numbers", "numbered", "Add row numbers", False)
CODE = Switch("code", "code", "Show the code", False)
SEED = replace(
    common.SEED,
    applies=lambda data, settings: (
        common.is_generated(data, settings) or sample.usable(data).is_sampled
    ),
)


def scene(data: Dataset, settings: Settings) -> Scene:
    table = small = sample.small_table(data, settings[SEED])
    if settings[ROW_NUMBERS]:
        table = sample.numbered(small)
    criterion = "misclassification" if settings[MISCLASSIFICATION] else settings[CRITERION]
    if criterion not in IMPURITIES:
        raise LessonError(
            f"Worked needs a criterion that textbook.py has, and {criterion} is not one."
        )
    trace = Trace(
        table, "squared_error" if table.classes is None else criterion, settings[GAIN_RATIO]
    )
    steps = list(steps_of(trace))
    opens = {step.node: notch for notch, step in enumerate(steps) if step.kind == "winner"}
    traced = Traced.of(trace, opens, len(steps))

    tables = blackboard.rows_tables(table, (_groups(trace, step) for step in steps))
    impurity, score = blackboard.impurity_name(trace), blackboard.score_name(trace)
    panels: dict[str, Panel] = {
        "table": _panel("The table", tables),
        "board": _panel(f"Working: {impurity} and {score}", (_board(traced, s) for s in steps)),
    }
    if settings[CODE]:
        panels["code"] = _panel("Lines of textbook.py", (listing(trace, s) for s in steps))
    else:
        panels["ranking"] = _panel(f"Ranked by {score}", (_ranking(trace, s) for s in steps))
        panels["tree"] = diagram("The tree", traced, newest=True, one_line=_is_deep(traced))

    teller = Teller(traced, settings[ROW_NUMBERS])
    return Scene(
        guide="Press → to work out the tree by hand, one candidate split at a time.",
        slider=Slider(
            "Step", [str(notch) for notch in range(len(steps))], 0, "Next winner", [*opens.values()]
        ),
        captions=[teller.caption(step) for step in steps],
        panels=panels,
        grid=_grid(traced, settings[CODE]),
        footnotes=[
            *sample.footnotes(data, small),
            "A sum has more digits where three would not give its answer.",
        ],
        tips={traced.id(n): blackboard.conditions(trace, n) or "all rows" for n in traced.nodes},
        chains=traced.chains(),
        focus=["" if step.kind == "end" else traced.id(step.node) for step in steps],
    )


def _is_deep(traced: Traced) -> bool:
    return bool(traced.tree.node_depth.max() > 2)


def _grid(traced: Traced, with_code: bool) -> str:
    trace = traced.tree.trace
    table = trace.table
    # More columns need a wider table, and more lines of arithmetic a taller board.
    wide = 22 + 3 * max(len(table.features) - 4, 0)
    tall = 14 if trace.ratio or table.classes is None else 11
    if with_code:
        return f'"table board" {tall}fr "table code" 11fr / {wide}fr 36fr'
    needs_width = _is_deep(traced) or traced.leaves[-1] > 6
    if needs_width and len(table) <= SHORT:
        return f'"table board" {tall}fr "table tree" 5fr "ranking tree" 7fr / {wide}fr 36fr'
    return f'"table board board" {tall}fr "table ranking tree" 11fr / {wide}fr 13fr 23fr'


def _panel(title: str, frames: Iterable[Html]) -> Blocks:
    return Blocks(title, [block(html, on) for html, on in lasting([each] for each in frames)])


def _groups(trace: Trace, step: Step) -> tuple[Sequence[Sequence[int]], int | None]:
    """The rows that are lit, in groups, and the feature that groups them."""
    if step.candidate:
        X, y, feature = trace.table.X, trace.table.y, step.candidate.feature
        groups = (branch.rows for branch in step.candidate.branches)
        return [sorted(rows, key=lambda row: (X[row, feature], y[row])) for rows in groups], feature
    if step.kind == "end":
        return [node.group.rows for node in trace.nodes if not node.winner], None
    return [trace.nodes[step.node].group.rows], None


def _board(traced: Traced, step: Step) -> Html:
    trace = traced.tree.trace
    node = trace.nodes[step.node]
    if step.candidate:
        return blackboard.board(blackboard.candidate_lines(trace, node, step.candidate))
    if step.kind == "end":
        return _rules(traced)
    return blackboard.board(_node_lines(trace, node))


def _node_lines(trace: Trace, node: Node) -> Iterator[Line]:
    """The node's impurity, and the formulas by which its candidates will be scored."""
    name = blackboard.impurity_name(trace)
    terms = "pₖ is a class's share" if node.group.counts else "of n rows"
    yield Line(name.capitalize(), terms, FORMULAS[trace.criterion])
    *lines, last = blackboard.group_lines(trace, node.group, "This node")
    yield from (*lines, last._replace(result=True))
    if node.winner:
        gain = text.gain_name(trace.criterion).capitalize()
        yield Line(gain, "branch i has nᵢ rows", f"{name} − Σ nᵢ/n × {name}ᵢ")
    if node.winner and trace.ratio:
        yield Line("Gain ratio", "", "gain ÷ (−Σ nᵢ/n log₂ nᵢ/n)")


def _rules(traced: Traced) -> Html:
    def rule(leaf: int) -> Html:
        premise = f"If {blackboard.conditions(traced.tree.trace, leaf)}," if leaf else "Always"
        return tag("span", premise, " predict ", tag("b", traced.prediction(leaf)), ".")

    leaves = traced.is_leaf(traced.stages - 1).nonzero()[0].tolist()
    return tag("div.rules", *map(rule, leaves))


def _ranking(trace: Trace, step: Step) -> Html:
    ranked = trace.nodes[step.node].ranked(step.tried)
    if not ranked:
        why = {"node": "None has been tried yet.", "leaf": "A leaf has none."}
        return tag("small", why.get(step.kind, "Every node has been worked."))
    return blackboard.ranking(trace.table, ranked, step.candidate, RANKED)


LESSON = Lesson(
    "Worked",
    "weather",
    scene,
    shown=(CRITERION, MISCLASSIFICATION, GAIN_RATIO, ROW_NUMBERS, CODE),
    folded=(SEED,),
    keeps_notch="on the same data",
)
