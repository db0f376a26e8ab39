"""Grow: a tree takes the best split on offer, one step at a time."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from treeviz.analysis.growth import Stop, fixed_and_broken, impurity_below, stops
from treeviz.analysis.scores import curve
from treeviz.analysis.sides import Division, waiting_divisions
from treeviz.cart import CRITERIA, Limits, Split, Table, Tree, fit, rivals
from treeviz.datasets import Dataset
from treeviz.figures import text
from treeviz.figures.diagram import MOST_SPLITS, diagram
from treeviz.figures.growth import Growth
from treeviz.figures.hovers import hovers
from treeviz.figures.metric import Metric
from treeviz.figures.mistakes import outline_mistakes
from treeviz.figures.numbers import amount, apart
from treeviz.figures.plane import Plane
from treeviz.figures.working import Caption, Sheets
from treeviz.lessons.common import footnotes
from treeviz.lessons.common.axes import ALL_FEATURES, AXES, chosen_features
from treeviz.lessons.common.growing import (
    CRITERION,
    DETAILS,
    MAX_DEPTH,
    MAX_LEAF_NODES,
    MIN_SAMPLES_LEAF,
    MIN_SAMPLES_SPLIT,
    limits_for,
)
from treeviz.lessons.common.holdout import narrowed, paint_of
from treeviz.lessons.common.lesson import Lesson
from treeviz.lessons.common.settings import Settings
from treeviz.player import Chart, Notes, Scene, Slider, Working, note

MOST_STEPS = MOST_SPLITS
QUEUE_SHOWN = 4

Waiting = dict[int, tuple[Split, Division]]  # by leaf


@dataclass(frozen=True)
class Story:
    """A tree with its rows, and what can be said of how it came about."""

    tree: Tree
    train: Table
    test: Table
    guide: str
    queue: str  # the title of the splits that wait
    remarks: dict[int, str]  # by node
    ending: str
    footnotes: list[str]
    limits: Limits | None = None  # if it was grown here


def scene(data: Dataset, settings: Settings) -> Scene:
    story = (_replayed if data.tree else _grown)(data, settings)
    tree, table = story.tree, story.train
    growth = Growth.by_step(tree, paint_of(data))

    panels: dict[str, Chart | Notes] = {}
    notes = [*story.footnotes, *footnotes.on_trained(data, growth)]
    grid = '"tree" 1fr "queue" auto'
    if flat := len(table.features) <= 2 and len(table) > 0:
        plane = Plane("The rows and the cuts", table)
        plane.shade(growth, newest=True)
        plane.points(table)
        outline_mistakes(plane, growth, table)
        panels["plane"], grid = plane.chart, '"plane tree" 1fr "queue queue" auto / 9fr 11fr'
        notes += footnotes.on_plane(plane, table)
        if plane.stacked:
            notes.append("A larger point stands for several rows.")
    panels["tree"] = diagram(
        "The tree", growth, newest=True, legend=not flat, detailed=settings[DETAILS]
    )
    queues = _queues(growth)
    waiting = _never_made(story, queues)
    panels["queue"] = _cards(story.queue, growth, queues, waiting)

    *captions, last = _captions(story, growth)
    captions.append(last._replace(text=f"{last.text} {story.ending}"))
    tips, chains = hovers(growth)
    return Scene(
        guide=story.guide,
        slider=Slider("Step", [str(step) for step in range(tree.n_leaves)]),
        captions=[(caption.head, caption.text) for caption in captions],
        panels=panels,
        grid=grid,
        footnotes=notes,
        tips=tips,
        chains=chains,
        working=_working(story, growth, waiting, captions),
    )


def _grown(data: Dataset, settings: Settings) -> Story:
    table = chosen_features(data, settings)
    test = chosen_features(data, settings, data.given.test) if data.given else table.take([])
    limits = limits_for(table, settings, MOST_STEPS + 1)
    tree = fit(table, limits)
    ties = rivals(table, tree, limits)
    return Story(
        tree,
        table,
        test,
        "Press Play or → to grow the tree. The leaf with the largest weighted gain is next.",
        "The queue: what each leaf would ask",
        {node: _tie(tree, tree.split(node), rival) for node, rival in ties.items()},
        why_stopped(tree, table, limits),
        list(footnotes.on_features(data, table)),
        limits,
    )


def _replayed(data: Dataset, settings: Settings) -> Story:
    """The user's own tree. It keeps no record of its ties, its order, or why it stopped."""
    tree, train, test = narrowed(data, settings)
    ending = "That is the whole tree."
    if (more := tree.n_leaves - 1 - MOST_STEPS) > 0:
        tree = tree.keep(tree.step <= MOST_STEPS)
        ending = f"Lessons stop after {MOST_STEPS} steps, and your tree has {more:,} more."
    if data.role == "corrects":  # what it predicts is not what the rows hold
        train = test = train.take([])
    return Story(
        tree,
        train,
        test,
        "Press Play or → to replay your tree's splits, the largest weighted gain first.",
        "The leaves that it splits later",
        {},
        ending,
        ["Its splits may have been made in another order."],
    )


