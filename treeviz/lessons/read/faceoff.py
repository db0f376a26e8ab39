"""The face-off in the Read lesson: our tree beside scikit-learn's."""

import math

import numpy as np

from treeviz.analysis.compare import first_difference
from treeviz.analysis.scores import score
from treeviz.datasets import Dataset
from treeviz.figures import text
from treeviz.figures.curves import Metric
from treeviz.figures.diagram import diagram
from treeviz.figures.growth import Growth
from treeviz.lessons.common.data import SEED
from treeviz.lessons.common.growing import (
    limits_for,
)
from treeviz.lessons.common.holdout import trained
from treeviz.lessons.common.settings import LessonError, Settings
from treeviz.models import recipe, scikit_tree
from treeviz.player import Chart, Notes, note


def panels(
    data: Dataset, settings: Settings, growth: Growth
) -> tuple[dict[str, Chart | Notes], list[int]]:
    """scikit-learn's tree, the comparison and the code; and the first of our nodes to differ."""
    ours, train, test = trained(data, settings)
    limits, metric = limits_for(train, settings), Metric.of(train)
    try:
        theirs, predict = scikit_tree(train, limits)
        said = {
            "treeviz": [ours.values_of(rows.X) for rows in (train, test)],
            "scikit-learn": [predict(rows) for rows in (train, test)],
        }
    except ValueError as error:
        raise LessonError(f"There is no face-off on this table: {error}") from None

    lines = [
        note(
            f"{name}:",
            f"training {metric.name} {score(train, seen):.3f}, test {score(test, unseen):.3f}, "
            f"{text.count(tree.n_leaves, 'leaf', 'leaves')}",
        )
        for (name, (seen, unseen)), tree in zip(said.items(), (ours, theirs), strict=True)
    ]
    same = np.isclose(said["treeviz"][1], said["scikit-learn"][1], rtol=1e-12, atol=0)
    agree = f"Equal predictions on {text.percent(same.mean())} of {len(test):,} test rows."

    pair = first_difference(ours, theirs, train)
    if pair is None:
        why = "The trees divide the training rows in the same way."
    else:
        nodes = list(zip((ours, theirs), pair, strict=True))
        asks = [
            text.shorten(text.asked(tree.split(node), tree.features), 60)
            if tree.step[node]
            else "nothing"
            for tree, node in nodes
        ]
        gains = [float(tree.gain[node]) if tree.step[node] else 0.0 for tree, node in nodes]
        why = f"They first differ at the yellow node: we ask {asks[0]}, it asks {asks[1]}. "
        if math.isclose(*gains, rel_tol=1e-12) and "nothing" not in asks:
            why += f"The two tie at gain {text.amount(gains[0])}; it breaks ties at random."
        else:
            why += (
                f"No tie: the gains are {text.number(gains[0], 4)} and {text.number(gains[1], 4)}."
            )
            if any(feature.levels for feature in train.features):
                why += " It can only split off one category at a time."
    lines.append(note(agree, why, color="accent"))

    rival = Growth.still(theirs, growth.paint, hold=growth.hold, name="s")
    chart = diagram("scikit-learn's tree", rival, pinned=pair[1:] if pair else ())
    code = recipe(data, limits, len(train), settings[SEED])
    return {
        "side": chart,
        "verdict": Notes("The face-off", lines),
        "code": Notes("To fit its tree from X and y", [note("", code, code=True)]),
    }, list(pair[:1] if pair else ())
