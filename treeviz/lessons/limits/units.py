"""A tree uses only the order of a feature's values, so their units do not matter."""

from dataclasses import replace

import numpy as np

from treeviz.cart import Table, fit
from treeviz.cart.arrays import Floats
from treeviz.datasets import Dataset
from treeviz.figures import text, theme
from treeviz.figures.diagram import diagram, hovers
from treeviz.figures.growth import Growth
from treeviz.figures.plane import Plane, sample
from treeviz.figures.regions import HUGE, Axis
from treeviz.lessons.common.axes import AXES, HORIZONTAL, chosen_features
from treeviz.lessons.common.growing import (
    GROWING,
    MAX_DEPTH,
    limits_for,
)
from treeviz.lessons.common.lesson import Lesson
from treeviz.lessons.common.settings import LessonError, Settings
from treeviz.lessons.limits import setup
from treeviz.player import Scene, Slider, mark


def scene(data: Dataset, settings: Settings) -> Scene:
    name = data.table.features[setup.numeric_across(data, settings)].label
    table = chosen_features(data, settings.changed({HORIZONTAL: name}))
    limits = limits_for(table, settings, setup.MOST_LEAVES)
    versions = _versions(table.X[:, -1])
    tables = [_with_across(table, values) for values in versions.values()]
    trees = [fit(version, limits) for version in tables]

    # One axis from 0 to 1 serves every version, with ticks that change from notch to notch.
    unit = Axis(name, 0, 1, missing=bool(np.isnan(table.X[:, -1]).any()))
    plane = Plane("The rows and the cuts", table, unit)
    plane.chart.layout["xaxis"] |= {"tickvals": [0.5], "ticktext": [" "]}
    scaled, labels = [], []
    for k, (how, values) in enumerate(versions.items()):
        axis = Axis.of(name, values)
        width = axis.high - axis.low
        scaled.append(_with_across(table, (values - axis.low) / width))
        for tick, label in axis.ticks().items():
            labels.append(mark((tick - axis.low) / width, plane.up.low, (k, k + 1), text=label))
        plane.chart.card(0, plane.up.end, [(how, "")], (k, k + 1), line="edge", side=(1, -1))

    def shown(k: int, rows: Table) -> Growth:
        return Growth.still(fit(rows, limits), plane.paint, k, name=f"t{k}n")

    plane.shade(*(shown(k, rows) for k, rows in enumerate(scaled)))
    for first, stop in (0, len(scaled) - 2), *((k, k + 1) for k in range(len(scaled))[-2:]):
        plane.points(scaled[first].take(sample(len(table))), on=(first, stop))
    plane.legend()
    plane.chart.draw(theme.words("muted", "bottom center"), labels)

    growths = [Growth.still(tree, plane.paint, k, name=f"t{k}n") for k, tree in enumerate(trees)]
    leaves = [tree.leaves_of(version.X) for tree, version in zip(trees, tables, strict=True)]
    cuts = [
        t.threshold[(t.feature == len(t.features) - 1) & np.isfinite(t.threshold)] for t in trees
    ]
    captions = []
    for k, how in enumerate(versions):
        moved = ", ".join(text.number(cut, 15) for cut in cuts[k][:4])
        where = (
            f"Its thresholds are {moved}{', …' * (len(cuts[k]) > 4)}."
            if moved
            else "The tree has no threshold on it."
        )
        same = (
            f" {np.sum(leaves[k] == leaves[0]):,} of {len(table):,} training "
            "rows fall in the same leaf as before."
        )
        captions.append((f"{name}, {how}.", where + same * (k > 0)))
    tips, chains = hovers(*growths)
    return Scene(
        guide=(
            "Change a feature's units. The thresholds move, "
            "but only the order of the values counts."
        ),
        slider=Slider("Units", list(versions)),
        captions=captions,
        panels={"plane": plane.chart, "tree": diagram("The tree", *growths)},
        grid='"plane tree" 1fr / 9fr 11fr',
        footnotes=[*setup.small_tree_notes(data, settings, table)],
        tips=tips,
        chains=chains,
    )


def _versions(x: Floats) -> dict[str, Floats]:
    """Five versions that only stretch or shift the values, then two that bend them."""
    if np.nanmax(np.abs(x)) > HUGE**0.5:
        raise LessonError("This feature's values are too large to rescale.")
    shift = 0 if np.nanmin(x) > 0 else np.floor(np.nanmin(x)) - 1
    plus = f" after + {text.number(-shift)}" if shift else ""
    linear = {"× 10": x * 10, "× 1000": x * 1000, "÷ 100": x / 100, "+ 100": x + 100}
    bent = {f"squared{plus}": (x - shift) ** 2, f"log₁₀{plus}": np.log10(x - shift)}
    return {"as given": x} | linear | {how: _rounded(values) for how, values in bent.items()}


def _rounded(values: Floats) -> Floats:
    """With as few decimals as still tell all the values apart, and at least three."""
    distinct = len(np.unique(values))
    shorter = (values.round(decimals) for decimals in range(3, 13))
    return next((short for short in shorter if len(np.unique(short)) == distinct), values)


def _with_across(table: Table, values: Floats) -> Table:
    return replace(table, X=np.column_stack([table.X[:, :-1], values]))


LESSON = Lesson("Units", "iris", scene, (*AXES, replace(MAX_DEPTH, default=3)), GROWING)
