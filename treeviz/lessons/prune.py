"""Prune: cut the weakest link, again and again, and let cross-validation say when to stop."""

from dataclasses import asdict

import numpy as np

from treeviz.analysis.folds import cross_validate_path
from treeviz.analysis.scores import curve
from treeviz.cart import Limits, Path, Tree, prune_path
from treeviz.cart.arrays import Ints
from treeviz.datasets import Dataset
from treeviz.figures import text
from treeviz.figures.curves import Curves, Metric
from treeviz.figures.diagram import diagram, hovers
from treeviz.figures.growth import Growth
from treeviz.figures.theme import Paint
from treeviz.lessons.common import footnotes
from treeviz.lessons.common.data import SEED, has_classes
from treeviz.lessons.common.growing import (
    GROWING,
    MOST_DEPTH,
    limits_for,
)
from treeviz.lessons.common.holdout import HOLD_OUT, held_out_plane, trained
from treeviz.lessons.common.lesson import Lesson
from treeviz.lessons.common.options import Switch
from treeviz.lessons.common.settings import LessonError, Settings
from treeviz.player import Chart, Notes, Scene, Slider, note

MOST_NOTCHES = 150

MISCLASSIFICATION = Switch(
    "misclassification", "misclass", "Cost is misclassification", False, applies=has_classes
)


def scene(data: Dataset, settings: Settings) -> Scene:
    tree, train, test = trained(data, settings)
    if len(train) < 2:
        raise LessonError("Cross-validation needs two training rows. Lower the test share.")
    limits, metric = limits_for(train, settings), Metric.of(train)
    counting = settings[MISCLASSIFICATION]
    cost = "misclassification" if counting else "impurity"
    path = prune_path(tree, cost)

    folds = cross_validate_path(train, limits, path, cost, seed=settings[SEED])
    mean, error = folds.mean(axis=0), folds.std(axis=0, ddof=1) / np.sqrt(len(folds))
    best = int(np.flatnonzero(mean >= mean.max() - 1e-12)[-1])  # of equals, the smallest tree
    modest = int(np.flatnonzero(mean >= mean[best] - error[best])[-1])
    stages = _notches(len(path.alphas), best, modest)
    opens = len(stages) - np.searchsorted(stages, path.stage)
    growth = Growth(tree, Paint.of(data.table), opens, len(stages), backwards=True)
    seen, unseen = (curve(tree, rows, opens, len(stages))[::-1] for rows in (train, test))
    mean, error, alphas = mean[stages], error[stages], [text.number(a) for a in path.alphas[stages]]

    ticks: dict[float, str] = {
        k: f"{text.number(path.alphas[stages[k]], 2)}\n{path.leaves[stages[k]]:,}"
        for k in np.linspace(0, len(stages) - 1, 5).round().astype(int).tolist()
    }
    curves = Curves(
        f"Train, test and cross-validated {metric.name}",
        "alpha, and the leaves that are left",
        ticks,
        metric,
        [seen, unseen, mean - error, mean + error],
    )
    curves.cursor()
    curves.bars(mean - error, mean + error, "checked-veil")
    curves.series("train", seen, side=1)
    curves.series("test", unseen, side=0)
    curves.series("cross-validation", mean, side=0)
    picks = ("best", best, "star", 1), ("one standard error", modest, "hexagon", -1)
    for name, stage, symbol, side in picks:
        notch = int(np.searchsorted(stages, stage))
        curves.flag(name, notch, mean[notch] + side * error[notch], symbol)

    panels: dict[str, Chart | Notes] = {"curves": curves.chart}
    if flat := len(train.features) <= 2:
        panels["plane"] = held_out_plane(data, train, test, growth, newest=True)
    panels["tree"] = diagram(
        "The tree, its weakest link in orange", growth, newest=True, ghosts=True, legend=not flat
    )
    if not counting:
        calls = (_call(tree, limits, path.short_alpha(stage)) for stage in stages.tolist())
        lines = [
            note("This tree in Python:", call, (k, k + 1), code=True)
            for k, call in enumerate(calls)
        ]
        panels["code"] = Notes("", lines)

    verdicts = {modest: " This is the smallest tree within one standard error of the best."}
    verdicts[best] = " This alpha cross-validates best." + verdicts.get(best, "")
    captions = [
        (
            f"α = {alphas[k]}: {text.count(path.leaves[stage], 'leaf', 'leaves')}.",
            f"Training {metric.name} {metric.show(seen[k])}, test {metric.show(unseen[k])}, "
            f"cross-validation {metric.show(mean[k])} ± {metric.gap(error[k])}."
            f"{verdicts.get(stage, '')} {_next_link(tree, path, stage)}",
        )
        for k, stage in enumerate(stages.tolist())
    ]
    skipped = f"The slider stops at {len(stages)} of the path's {len(path.alphas):,} trees."
    tips, chains = hovers(growth)
    rest, widths = ("plane tree", "5fr 5fr 6fr") if flat else ("tree", "2fr 3fr")
    code = f'"{" code" * (2 + flat)}" auto' * ("code" in panels)
    return Scene(
        guide=(
            "Raise alpha, the price of a leaf. "
            "Pruning cuts the branch that earns least for each leaf."
        ),
        slider=Slider("alpha", alphas),
        captions=captions,
        panels=panels,
        grid=f'"curves {rest}" 1fr {code} / {widths}',
        footnotes=[
            f"The cost is {cost}. Bars are one standard error over "
            f"{len(folds)} folds of the training rows.",
            *[skipped] * (len(stages) < len(path.alphas)),
            *footnotes.on_size(growth, train if flat else None),
        ],
        tips=tips,
        chains=chains,
    )


