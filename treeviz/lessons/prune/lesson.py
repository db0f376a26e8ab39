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
from treeviz.figures.plane import fits_a_plane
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
from treeviz.lessons.prune.prunings import Prunings
from treeviz.lessons.prune.weakest import Weakest
from treeviz.player import Aside, Chart, Notes, Scene, Slider

MOST_EVEN = 20  # leaves; among more, an even scale would crowd the small trees that matter
GRID = '"curves tree" 1fr / 2fr 3fr'
PLANE_GRID = '"curves plane tree" 1fr / 5fr 5fr 6fr'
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
        prunings = Prunings.of_own(tree, cost, pruned_at)
    elif len(train) < 2:
        raise LessonError("Cross-validation needs two training rows. Lower the test share.")
    else:
        prunings = Prunings.of(tree, train, limits, cost, settings[SEED])
    growth = Growth(tree, paint_of(data), prunings.opens, len(prunings), backwards=True)
    scores = [prunings.scores(rows) for rows in (train, test) if len(rows)]
    weakest = Weakest(prunings, drawn(growth))

    panels: dict[str, Chart | Notes] = {"curves": _curves(prunings, metric, scores)}
    notes = [*_footnotes(prunings, cost, test, pruned_at), *footnotes.on_trained(data, growth)]
    if has_plane := fits_a_plane(train):
        plane = held_out_plane(data, train, test, growth, newest=True)
        panels["plane"] = plane.chart
        notes += footnotes.on_plane(plane, train, test, growth=growth)
    title = "The tree, with what goes next in orange"
    panels["tree"] = diagram(title, growth, newest=True, ghosts=True, legend=not has_plane)
    grid, below = PLANE_GRID if has_plane else GRID, ""
    if cost == "impurity" and data.role == "alone":
        panels["code"] = for_model(prunings) if data.tree else calls(prunings, limits)
        notes.append("Press Arithmetic for this tree's ccp_alpha.")
        below = '"code code" auto'

    tips, chains = hovers(growth)
    return Scene(
        guide=GUIDE,
        slider=Slider("alpha", prunings.alphas),
        captions=list(_captions(prunings, weakest, metric, scores)),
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


def _curves(prunings: Prunings, metric: Metric, scores: list[Floats]) -> Chart:
    """`scores` are those of the training rows and, if there are any, of the test rows."""
    validation = prunings.validation
    title = "Train and test" if len(scores) > 1 else "Training"
    ends = []  # of the bars
    if validation:
        title = "Train, test and cross-validated"
        mean, error = validation.mean[prunings.stages], validation.error[prunings.stages]
        ends = [mean - error, mean + error]
    across, ticks, places = _leaves_axis(prunings.path.leaves[prunings.stages].tolist())
    curves = Curves(
        f"{title} {metric.name}",
        across,
        ticks,
        metric,
        [*scores, *ends],
        places=places,
    )
    curves.cursor()
    if validation:
        curves.bars(ends[0], ends[1], "checked-veil")
        best, modest = prunings.notch(validation.best), prunings.notch(validation.modest)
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
    prunings: Prunings, weakest: Weakest, metric: Metric, scores: list[Floats]
) -> Iterator[tuple[str, str]]:
    validation, verdicts = prunings.validation, {}
    if validation:
        verdicts[validation.modest] = ", the fewest within one standard error of the best"
        verdicts[validation.best] = ", which cross-validates best"
    for k, stage in enumerate(prunings.stages.tolist()):
        alpha = prunings.alphas[k]
        leaves = text.count(prunings.path.leaves[stage], "leaf", "leaves")
        if validation:  # the other scores stand beside their curves
            mean = metric.show(validation.mean[stage])
            error = metric.margin(validation.error[stage])
            told = f"Cross-validation gives an {metric.name} of {mean} ± {error}{metric.unit}"
        else:
            names = zip((f"Training {metric.name}", "test"), scores, strict=False)
            told = ", ".join(f"{name} {metric.show(each[k])}" for name, each in names)
        yield (
            f"α {'= ' if alpha[0].isdigit() else ''}{alpha}: {leaves}{verdicts.get(stage, '')}.",
            f"{told}. {weakest.sentence(k)}",
        )


def _footnotes(prunings: Prunings, cost: str, test: Table, pruned_at: float) -> Iterator[str]:
    if pruned_at:
        yield f"It is already pruned with ccp_alpha={pruned_at!r}, so the path begins there."
    if cost == "impurity":
        yield "The cost is impurity."
    else:
        yield "The cost is misclassification, which Python's ccp_alpha does not offer."
    if validation := prunings.validation:
        yield f"Bars are one standard error over {validation.folds} folds of the training rows."
    else:
        yield "Choose alpha by cross-validation, which is left out here since it fits again."
    if not len(test):
        yield NO_TEST
    if len(prunings) < (trees := len(prunings.path.alphas)):
        yield f"The slider stops at {len(prunings)} of the path's {trees:,} trees."


LESSON = Lesson(
    "Prune",
    "pima",
    scene,
    shown=(MISCLASSIFICATION,),
    folded=(*HOLD_OUT, *GROWING),
    keeps_notch="never",
)
