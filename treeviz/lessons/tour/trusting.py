"""The tour's stops on how far a tree can be trusted with new rows."""

import numpy as np

from treeviz.analysis.scores import depth_leaves, depth_scores, score
from treeviz.figures import text
from treeviz.figures.diagram import diagram
from treeviz.figures.metric import Metric
from treeviz.figures.numbers import percent
from treeviz.lessons.common.data import SEED
from treeviz.lessons.common.growing import limits_for
from treeviz.lessons.common.holdout import trained
from treeviz.lessons.overfit.reshuffles import Spread
from treeviz.lessons.prune.prunings import Prunings
from treeviz.lessons.tour.pictures import still
from treeviz.lessons.tour.stop import Say, SourceLesson, Stop, compared, how_much
from treeviz.player import Notes, note

FEW = 5  # rows; a rule that rests on fewer is narrow
TREE_AND_CURVES = '"tree curves" 1fr / 3fr 2fr'


def rules() -> Stop:
    read = SourceLesson("read")
    tree, train, test = trained(read.data, read.settings)
    leaves, growth = np.flatnonzero(tree.step == 0), still(tree, train)
    is_narrow = tree.rows < FEW
    narrow = leaves[is_narrow[leaves]].tolist()
    reached = [test.take(kind[tree.leaves_of(test.X)]) for kind in (is_narrow, ~is_narrow)]
    scores = [score(rows, tree.values_of(rows.X)) for rows in reached]
    told = [Metric.of(test).tell(s, len(rows)) for s, rows in zip(scores, reached, strict=True)]
    every = read.scene.panels["side"]
    assert isinstance(every, Notes)
    rule = {each["id"]: each for each in every.notes}
    widest = rule[growth.id(leaves[tree.rows[leaves].argmax()])]
    shortest = rule[growth.id(min(narrow, key=lambda leaf: tree.node_depth[leaf]))]
    kinds = zip(("Narrow:", "Wide:"), told, ("flag", "muted"), scores, strict=True)
    return Stop(
        "Leaves are rules",
        read,
        '"leaves rules" 1fr "leaves scores" auto / 8fr 3fr',
        Say(
            0,
            "Each leaf is an if-then rule that anyone can read.",
            f"Of these {len(leaves)}, the {len(narrow)} in yellow are narrow: they rest on fewer "
            f"than {FEW} training rows, and get them all right. The other "
            f"{len(leaves) - len(narrow)} are wide. We hid {len(test)} test rows from the tree.",
        ),
        compared("On test rows, how do the narrow rules do beside the wide?", *scores),
        [
            Say(
                0,
                f"The narrow rules get {told[0]}, and the wide ones {told[1]}.",
                "A rule that rests on a few rows may describe an accident of those rows. "
                "Before you trust a leaf, count its rows.",
            )
        ],
        withheld=["scores"],
        own={
            "leaves": diagram(
                f"A tree grown on {len(train)} training rows", growth, flagged=narrow
            ),
            "rules": Notes("A wide rule and a narrow one", [widest, shortest | {"color": "flag"}]),
            "scores": Notes(
                f"Right on the {len(test)} test rows",
                [note(kind, right, color=color, bar=bar) for kind, right, color, bar in kinds],
            ),
        },
    )


def overfitting() -> Stop:
    overfit = SourceLesson("overfit")
    tree, _, test = trained(overfit.data, overfit.settings)
    seen, unseen = depth_scores(tree, None), depth_scores(tree, test)
    deep, best, metric = tree.depth, int(unseen.argmax()), Metric.of(test)
    return Stop(
        "Overfitting",
        overfit,
        TREE_AND_CURVES,
        Say(
            deep,
            f"With no limit, this tree grows to depth {deep} and {tree.n_leaves} leaves.",
            f"It gets {percent(seen[deep])} of its training rows right, where a stump gets "
            f"{percent(seen[1])}. The yellow leaves rest on one or two rows.",
        ),
        compared("On test rows, how does it do beside the stump?", unseen[deep], unseen[1]),
        [
            Say(
                deep,
                f"The deep tree gets {percent(unseen[deep])}, and the stump {percent(unseen[1])}.",
                "From training rows to test rows, the deep tree falls by "
                f"{metric.gap(seen[deep], unseen[deep])} points. This is overfitting: it has "
                "learnt accidents of its training rows, which new rows do not share.",
            ),
            Say(
                best,
                f"Test accuracy is highest at depth {best}: {percent(unseen[best])}.",
                f"That tree has {depth_leaves(tree)[best]} leaves. More depth never lowers the "
                "training accuracy, so the training rows cannot tell you where to stop.",
            ),
        ],
        withheld=["curves"],
    )


def shuffles() -> Stop:
    once, many = SourceLesson("overfit"), SourceLesson("overfit", spread=True)
    tree, train, test = trained(many.data, many.settings)
    spread = Spread.of(many.data.table, train, many.settings)
    best, count = int(depth_scores(tree, test).argmax()), len(spread.shuffles)
    won = int(spread.wins[best : best + 1].sum())
    assert spread.pick is not None
    return Stop(
        "Was that luck?",
        many,
        '"once wins" 1fr / 1fr 1fr',
        Say(
            best,
            f"Depth {best} did best on these {len(test)} test rows.",
            "But a shuffle decided which rows those were. "
            f"So shuffle {count} more times, and grow a new tree each time.",
        ),
        how_much(f"How many of them does depth {best} win?", won, [count // 3, 2 * count // 3]),
        [
            Say(
                best,
                f"It wins {won} of {count}.",
                f"The bars count each depth's wins: {np.count_nonzero(spread.wins)} different "
                "depths win at least once. The peak of one test curve is partly luck.",
            ),
            Say(
                spread.pick,
                f"Cross-validation picks depth {spread.pick}, under the star.",
                "It holds out each part of the training rows in turn, and averages the scores. "
                "Choose that way, and keep the test rows for one honest look at the end.",
            ),
        ],
        withheld=["wins"],
        panels={"once": once.panel("curves", "One shuffle")},
    )


def pruning() -> Stop:
    prune = SourceLesson("prune")
    tree, train, test = trained(prune.data, prune.settings)
    limits = limits_for(train, prune.settings)
    trees = Prunings.of(tree, train, limits, "impurity", prune.settings[SEED])
    checked, leaves, unseen = trees.validation, trees.path.leaves, trees.scores(test)
    assert checked  # since the tree was grown here
    best, modest = trees.notch(checked.best), trees.notch(checked.modest)
    return Stop(
        "Pruning",
        prune,
        TREE_AND_CURVES,
        Say(
            0,
            f"Or grow all {tree.n_leaves} leaves, and then cut back.",
            "Pruning removes the branch that earns least for each of its leaves, again and "
            "again. Cross-validation scores each of the trees on the way.",
        ),
        how_much(
            "How many leaves does the best one have?",
            leaves[checked.best],
            [tree.n_leaves // 3, 2 * tree.n_leaves // 3],
        ),
        [
            Say(
                best,
                f"The best has {text.count(leaves[checked.best], 'leaf', 'leaves')}.",
                "Under the star, the red curve of cross-validation peaks. On the purple test "
                f"curve, this tree gets {percent(unseen[best])}, and the whole tree, at the far "
                f"left, {percent(unseen[0])}.",
            ),
            Say(
                modest,
                "Of trees that score alike, take the smallest.",
                f"The tree under the hexagon, with {leaves[checked.modest]} leaves, is the "
                "smallest within one standard error of the best. Differences within that may be "
                "chance, and a small tree is easier to read.",
            ),
        ],
        withheld=["curves"],
    )
