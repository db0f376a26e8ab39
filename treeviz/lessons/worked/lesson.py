"""Worked: the textbook's algorithm on a small table, with every sum written out."""

from collections.abc import Callable
from dataclasses import replace

from treeviz.analysis.trace import Trace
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
from treeviz.lessons.common.settings import Settings
from treeviz.lessons.worked import sample
from treeviz.lessons.worked.code import listing
from treeviz.lessons.worked.steps import Step, Teller, steps_of
from treeviz.player import Blocks, Html, Panel, Scene, Slider, block, tag

RANKED = 5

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
    trace = Trace(
        table, "squared_error" if table.classes is None else criterion, settings[GAIN_RATIO]
    )
    steps = list(steps_of(trace))
    opens = {step.node: notch for notch, step in enumerate(steps) if step.kind == "winner"}
    traced = Traced.of(trace, opens, len(steps))

    def panel(title: str, show: Callable[[Trace, Step], Html]) -> Blocks:
        runs = lasting([show(trace, step)] for step in steps)
        return Blocks(title, [block(html, on) for html, on in runs])

    panels: dict[str, Panel] = {
        "table": panel("The table", _rows),
        "board": panel("The arithmetic", _board),
    }
    if settings[CODE]:
        panels["code"] = panel("textbook.py", lambda _, step: listing(step.kind, trace.criterion))
        grid = '"table board" 11fr "table code" 9fr / 11fr 18fr'
    else:
        panels["ranking"] = panel(f"Candidates by {blackboard.score_name(trace)}", _ranking)
        panels["tree"] = diagram("The tree", traced, newest=True)
        grid = '"table board board" 11fr "table ranking tree" 9fr / 22fr 13fr 23fr'

    teller, ids = Teller(trace, traced, settings[ROW_NUMBERS]), list(map(traced.id, traced.nodes))
    return Scene(
        guide="Press → to work out the tree by hand, one candidate split at a time.",
        slider=Slider("Step", [str(notch) for notch in range(len(steps))]),
        captions=[teller.caption(step) for step in steps],
        panels=panels,
        grid=grid,
        footnotes=[
            *sample.footnotes(data, small),
            "A sum has more digits where three would not give its answer.",
        ],
        tips={ids[node]: blackboard.conditions(trace, node) or "all rows" for node in traced.nodes},
        chains={ids[node]: ids[trace.nodes[node].parent] for node in traced.nodes[1:]},
        focus=["" if step.kind == "end" else ids[step.node] for step in steps],
    )


def _rows(trace: Trace, step: Step) -> Html:
    if step.candidate:
        table, feature = trace.table, step.candidate.feature
        groups = [
            sorted(branch.rows, key=lambda row: (table.X[row, feature], table.y[row]))
            for branch in step.candidate.branches
        ]
        return blackboard.rows_table(table, groups, feature)
    if step.kind == "end":
        leaves = [node.group.rows for node in trace.nodes if not node.winner]
        return blackboard.rows_table(trace.table, leaves)
    return blackboard.rows_table(trace.table, [trace.nodes[step.node].group.rows])


def _board(trace: Trace, step: Step) -> Html:
    node = trace.nodes[step.node]
    if step.candidate:
        return blackboard.board(blackboard.candidate_lines(trace, node, step.candidate))
    if step.kind == "end":
        return _rules(trace)
    name = text.CRITERIA[trace.criterion].capitalize()
    terms = "pₖ is class k's share of the rows" if node.group.counts else "of n rows"
    *lines, last = blackboard.group_lines(trace, node.group, "This node")
    return blackboard.board(
        [Line(name, terms, FORMULAS[trace.criterion]), *lines, last._replace(result=True)]
    )


def _rules(trace: Trace) -> Html:
    traced = Traced.of(trace, {}, 1)
    rules = (
        tag(
            "tr",
            tag("td", f"If {blackboard.conditions(trace, leaf)}," if leaf else "Always"),
            tag("th", f"predict {traced.prediction(leaf)}."),
        )
        for leaf, node in enumerate(trace.nodes)
        if not node.winner
    )
    return tag("table.board", *rules)


def _ranking(trace: Trace, step: Step) -> Html:
    ranked = trace.nodes[step.node].ranked(step.tried)
    if not ranked:
        return tag(
            "small", "None has been tried yet." if step.kind == "node" else "None is needed."
        )
    return blackboard.ranking(trace.table, ranked, step.candidate, RANKED)


LESSON = Lesson(
    "Worked",
    "weather",
    scene,
    shown=(CRITERION, MISCLASSIFICATION, GAIN_RATIO, ROW_NUMBERS, CODE),
    folded=(SEED,),
)
