"""What lessons share: the rows, features and limits that the Settings ask for."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from treeviz.analysis.scores import holdout
from treeviz.cart import Limits, Table, Tree, fit
from treeviz.cart.arrays import Ints
from treeviz.datasets import Dataset
from treeviz.figures import diagram, plane, text
from treeviz.figures.growth import Growth
from treeviz.lessons.memory import remember
from treeviz.lessons.settings import MOST_DEPTH, LessonError, Settings
from treeviz.player import Chart, Scene

MOST_STEPS = diagram.MOST_SPLITS
PLANES = {"iris": ("petal_width", "petal_length")}  # vertical, horizontal

PLANE = ("horizontal", "vertical")
GROWTH = ("criterion", "min_samples_split", "min_samples_leaf")
HOLD_OUT = ("test_share", "seed")


@dataclass(frozen=True)
class Lesson:
    title: str
    data: str  # what it opens on
    scene: Callable[[Dataset, Settings], Scene]
    shown: tuple[str, ...]  # the settings that it uses: in view,
    folded: tuple[str, ...]  # folded away,
    picked: tuple[str, ...] = ()  # and made by clicks in its pictures
    act: Callable[[Dataset, Settings, str, int], Settings] | None = None  # on a click, at a notch
    depth: int | None = None  # its max_depth unless the user sets one
    keeps_notch: bool = True  # whether a notch means the same under other settings

    @property
    def uses(self) -> set[str]:
        return {"data", "size", "noise", "seed", *self.shown, *self.folded, *self.picked}


def limits(table: Table, settings: Settings, most_leaves: int | None = None) -> Limits:
    return Limits(
        "squared_error" if table.classes is None else settings.criterion,
        MOST_DEPTH if settings.max_depth is None else settings.max_depth,
        settings.min_samples_split,
        settings.min_samples_leaf,
        min(filter(None, (settings.max_leaf_nodes, most_leaves)), default=None),
    )


def labels(table: Table) -> list[str]:
    return [feature.label for feature in table.features]


@remember(1)
def _usual_plane(data: Dataset) -> list[str]:
    """The two features that a tree asks about first, in the table's order."""
    table, names = data.table, labels(data.table)
    if set(own := PLANES.get(data.name, ("",))) <= set(names):
        return list(own)
    early = table.take(plane.sample(len(table)))
    tree = fit(early, limits(table, Settings(), 12))
    used = tree.feature[tree.split_nodes].tolist()
    return [names[i] for i in sorted(list(dict.fromkeys([*used, *range(len(names))]))[:2])]


def plane_names(data: Dataset, settings: Settings) -> tuple[str, str]:
    """The vertical and the horizontal feature: those chosen, or else the usual ones."""
    usual = _usual_plane(data)
    y = settings.vertical or (usual[-1] if settings.horizontal == usual[0] else usual[0])
    return y, settings.horizontal or (usual[0] if y == usual[-1] else usual[-1])


def chosen_features(data: Dataset, settings: Settings, table: Table | None = None) -> Table:
    """The plane's columns, or all. The same feature on both axes counts once."""
    table = data.table if table is None else table
    if settings.all_features:
        return table
    names = labels(table)
    return table.select([names.index(name) for name in dict.fromkeys(plane_names(data, settings))])


def feature_notice(data: Dataset, table: Table) -> list[str]:
    if len(table.features) == len(data.table.features):
        return []
    used = " and ".join(labels(table))
    return [f"This tree uses only {used}, of {len(data.table.features)} features."]


def held_out(table: Table, settings: Settings) -> tuple[Table, Table]:
    if len(table) < 3:
        raise LessonError(
            "This lesson holds rows out for testing, so it needs 3 or more. "
            f"The table has {len(table)}."
        )
    train, test = holdout(len(table), settings.test_share, settings.seed)
    return table.take(train), table.take(test)


@remember(2)
def _grown(data: Dataset, settings: Settings) -> Tree:
    return fit(held_out(data.table, settings)[0], limits(data.table, settings))


def trained(data: Dataset, settings: Settings) -> tuple[Tree, Table, Table]:
    """The tree of the training rows, with those rows and the test rows."""
    shaping = {name: getattr(settings, name) for name in (*GROWTH, *HOLD_OUT, "max_depth")}
    return _grown(data, Settings(**shaping)), *held_out(data.table, settings)


def held_out_plane(
    data: Dataset, settings: Settings, growth: Growth, newest: bool = False
) -> Chart:
    """The plane of a tree on the training rows, with the test rows set apart."""
    train, test = held_out(data.table, settings)
    picture = plane.Plane("The rows and the cuts", data.table)
    picture.shade(growth, newest=newest)
    picture.points(train, size=7)
    picture.points(test, hollow=True, size=7)
    return picture.chart


def size_notices(growth: Growth, drawn: Table | None = None) -> Iterator[str]:
    """What was too large to grow or to draw. `drawn` holds the rows of a plane, if there is one."""
    tree = growth.tree
    if (tree.impurity[tree.node_depth == MOST_DEPTH] > 0).any():
        yield f"Lessons stop growing at depth {MOST_DEPTH}."
    if growth.leaves[-1] - 1 > diagram.MOST_SPLITS:
        boxes = f" and the plane at most {plane.MOST_SPLITS:,}" if drawn is not None else ""
        yield (
            f"The tree shows its top {diagram.MOST_SPLITS} splits{boxes}; the scores use them all."
        )
    if drawn is not None:
        yield from sample_notice(drawn)


def sample_notice(table: Table) -> list[str]:
    if len(table) <= plane.MOST_POINTS:
        return []
    rows = text.count(len(table), "row")
    return [f"The points are a sample of {plane.MOST_POINTS:,}; the numbers use all {rows}."]


def path_of(tree: Tree, node: int) -> str:
    """A node's name in a link: r for the root, then y or n for each answer on the way."""
    parent = tree.parent[node]
    answers = ""
    while parent >= 0:
        answers = ("y" if tree.left[parent] == node else "n") + answers
        node, parent = parent, tree.parent[parent]
    return "r" + answers


def follow(tree: Tree, path: str) -> list[int]:
    """The nodes along a path, as far as the tree goes."""
    nodes = [0]
    for answer in path[1:]:
        if tree.step[nodes[-1]]:
            nodes.append(int((tree.left if answer == "y" else tree.right)[nodes[-1]]))
    return nodes


def rows_in(tree: Tree, table: Table, node: int) -> Ints:
    path, rows = path_of(tree, node), np.arange(len(table))
    for above, answer in zip(follow(tree, path), path[1:], strict=False):
        split = tree.split(above)
        rows = rows[split.goes_left(table.X[rows, split.feature]) == (answer == "y")]
    return rows