def _never_made(story: Story, queues: list[list[int]]) -> Waiting:
    """The splits on the queue's cards that growth stopped short of."""
    tree = story.tree
    unsplit = {leaf for queue in queues for leaf in queue[:QUEUE_SHOWN] if not tree.step[leaf]}
    if not story.limits:
        return {}
    return waiting_divisions(tree, story.train, story.limits, unsplit)


def _working(
    story: Story, growth: Growth, waiting: Waiting, captions: list[Caption]
) -> Working | None:
    """The arithmetic, where it is that of plain counts and means."""
    tree, table = story.tree, story.train
    if tree.weights is not None or tree.criterion not in CRITERIA or not len(table):
        return None
    sheets = Sheets(growth, weighted=True)
    sheets.add_nodes(table, waiting)
    return sheets.working('"working tree" 1fr "queue queue" auto / 5fr 3fr', captions)


def _queues(growth: Growth) -> list[list[int]]:
    """The leaves that wait at each step, the next one first."""
    tree = growth.tree
    queued = np.flatnonzero(~np.isnan(tree.weighted_gain))
    queued = queued[np.lexsort((-tree.weighted_gain[queued], growth.opens[queued]))]
    return [queued[growth.is_leaf(step)[queued]].tolist() for step in range(growth.stages)]


def _cards(title: str, growth: Growth, queues: list[list[int]], unmade: Waiting) -> Notes:
    tree = growth.tree

    def asks(leaf: int) -> str:
        if leaf not in unmade and not tree.step[leaf]:
            return "a later split"  # of a user's tree, beyond the lesson's last step
        split = unmade[leaf][0] if leaf in unmade else tree.split(leaf)
        return f"{text.shorten(text.asked(split, tree.features), 80)}?"

    questions = {leaf: asks(leaf) for leaf in {k for each in queues for k in each[:QUEUE_SHOWN]}}
    notes = []
    for step, waiting in enumerate(queues):
        on = step, step + 1
        head = f"{text.count(len(waiting), 'leaf', 'leaves')} waiting"
        notes.append(note(head, "largest\N{NO-BREAK SPACE}first" if waiting else "", on))
        first = waiting[:QUEUE_SHOWN]
        notes += [
            note(
                f"weighted gain {gain}",
                questions[leaf],
                on,
                id=growth.id(leaf),
                color=growth.colors[leaf],
                bar=round(tree.weighted_gain[leaf] / (tree.weighted_gain[first[0]] or 1), 2),
            )
            for leaf, gain in zip(first, apart(tree.weighted_gain[first], amount), strict=True)
        ]
    return Notes(title, notes, across=True)