def _notches(stages: int, *wanted: int) -> Ints:
    """All stages; or of very many, the last ones, then ever wider strides, and those wanted."""
    if stages <= MOST_NOTCHES:
        return np.arange(stages)
    from_end = np.geomspace(1, stages, MOST_NOTCHES).round().astype(np.intp)
    return np.unique([*(stages - from_end), *wanted])


def _next_link(tree: Tree, path: Path, stage: int) -> str:
    going = np.flatnonzero(path.stage == stage + 1)
    if not len(going):
        return "Only the root is left."
    tops = going[~np.isin(tree.parent[going], going)]
    top, leaves, below = int(tops[0]), [], [int(tops[0])]
    while below:
        if path.stage[node := below.pop()] > stage:
            below += [tree.left[node], tree.right[node]]
        else:
            leaves.append(node)
    alone, together = (text.number(cost, 5) for cost in (path.cost[top], path.cost[leaves].sum()))
    others = f" {text.count(len(tops) - 1, 'other branch', 'other branches')} as weak will go too."
    return (
        f"Next to go is {text.shorten(text.asked(tree.split(top), tree.features), 60)}: its "
        f"{len(leaves)} leaves cost {together} and one leaf would cost {alone}, so its alpha is "
        f"({alone} − {together}) / ({len(leaves)} − 1) = {text.number(path.alphas[stage + 1])}."
        + others
        * (len(tops) > 1)
    )


def _call(tree: Tree, limits: Limits, alpha: float | None) -> str:
    if alpha is None:
        return "# No ccp_alpha gives this tree: the next link is too close."
    usual = asdict(Limits())
    if tree.depth < MOST_DEPTH:
        usual["max_depth"] = MOST_DEPTH
    given = {name: value for name, value in asdict(limits).items() if value != usual[name]}
    arguments = ", ".join(
        f"{name}={value!r}" for name, value in {**given, "ccp_alpha": alpha}.items()
    )
    return f"treeviz.fit(X_train, y_train, {arguments})"


LESSON = Lesson(
    "Prune",
    "pima",
    scene,
    shown=(MISCLASSIFICATION,),
    folded=(*HOLD_OUT, *GROWING),
    keeps_notch=False,
)
