"""The tour's stops on where trees fail."""

from dataclasses import replace

import numpy as np

from treeviz.analysis.influence import influences
from treeviz.analysis.scores import depth_scores
from treeviz.cart import Feature, Limits, fit
from treeviz.figures import text
from treeviz.figures.numbers import number, percent
from treeviz.lessons import forest
from treeviz.lessons.common.growing import MAX_DEPTH, limits_for
from treeviz.lessons.tour.pictures import boxes, still
from treeviz.lessons.tour.stop import Say, SourceLesson, Stop, compared, how_much, one_of
from treeviz.lessons.weaknesses.extrapolation import ends_of
from treeviz.lessons.weaknesses.setup import MOST_LEAVES, train_and_test
from treeviz.player import Question, excerpt


def one_row() -> Stop:
    demo = SourceLesson("limits", demo="row")
    train, test = train_and_test(demo.data, demo.settings)
    limits = limits_for(train, demo.settings, MOST_LEAVES)
    whole = fit(train, limits)
    most = influences(whole, train, test, limits, range(len(train)))[0]
    return Stop(
        "One row fewer",
        demo,
        '"plane tree" 1fr / 2fr 3fr',
        Say(
            0,
            f"This tree was grown on {len(train)} rows.",
            "Now leave out a single row, the one that matters most, and grow the tree again.",
        ),
        how_much("How many of the test predictions change?", most.moved, [0.01, 0.1], ".0%"),
        [
            Say(
                1,
                f"{percent(most.moved)} of them, for want of the ringed row.",
                f"The root goes from {text.root(whole)} to {text.root(most.tree)}, and all below "
                "it follows. A tree is one explanation of its data, and not the only one.",
            )
        ],
    )


def vote() -> Stop:
    demo = SourceLesson("forest")
    grown = forest.grow(demo.data, demo.settings)
    count, together, one = len(grown.forest), grown.forest.test[-1], grown.one
    return Stop(
        "Many trees",
        demo,
        '"tree vote" 1fr / 1fr 1fr',
        Say(
            count - 1,
            f"Grow {count} trees, each on its own bootstrap sample of the rows.",
            "Here is one: it saw the large points several times, and the hollow ones never. "
            f"A single tree on all the rows gets {percent(one)} of the test rows right.",
        ),
        compared(f"How does the vote of the {count} do beside that single tree?", together, one),
        [
            Say(
                count - 1,
                f"The vote gets {percent(together)}, against {percent(one)}.",
                "The trees go wrong in different places, so many mistakes are outvoted. "
                "This is called bagging, and a random forest builds on it.",
            )
        ],
        withheld=["vote"],
    )


def diagonal() -> Stop:
    demo = SourceLesson("limits", demo="diagonal")
    train, test = train_and_test(demo.data, demo.settings)
    tree, (a, b) = fit(train, limits_for(train, demo.settings)), train.X.T
    first, second = (feature.label for feature in train.features)
    columns = {
        f"{first} + {second}": a + b,
        f"{first} − {second}": a - b,
        f"{first} × {second}": a * b,
    }
    tables = {  # each new column takes the first one's place
        name: replace(
            train, X=np.column_stack([column, b]), features=(Feature(name), train.features[1])
        )
        for name, column in columns.items()
    }
    stumps = {name: fit(table, Limits(max_depth=1)) for name, table in tables.items()}
    scores = {name: depth_scores(stump, None)[-1] for name, stump in stumps.items()}
    best = max(scores, key=lambda name: scores[name])
    return Stop(
        "A diagonal",
        demo,
        '"plane stump" 1fr / 1fr 1fr',
        Say(
            tree.depth,
            "Each question is about one feature, so each cut is parallel to an axis.",
            f"Along a slope the tree must build a staircase. This one has {tree.n_leaves} leaves, "
            f"and still gets only {percent(depth_scores(tree, test)[-1])} of the test rows right.",
        ),
        one_of("Which new column would make one split enough?", list(columns), best),
        [
            Say(
                tree.depth,
                f"On {best}, a stump gets {percent(scores[best])} of the training rows right.",
                "With the new column as an axis, one level cut is enough. A tree cannot combine "
                "columns by itself, so give it the combination, or use a linear model.",
            )
        ],
        withheld=["stump"],
        own={"stump": boxes(f"A stump on {best}", tables[best], still(stumps[best], train))},
    )


def extrapolation() -> Stop:
    demo = SourceLesson("limits", demo="extrapolation")
    table, notch = demo.data.table, demo.scene.slider.start
    x = table.X[:, 0]
    end = ends_of(x)[notch]
    tree = fit(table.take(x <= end), limits_for(table, demo.settings, MOST_LEAVES))
    beyond = np.unique(tree.values_of(table.X[x > end]))
    grow = SourceLesson("grow", data="sine", max_depth=demo.settings[MAX_DEPTH])
    steps = grow.panel("plane", "A regression tree on all the rows")
    return Stop(
        "Beyond the data",
        demo,
        '"steps plane" 1fr / 1fr 1fr',
        Say(
            notch,
            "A tree can predict numbers too: each leaf gives the mean of its rows.",
            "So it follows this wave in steps. Now grow one that sees only the rows where "
            f"{table.features[0].label} ≤ {text.value(table.features[0], end)}.",
        ),
        Question(
            "What does it predict further right?",
            ["The rest of the wave", "A flat line", "Its last slope, continued"],
            int(len(beyond) == 1),
        ),
        [
            Say(
                notch,
                f"A flat line at {number(beyond[0])}, however far you go.",
                "Everything beyond the data lands in the last leaf. "
                "So do not ask a tree to forecast a trend, such as rising prices.",
            )
        ],
        withheld=["plane"],
        panels={"steps": excerpt(steps, [len(grow.scene.captions) - 1], notch)},
    )
