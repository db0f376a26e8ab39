"""Read: a tree as rules, one row's way through it, and what stands behind each node."""

from dataclasses import replace
from itertools import pairwise

from treeviz.cart import Table, Tree
from treeviz.cart.paths import follow, path_of
from treeviz.datasets import Dataset
from treeviz.figures import text
from treeviz.figures.diagram import diagram, drawn
from treeviz.figures.growth import Growth
from treeviz.figures.hovers import hovers
from treeviz.lessons.common import footnotes
from treeviz.lessons.common.data import DATA
from treeviz.lessons.common.fitted import fitted
from treeviz.lessons.common.growing import GROWING, MAX_DEPTH
from treeviz.lessons.common.holdout import HOLD_OUT, paint_of, scores, trained
from treeviz.lessons.common.lesson import Lesson
from treeviz.lessons.common.options import Choice, Node
from treeviz.lessons.common.settings import Changes, Settings
from treeviz.lessons.read.faceoff import face_off
from treeviz.lessons.read.importance import Importance
from treeviz.lessons.read.nodes import node_asides
from treeviz.lessons.read.row import ROW, TYPED
from treeviz.lessons.read.rules import rules
from treeviz.lessons.read.way import Way
from treeviz.player import Aside, Scene

MOST_NAMED = 16  # leaves; any more are mostly dots, which need a legend
GRID = '"tree side" 1fr / 2fr 1fr'
RIVAL_GRID = '"tree tree side" 1fr "scores code code" auto / 5fr 1fr 6fr'

VIEWS = {
    "rules": "Rules",
    "node": "One node",
    "importance": "Feature importance",
    "faceoff": "Face-off with scikit-learn",
}
VIEW = Choice("view", "view", "Beside the tree", "rules", VIEWS, "radio")
PICKED = Node("picked", "pick", "Node", "r", follows=(DATA,))


def follows_a_row(data: Dataset, settings: Settings) -> bool:
    return settings[VIEW] in ("rules", "node")


def scene(data: Dataset, settings: Settings) -> Scene:
    tree, train, test = trained(data, settings)
    view, others = settings[VIEW], data.given.others if data.given else None
    kind, rows = _to_follow(train, test, others)
    way = Way.of(tree, kind, rows, settings)
    tree = way.tree
    path = way.path if follows_a_row(data, settings) else []
    picked = follow(tree, settings[PICKED])[-1]
    importance = Importance(tree, fitted(data))
    rival = face_off(data, settings) if view == "faceoff" else None
    parting = rival.parting[:1] if rival and rival.parting else ()
    growth = Growth.still(tree, paint_of(data)).showing(*path[-1:], picked, *parting)

    if rival:
        story = rival.story
    elif view == "importance":
        story = importance.story()
    else:
        # A user's own tree opens at the leaf. Ours opens at the root, for a class to guess the way.
        story = way.story(drawn(growth), data.role == "corrects", at_leaf=bool(data.tree))
    growth = replace(growth, hold=len(story.captions))
    chart = diagram(story.title, growth, pinned=parting, legend=tree.n_leaves > MOST_NAMED)

    asides = {
        "rules": Aside("Rules", GRID, {"side": rules(growth, path)}),
        **node_asides(drawn(growth), others or train, picked, own=not others),
        "importance": Aside("Importance", GRID, {"side": importance.bars()}),
    }
    if rival:
        asides["faceoff"] = Aside("Face-off", RIVAL_GRID, rival.panels(growth))
    name = growth.id(picked) if view == "node" else view
    opened = asides[name]
    # The open aside's panels become the Scene's own, so it need not hold them too. Only what
    # Importance turns yellow stays in it, or that would show beside the other asides as well.
    lit = importance.lit(chart, growth) if view == "importance" else {}
    asides[name] = replace(opened, panels=lit)

    notes = _origin(data, settings, tree, train, test) if way.path else []
    if path and settings[ROW] > len(rows):
        notes.append(f"The last {kind} is number {len(rows):,}.")
    tips, chains = hovers(growth)
    return Scene(
        guide=story.guide,
        slider=story.slider,
        captions=story.captions,
        panels={"tree": chart, **opened.panels},
        grid=opened.grid,
        footnotes=[*notes, *footnotes.on_trained(data, growth)],
        tips=tips,
        chains=chains | {growth.id(b): growth.id(a) for a, b in pairwise(path)},
        focus=story.focus,
        picks="Click a node to look inside, or twice to zoom.",
        asides=asides,
        aside=name,
    )


def _to_follow(train: Table, test: Table, others: Table | None) -> tuple[str, Table]:
    if len(test):
        return "test row", test
    return ("row", others) if others else ("training row", train)


def _origin(data: Dataset, settings: Settings, tree: Tree, train: Table, test: Table) -> list[str]:
    """How our tree came about, or how well the user's own does."""
    if not data.tree:
        limit = settings[MAX_DEPTH]
        depth = "" if limit is None else f" to a depth of at most {limit}"
        return [f"Grown on {text.count(len(train), 'training row')}{depth}."]
    size = f"{text.size(tree)}."
    return [size] if data.role == "corrects" else [size, *scores(tree, train, test)]


def act(data: Dataset, settings: Settings, id: str, notch: int) -> Changes:
    tree = trained(data, settings)[0]
    if id[0] == "n" and id[1:].isdecimal() and int(id[1:]) < len(tree):
        return {VIEW: "node", PICKED: path_of(tree, int(id[1:]))}
    return {}


LESSON = Lesson(
    "Read",
    "breast_cancer",
    scene,
    shown=(
        VIEW,
        replace(MAX_DEPTH, default=4),
        *(replace(each, applies=follows_a_row) for each in (ROW, TYPED)),
    ),
    folded=(*HOLD_OUT, *GROWING),
    picked=(PICKED,),
    act=act,
)
