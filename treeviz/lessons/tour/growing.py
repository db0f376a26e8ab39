"""The tour's first stops: what a tree is, and how it grows."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from treeviz.analysis.scores import curve, node_losses
from treeviz.cart import Feature, Table, Tree, fit
from treeviz.cart.paths import follow, path_of
from treeviz.figures import text
from treeviz.figures.diagram import diagram
from treeviz.figures.hovers import hovers
from treeviz.figures.numbers import amount
from treeviz.lessons.common.axes import chosen_features
from treeviz.lessons.common.growing import limits_for
from treeviz.lessons.common.holdout import trained
from treeviz.lessons.read.row import ROW
from treeviz.lessons.tour.pictures import measure, plainly, still
from treeviz.lessons.tour.stop import Say, SourceLesson, Stop, one_of
from treeviz.player import Notes, Question

PLANE_AND_TREE = '"plane tree" 1fr / 1fr 1fr'


def questions() -> Stop:
    read = SourceLesson("read", data="penguins", max_depth=2, row=10)
    tree, _, test = trained(read.data, read.settings)
    row = test.X[read.settings[ROW] - 1]
    path = follow(tree, path_of(tree, int(tree.leaves_of(row[None])[0])))
    facts = " and ".join(_fact(tree.features[f], row[f]) for f in tree.feature[path[:-1]].tolist())
    growth = still(plainly(tree), test)
    answers = [
        text.answer(tree.split(node), tree.features, below == tree.left[node])
        for node, below in pairwise(path)
    ]
    leaf, species = path[-1], tree.class_names[tree.value[path[-1]]]
    return Stop(
        "A game of questions",
        read,
        '"game" 1fr',
        Say(
            0,
            "A decision tree plays a guessing game.",
            "Start at the top, the root, and follow the answers down to a leaf. "
            f"Here comes a penguin with {facts}.",
        ),
        one_of("Which species does the tree guess?", tree.class_names, species),
        [
            Say(
                len(answers),
                f"{species}: the answers are {', then '.join(answers)}.",
                f"Of the {tree.rows[leaf]} known penguins that end in this leaf, "
                f"{_right(tree, leaf)} are {species}. Nobody wrote these questions: an algorithm "
                "found them in a table, with one row for each penguin.",
            )
        ],
        own={"game": diagram("A tree that names penguins", growth)},
        tips=hovers(growth)[0],
        lit=True,
    )


def stump() -> Stop:
    grow, table, tree = _iris(max_depth=1)
    right, counts = _right_by_step(tree), np.bincount(table.y)
    return Stop(
        "The stump",
        grow,
        PLANE_AND_TREE,
        Say(
            0,
            f"Here are {len(table)} irises of {len(counts)} species.",
            f"A tree with no question says {tree.class_names[tree.value[0]]} for all, and gets "
            f"{right[0]} right. A tree with one question, one straight cut, is called a stump.",
        ),
        one_of(
            "How many can the best stump get right?",
            [str(rows) for rows in counts.cumsum()],
            str(right[1]),
        ),
        [
            Say(
                1,
                f"{right[1]} of {len(table)}, by asking {text.root(tree)}.",
                "A stump has two leaves, so it can name only two species. "
                "To grow a tree, split one of its leaves in the same way.",
            )
        ],
    )


def next_leaf() -> Stop:
    grow, table, tree = _iris()
    step = 3
    node = int(tree.split_nodes[step])
    leaves = [k for k in range(2 * step + 1) if tree.step[k] > step]
    names = {
        k: f"{tree.class_names[tree.value[k]]}, {_right(tree, k)} of {tree.rows[k]}" for k in leaves
    }
    keenest, queue = max(leaves, key=lambda k: tree.gain[k]), grow.scene.panels["queue"]
    assert isinstance(queue, Notes)
    return Stop(
        "Which leaf is next?",
        grow,
        '"plane tree queue" 1fr / 5fr 6fr 2.3fr',
        Say(
            step,
            f"After {step} splits, {len(leaves)} leaves are still mixed.",
            "Impurity measures how mixed a leaf is, and a split's gain is how much it lowers "
            "that. The tree takes the split that does most for the whole table.",
        ),
        one_of("Which leaf is split next?", list(names.values()), names[node]),
        [
            Say(
                step,
                f"The leaf of {tree.rows[node]} rows.",
                f"The leaf of {tree.rows[keenest]} has the larger gain, "
                f"{amount(tree.gain[keenest])} against {amount(tree.gain[node])}. But a gain is "
                "weighted by its leaf's share of all rows, and the largest weighted gain wins.",
            ),
            Say(
                step + 1,
                f"It asks {text.asked(tree.split(node), tree.features)}.",
                f"Now {_right_by_step(tree)[step + 1]} of {len(table)} flowers are right. "
                "This repeats until no leaf can be split.",
            ),
        ],
        withheld=["queue"],
        panels={"queue": replace(queue, title="The queue", across=False)},
    )


def last_step() -> Stop:
    grow, table, tree = _iris()
    last = tree.n_leaves - 1
    (wrong,) = np.flatnonzero(tree.values_of(table.X) != table.y)
    twins = table.y[(table.X[wrong] == table.X).all(axis=1)]
    mixed = len(set(twins.tolist())) > 1
    values = zip(table.features, table.X[wrong], strict=True)
    where = " and ".join(f"{each.label} {text.value(each, value)}" for each, value in values)
    return Stop(
        "The last step",
        grow,
        PLANE_AND_TREE,
        Say(
            last,
            f"After {last} splits, {_right_by_step(tree)[last]} of {len(table)} are right.",
            "Each leaf of the tree is a box in the picture. The outlined flower is still wrong.",
        ),
        Question(
            "Could any tree on these two features get them all?",
            ["Yes, a deeper one", "Yes, with other cuts", "No"],
            2 if mixed else 0,
        ),
        [
            Say(
                last,
                "No: flowers of different species share that point.",
                f"{len(twins)} flowers have {where} "
                f"({text.tally(np.bincount(twins).tolist(), table.class_names)}). "
                "They answer every question alike, so only another feature could part them.",
            )
        ],
    )


def _fact(feature: Feature, value: float) -> str:
    what, unit = measure(feature.label)
    return f"a {what} of {text.value(feature, value)} {unit}"


def _iris(**values: object) -> tuple[SourceLesson, Table, Tree]:
    grow = SourceLesson("grow", **values)
    table = chosen_features(grow.data, grow.settings)
    return grow, table, fit(table, limits_for(table, grow.settings))


def _right(tree: Tree, node: int) -> int:
    return int(tree.rows[node] - node_losses(tree, None)[node])


def _right_by_step(tree: Tree) -> list[int]:
    return [round(s * tree.rows[0]) for s in curve(tree, None, tree.step, tree.n_leaves).tolist()]
