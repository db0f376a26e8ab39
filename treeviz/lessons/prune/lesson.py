"""Prune: cut the weakest link, again and again, and let cross-validation say when to stop."""

from collections.abc import Iterator
from math import log

from treeviz.cart import Table
from treeviz.cart.arrays import Floats
from treeviz.datasets import Dataset
from treeviz.figures import text
from treeviz.figures.curves import Curves
from treeviz.figures.diagram import diagram, drawn
from treeviz.figures.growth import Growth
from treeviz.figures.hovers import hovers
from treeviz.figures.metric import Metric
from treeviz.figures.ticks import Ticks, log_ticks, whole_ticks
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
from treeviz.lessons.prune.weakest import Weakest
from treeviz.player import Aside, Chart, Notes, Scene, Slider

MOST_EVEN = 20  # leaves; among more, an even scale would crowd the small trees that matter
GRID = '"curves tree" 1fr / 2fr 3fr'
FLAT_GRID = '"curves plane tree" 1fr / 5fr 5fr 6fr'
GUIDE = "Raise alpha, the price of a leaf. Pruning cuts the branch that earns least for each leaf."

MISCLASSIFICATION = Switch(
    "misclassification", "misclass", "Cost is misclassification", False, applies=has_classes
)


def scene(data: Dataset, settings: Settings) -> Scene:
    tree, train, test = narrowed(data, settings)
    limits, metric = limits_for(train, settings), Metric.of(train)
    cost = "misclassification" if settings[MISCLASSIFICATION] else "impurity"
    pruned_at = own.alpha if (own := fitted(data)) else 0.0
    if data.tree:
        stops = Prunings.of_own(tree, cost, pruned_at)
    elif len(train) < 2:
        raise LessonError("Cross-validation needs two training rows. Lower the test share.")
    else:
        stops = Stops.of(tree, train, limits, cost, settings[SEED])
    growth = Growth(tree, paint_of(data), stops.opens, len(stops), backwards=True)
    scores = [stops.scores(rows) for rows in (train, test) if len(rows)]
    weakest = Weakest(stops, drawn(growth))

    panels: dict[str, Chart | Notes] = {"curves": _curves(stops, metric, scores)}
    notes = [*_footnotes(stops, cost, test, pruned_at), *footnotes.on_trained(data, growth)]
    if flat := len(train.features) <= 2:
        plane = held_out_plane(data, train, test, growth, newest=True)
        panels["plane"] = plane.chart
        notes += footnotes.on_plane(plane, train, test, growth=growth)
    title = "The tree, with what goes next in orange"
    panels["tree"] = diagram(title, growth, newest=True, ghosts=True, legend=not flat)
    grid, below = FLAT_GRID if flat else GRID, ""
    if cost == "impurity" and data.role == "alone":
        panels["code"] = for_model(stops) if data.tree else calls(stops, limits)
        notes.append("Press Arithmetic for this tree's ccp_alpha.")
        below = '"code code" auto'

    tips, chains = hovers(growth)
    return Scene(
        guide=GUIDE,
        slider=Slider("alpha", stops.alphas),
        captions=list(_captions(stops, weakest, metric, scores)),
        panels=panels,
        grid=grid,
        footnotes=notes,
        tips=tips,
        chains=chains,
        working=weakest.working(f'"working tree" 1fr {below} / 1fr 1fr'),
        # An aside shows only the panels in its grid, so the code waits for the arithmetic.
        asides={"pictures": Aside("", grid, {})},
        aside="pictures",
    )


def _curves(stops: Prunings, metric: Metric, scores: list[Floats]) -> Chart:
    """`scores` are those of the training rows and, if there are any, of the test rows."""
    checked = stops.checked
    *names, last = ["Train", "test"][: len(scores)] + (["cross-validated"] if checked else [])
    ends = [(checked.mean + k * checked.error)[stops.stages] for k in (-1, 1)] if checked else []
    across, ticks, places = _leaves_axis(stops.path.leaves[stops.stages].tolist())
    curves = Curves(
        f"{', '.join(names)} and {last} {metric.name}" if names else f"Training {metric.name}",
        across,
        ticks,
        metric,
        [*scores, *ends],
        places=places,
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


def _leaves_axis(leaves: list[int]) -> tuple[str, Ticks, list[float]]:
    """Its title, its ticks and each tree's place. It runs from the whole tree, like the slider."""
    most = leaves[0]
    if most <= MOST_EVEN:
        ticks = {most - tick: label for tick, label in whole_ticks(1, most).items()}
        return "leaves", ticks, [most - each for each in leaves]

    def place(count: int) -> float:
        return round(10 * log(most / count), 4)

    ticks = {place(tick): f"{tick:,}" for tick in log_ticks(most)}
    return "leaves (log scale)", ticks, list(map(place, leaves))


def _captions(
    stops: Prunings, weakest: Weakest, metric: Metric, scores: list[Floats]
) -> Iterator[tuple[str, str]]:
    checked, verdicts = stops.checked, {}
    if checked:
        verdicts[checked.modest] = ", the fewest within one standard error of the best"
        verdicts[checked.best] = ", which cross-validates best"
    for k, stage in enumerate(stops.stages.tolist()):
        alpha, leaves = stops.alphas[k], text.count(stops.path.leaves[stage], "leaf", "leaves")
        if checked:  # the other scores stand beside their curves
            mean, error = metric.show(checked.mean[stage]), metric.margin(checked.error[stage])
            told = f"Cross-validation gives {mean} ± {error}{metric.unit}"
        else:
            names = zip((f"Training {metric.name}", "test"), scores, strict=False)
            told = ", ".join(f"{name} {metric.show(each[k])}" for name, each in names)
        yield (
            f"α {'= ' if alpha[0].isdigit() else ''}{alpha}: {leaves}{verdicts.get(stage, '')}.",
            f"{told}. {weakest.sentence(k)}",
        )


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
