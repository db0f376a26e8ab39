"""Read: a tree as rules, one row's way through it, and what stands behind each node."""

from dataclasses import replace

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
from treeviz.lessons.read.rules import rules_aside
from treeviz.lessons.read.way import Way
from treeviz.player import ALWAYS, Scene

MOST_NAMED = 16  # leaves; any more are mostly dots, which need a legend

VIEWS = {
    "rules": "Rules",
    "node": "One node",
    "importance": "Feature importance",
    "faceoff": "Face-off with scikit-learn",
}
VIEW = Choice("view", "view", "Beside the tree", "rules", VIEWS, "radio")
PICKED = Node("picked", "pick", "Node", "r", follows=(DATA,))


def follows_a_row(data: Dataset, settings: Settings) -> bool:
    return settings[VIEW] == "rules"


def scene(data: Dataset, settings: Settings) -> Scene:
    """Each view is an aside of one diagram, so that a saved lesson has them all."""
    tree, train, test = trained(data, settings)
    view, others = settings[VIEW], data.given.others if data.given else None
    kind, rows = _to_follow(train, test, others)
    way = Way.of(tree, kind, rows, settings)
    tree = way.tree
    picked = follow(tree, settings[PICKED])[-1]
    rival = face_off(data, settings) if view == "faceoff" else None
    parting = rival.parting[:1] if rival and rival.parting else ()
    whole = Growth.still(tree, paint_of(data), hold=ALWAYS[1])
    growth = whole.showing(*way.path[-1:], picked, *parting)
    chart = diagram("The tree", growth, legend=tree.n_leaves > MOST_NAMED)

    shown = drawn(growth)
    # A user's own tree opens at the leaf. Ours opens at the root, for a class to guess the way.
    walk = way.story(shown, data.role == "corrects", at_leaf=bool(data.tree))
    asides = {
        "rules": rules_aside(growth, way, walk),
        **node_asides(shown, others or train, picked, own=not others),
        "importance": Importance(tree, fitted(data)).aside(shown),
    }
    if rival:
        asides["faceoff"] = rival.aside(growth)
    name = growth.id(picked) if view == "node" else view
    opened = asides[name]
    assert opened.story
    asides[name] = replace(opened, panels={})  # they become the Scene's own

    notes = _origin(data, settings, tree, train, test) if way.path else []
    if way.path and settings[ROW] > len(rows):
        notes.append(f"The last {kind} is number {len(rows):,}.")
    tips, chains = hovers(growth)
    return Scene(
        **vars(opened.story),
        panels={"tree": chart, **opened.panels},
        grid=opened.grid,
        footnotes=[*notes, *footnotes.on_trained(data, growth)],
        tips=tips,
        chains=chains,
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
