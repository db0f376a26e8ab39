"""Prune: cut the weakest link, again and again, and let cross-validation say when to stop."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from treeviz.analysis.growth import weakest_link
from treeviz.cart import Table, prune_path
from treeviz.cart.arrays import Floats
from treeviz.datasets import Dataset
from treeviz.figures import numbers, text
from treeviz.figures.curves import Curves
from treeviz.figures.diagram import diagram, drawn
from treeviz.figures.growth import Growth
from treeviz.figures.hovers import hovers
from treeviz.figures.metric import Metric
from treeviz.figures.numbers import apart, worked
from treeviz.lessons.common import footnotes
from treeviz.lessons.common.data import SEED, has_classes
from treeviz.lessons.common.fitted import fitted
from treeviz.lessons.common.growing import GROWING, limits_for
from treeviz.lessons.common.holdout import HOLD_OUT, NO_TEST, held_out_plane, narrowed, paint_of
from treeviz.lessons.common.lesson import Lesson
from treeviz.lessons.common.options import Switch
from treeviz.lessons.common.settings import LessonError, Settings
from treeviz.lessons.prune.code import calls, for_model
from treeviz.lessons.prune.stops import Prunings, Stops
from treeviz.player import Chart, Notes, Scene, Slider

TICKS = 5

MISCLASSIFICATION = Switch(
    "misclassification", "misclass", "Cost is misclassification", False, applies=has_classes
)


def scene(data: Dataset, settings: Settings) -> Scene:
    tree, train, test = narrowed(data, settings)
    limits, metric = limits_for(train, settings), Metric.of(train)
    cost = "misclassification" if settings[MISCLASSIFICATION] else "impurity"
    pruned_at = own.alpha if (own := fitted(data)) else 0.0
    if data.tree:
        path = prune_path(tree, cost)
        if path.by_impurity:  # a smaller alpha would give a larger tree, which the model has lost
            path = replace(path, alphas=np.maximum(path.alphas, pruned_at))
        stops = Prunings(tree, path, None)
    elif len(train) < 2:
        raise LessonError("Cross-validation needs two training rows. Lower the test share.")
    else:
        stops = Stops.of(tree, train, limits, cost, settings[SEED])
    growth = Growth(tree, paint_of(data), stops.opens, len(stops), backwards=True)
    scores = [stops.scores(rows) for rows in (train, test) if len(rows)]

    panels: dict[str, Chart | Notes] = {"curves": _curves(stops, metric, scores)}
    notes = [*_footnotes(stops, cost, test, pruned_at), *footnotes.on_trained(data, growth)]
    if flat := len(train.features) <= 2:
        plane = held_out_plane(data, train, test, growth, newest=True)
        panels["plane"] = plane.chart
        notes += footnotes.on_plane(plane, train, test, growth=growth)
    title = "The tree, with what goes next in orange"
    panels["tree"] = diagram(title, growth, newest=True, ghosts=True, legend=not flat)
    if cost == "impurity" and data.role == "alone":
        panels["code"] = for_model(stops) if data.tree else calls(stops, limits)

    tips, chains = hovers(growth)
    return Scene(
        guide=(
            "Raise alpha, the price of a leaf. "
            "Pruning cuts the branch that earns least for each leaf."
        ),
        slider=Slider("alpha", stops.alphas),
        captions=list(_captions(stops, drawn(growth), metric, scores)),
        panels=panels,
        grid=_grid(flat, "code" in panels),
        footnotes=notes,
        tips=tips,
        chains=chains,
    )


def _grid(plane: bool, code: bool) -> str:
    if plane:
        pictures, below, widths = "curves plane tree", "code code code", "5fr 5fr 6fr"
    else:
        pictures, below, widths = "curves tree", "code code", "2fr 3fr"
    return f'"{pictures}" 1fr "{below}" auto / {widths}' if code else f'"{pictures}" 1fr / {widths}'


def _curves(stops: Prunings, metric: Metric, scores: list[Floats]) -> Chart:
    """`scores` are those of the training rows and, if there are any, of the test rows."""
    path, checked = stops.path, stops.checked
    *names, last = ["Train", "test"][: len(scores)] + (["cross-validated"] if checked else [])
    ends = [(checked.mean + k * checked.error)[stops.stages] for k in (-1, 1)] if checked else []
    ticked = np.unique(np.linspace(0, len(stops) - 1, TICKS).round().astype(np.intp))
    stages = stops.stages[ticked]
    labels = zip(ticked.tolist(), apart(path.alphas[stages], numbers.cost, -1), stages, strict=True)
    curves = Curves(
        f"{', '.join(names)} and {last} {metric.name}" if names else f"Training {metric.name}",
        "alpha, and the leaves that are left",
        {k: f"{'> 0' if k and a == '0' else a}\n{path.leaves[stage]:,}" for k, a, stage in labels},
        metric,
        [*scores, *ends],
    )
    curves.cursor()
    if checked:
        mean = checked.mean[stops.stages]
        curves.bars(ends[0], ends[1], "checked-veil")
        best, modest = stops.notch(checked.best), stops.notch(checked.modest)
        curves.flag("one standard error", modest, mean[modest], "hexagon")
        curves.flag("best", best, mean[best], "star")
        curves.series("cross-validation", mean, side=0)
    for name, each, side in zip(("train", "test"), scores, (1, -1), strict=False):
        curves.series(name, each, side)
    return curves.chart


def _captions(
    stops: Prunings, shown: Growth, metric: Metric, scores: list[Floats]
) -> Iterator[tuple[str, str]]:
    checked, verdicts = stops.checked, {}
    if checked:
        verdicts[checked.modest] = ", the fewest within one standard error of the best"
        verdicts[checked.best] = ", which cross-validates best"
    for k, stage in enumerate(stops.stages.tolist()):
        alpha, leaves = stops.alphas[k], text.count(stops.path.leaves[stage], "leaf", "leaves")
        names = zip((f"Training {metric.name}", "test"), scores, strict=False)
        told = [f"{name} {metric.show(each[k])}" for name, each in names]
        if checked:
            mean, error = metric.show(checked.mean[stage]), metric.margin(checked.error[stage])
            told.append(f"cross-validation {mean} ± {error}{metric.unit}")
        yield (
            f"α {'= ' if alpha[0].isdigit() else ''}{alpha}: {leaves}{verdicts.get(stage, '')}.",
            f"{', '.join(told)}. {_what_goes(stops, shown, k)}",
        )


def _what_goes(stops: Prunings, shown: Growth, notch: int) -> str:
    if notch == len(stops) - 1:
        return "Only the root is left."
    tree, stage = stops.tree, int(stops.stages[notch])
    link = weakest_link(tree, stops.path, stage)
    (alone, together), alpha, _ = worked(
        lambda alone, together: (alone - together) / (link.leaves - 1),
        [link.cost_as_leaf, link.cost],
        stops.path.alphas[stage + 1],
        numbers.cost,
    )
    asked = text.shorten(text.asked(tree.split(link.node), tree.features), 60)
    if shown.opens[link.node] == shown.stages:
        asked += ", which there is no room to draw"
    words = (
        f"Next to go is {asked}: one leaf would cost {alone} and its {link.leaves} cost "
        f"{together}, so its alpha is ({alone} − {together}) / ({link.leaves} − 1) = {alpha}."
    )
    if (skipped := stops.stages[notch + 1] - stage - 1) > 0:
        return f"{words} The slider then skips {text.count(skipped, 'tree')}."
    if link.others:
        return f"{words} {text.count(link.others, 'branch', 'branches')} as weak will go with it."
    return words


def _footnotes(stops: Prunings, cost: str, test: Table, pruned_at: float) -> Iterator[str]:
    if pruned_at:
        yield f"It is already pruned with ccp_alpha={pruned_at!r}, so the path begins there."
    if cost == "impurity":
        yield "The cost is impurity."
    else:
        yield "The cost is misclassification, which Python's ccp_alpha does not offer."
    if stops.checked:
        yield f"Bars are one standard error over {stops.checked.folds} folds of the training rows."
    else:
        yield "Choose alpha by cross-validation, which is left out here since it fits again."
    if not len(test):
        yield NO_TEST
    if len(stops) < len(stops.path.alphas):
        yield f"The slider stops at {len(stops)} of the path's {len(stops.path.alphas):,} trees."


LESSON = Lesson(
    "Prune",
    "pima",
    scene,
    shown=(MISCLASSIFICATION,),
    folded=(*HOLD_OUT, *GROWING),
    keeps_notch="never",
)
