"""A tree uses only the order of a feature's values, so their units do not matter."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from treeviz.analysis.compare import in_the_same_leaf
from treeviz.cart import Table, Tree, checkpoint, fit, plain
from treeviz.cart.arrays import Floats
from treeviz.datasets import Dataset
from treeviz.figures import text, theme
from treeviz.figures.diagram import diagram
from treeviz.figures.growth import Growth
from treeviz.figures.hovers import hovers
from treeviz.figures.numbers import number
from treeviz.figures.plane import Plane
from treeviz.figures.regions import HUGE, Axis
from treeviz.lessons.common.axes import AXES, chosen_features
from treeviz.lessons.common.growing import GROWING, MAX_DEPTH, limits_for
from treeviz.lessons.common.lesson import Lesson
from treeviz.lessons.common.settings import LessonError, Settings
from treeviz.lessons.weaknesses import setup
from treeviz.lessons.weaknesses.across import Across
from treeviz.player import Scene, Slider, mark

ACROSS = Across("numbers", lambda feature: not feature.names and not feature.is_date)
STRETCHES = "as given", "× 10", "× 1000", "÷ 100", "+ 100"  # these leave the picture as it is
MOST_THRESHOLDS = 4


def scene(data: Dataset, settings: Settings) -> Scene:
    name = text.name(data.table.features[ACROSS.column(data, settings)].label)
    table = chosen_features(data, ACROSS.settled(data, settings))
    limits = limits_for(table, settings, setup.MOST_LEAVES)
    versions = {how: _with_across(table, x) for how, x in _versions(table.X[:, -1]).items()}
    trees = [fit(version, limits) for version in versions.values()]

    plane = _plane(name, versions, trees)
    growths = Growth.in_turn(trees, plane.paint)
    captions = []
    for tree, (how, version) in zip(trees, versions.items(), strict=True):
        words = _thresholds(tree)
        if tree is not trees[0]:
            same = in_the_same_leaf(trees[0], table, tree, version)
            words += f" {same:,} of {len(table):,} training rows fall in the same leaf as before."
        captions.append((f"{name}, {how}.", words))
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
        footnotes=[
            *ACROSS.footnotes(data, settings),
            *setup.small_tree_notes(data, settings, plane, table),
        ],
        tips=tips,
        chains=chains,
    )


def _plane(name: str, versions: dict[str, Table], trees: Sequence[Tree]) -> Plane:
    """One axis from 0 to 1 serves every version, with ticks that change from notch to notch."""
    given = versions["as given"]
    plane = Plane("The rows and the cuts", given, Axis(name, 0, 1, given.features[-1].has_missing))
    plane.chart.layout["xaxis"] |= {"tickvals": [0.5], "ticktext": [" "]}
    scaled, tables, labels = [], [], []
    for k, (tree, (how, table)) in enumerate(zip(trees, versions.items(), strict=True)):
        axis = Axis.of_numbers(name, table.X[:, -1])
        low, width, splits = axis.low, axis.high - axis.low, tree.splits
        across = splits.feature == len(table.features) - 1
        moved = np.where(across, (splits.threshold - low) / width, splits.threshold)
        scaled.append(replace(tree, splits=replace(splits, threshold=moved)))
        tables.append(_with_across(table, (table.X[:, -1] - low) / width))
        for tick, label in axis.ticks().items():
            labels.append(mark((tick - low) / width, plane.up.low, (k, k + 1), text=label))
        plane.chart.card(0, plane.up.end, [(how, "")], (k, k + 1), line="edge", side=(1, -1))
    plane.shade(*Growth.in_turn(scaled, plane.paint))
    alike = sum(how in STRETCHES for how in versions)
    for first, stop in (0, alike), *((k, k + 1) for k in range(alike, len(versions))):
        plane.points(tables[first], on=(first, stop))
    plane.legend()
    plane.chart.draw(theme.words("muted", "bottom center"), labels)
    return plane


def _thresholds(tree: Tree) -> str:
    cuts = tree.threshold[(tree.feature == len(tree.features) - 1) & np.isfinite(tree.threshold)]
    written = [plain(cut) for cut in cuts.tolist()]
    if len(written) > MOST_THRESHOLDS:
        written[MOST_THRESHOLDS:] = ["…"]
    if not written:
        return "The tree has no threshold on it."
    return f"Its {'threshold is' if len(cuts) == 1 else 'thresholds are'} {', '.join(written)}."


def _versions(x: Floats) -> dict[str, Floats]:
    """The values stretched, shifted and bent, in each way that leaves them all distinct."""
    if np.nanmax(np.abs(x)) > HUGE**0.5:
        raise LessonError("This feature's values are too large to rescale.")
    shift = 0 if np.nanmin(x) > 0 else 1 - np.floor(np.nanmin(x))
    plus = f" after + {number(shift, 11)}" if shift else ""
    distinct = len(np.unique(x))
    stretched = zip(STRETCHES[1:], (x * 10, x * 1000, x / 100, x + 100), strict=True)
    with np.errstate(divide="ignore"):
        bent = {f"squared{plus}": (x + shift) ** 2, f"log₁₀{plus}": np.log10(x + shift)}
    versions = {how: _rounded(values, distinct, least=13) for how, values in stretched}
    versions |= {how: _rounded(values, distinct, least=4) for how, values in bent.items()}
    return {"as given": x} | {how: v for how, v in versions.items() if v is not None}


def _rounded(values: Floats, distinct: int, least: int) -> Floats | None:
    """With the fewest digits, from `least`, that keep this many values apart, if any do."""
    largest = np.nanmax(np.abs(values))
    if not 1 / HUGE**0.5 < largest < np.inf:
        return None
    for digits in range(least, 18):
        checkpoint()
        short = values.round(digits - 1 - int(np.floor(np.log10(largest))))
        if len(np.unique(short)) == distinct:
            return short
    return None


def _with_across(table: Table, values: Floats) -> Table:
    return replace(table, X=np.column_stack([table.X[:, :-1], values]))


LESSON = Lesson(
    "Units", "iris", scene, (*map(ACROSS.option, AXES), replace(MAX_DEPTH, default=3)), GROWING
)