def _captions(story: Story, growth: Growth) -> Iterator[Caption]:
    tree, table, told = story.tree, story.train, _scores(story, growth)
    fixed, broken = fixed_and_broken(tree, table, growth.opens, growth.stages)
    counted = tree.classes is not None and tree.weights is None and len(table) > 0
    gain_name = text.gain_name(tree.criterion).capitalize()
    figure = f"impurity ({text.CRITERIA[tree.criterion]}) is {amount(tree.impurity[0])}"
    yield Caption(
        "Step 0: no split yet.",
        f"One leaf holds {text.count(tree.rows[0], 'row')} and predicts {growth.predictions[0]}. "
        f"Its {figure}{told[0]}.",
        {figure: "root"},
    )
    for step, node in enumerate(tree.split_nodes.tolist(), 1):
        figures = [f"{gain_name} {amount(tree.gain[node])}"]
        parts = [f"{figures[0]} on {text.rows(tree, node)}{told[step]}."]
        if tree.gain[node] == 0:
            parts.append("A mixed leaf is split even when no cut gains anything.")
        elif fixed[step] == broken[step] and counted:
            figures.append(_change(tree, node))
            parts.append(f"{_only_purer(growth, node, fixed[step])}: {figures[1]}.")
        if node in story.remarks:
            parts.append(story.remarks[node])
        head = f"Step {step}: {text.shorten(text.asked(tree.split(node), tree.features), 120)}."
        yield Caption(head, " ".join(parts), dict.fromkeys(figures, growth.id(node)))


def _scores(story: Story, growth: Growth) -> list[str]:
    """The end of a sentence for each step, on the rows that there are."""
    metric, told = Metric.of(story.train), [""] * growth.stages
    for kind, rows in ("training", story.train), ("test", story.test):
        if len(rows):
            for step, score in enumerate(curve(story.tree, rows, growth.opens, growth.stages)):
                told[step] += f"; {kind} {metric.name} {metric.tell(score, len(rows))}"
    return told


def _only_purer(growth: Growth, node: int, traded: int) -> str:
    """Why a split that leaves the accuracy as it was is a gain all the same."""
    did = f"It fixed {text.count(traded, 'row')} and broke {traded:,}"
    if not traded:
        did = f"It fixed no row (both leaves say {growth.predictions[node]})"
    return f"{did}, but the leaves are purer on average"


def _change(tree: Tree, node: int) -> str:
    before, after = apart([tree.impurity[node], impurity_below(tree, node)], amount, more=1)
    return f"{text.CRITERIA[tree.criterion]} {before} → {after}"


def _tie(tree: Tree, split: Split, rival: Split) -> str:
    if split.feature != rival.feature:
        rule = "the vertical feature" if len(tree.features) == 2 else "the earlier column"
    elif split.threshold is None or rival.threshold == np.inf:
        rule = "the first one found"
    else:
        rule = "the lower threshold"
    return f"It tied with {text.shorten(text.asked(rival, tree.features), 80)}; {rule} wins."


def why_stopped(tree: Tree, table: Table, limits: Limits) -> str:
    differ = "targets" if tree.classes is None else "classes"
    reasons: dict[Stop, str] = {
        "max_depth": f"depth is limited to {limits.max_depth}",
        "min_samples_split": f"min_samples_split is {limits.min_samples_split}",
        "min_samples_leaf": f"min_samples_leaf is {limits.min_samples_leaf}",
        "max_leaf_nodes": f"max_leaf_nodes is {limits.max_leaf_nodes}",
        "one point": f"rows of different {differ} share a point, which no cut can divide",
    }
    if tree.n_leaves > MOST_STEPS:
        reasons["max_leaf_nodes"] = f"lessons stop after {MOST_STEPS} steps"
    found = stops(tree, table, limits)
    said = ", and ".join(words for stop, words in reasons.items() if stop in found)
    return f"Growth stops: {said or 'every leaf is pure'}."


LESSON = Lesson(
    "Grow",
    "iris",
    scene,
    shown=(*AXES, ALL_FEATURES, CRITERION, DETAILS),
    folded=(MAX_DEPTH, MAX_LEAF_NODES, MIN_SAMPLES_SPLIT, MIN_SAMPLES_LEAF),
)
