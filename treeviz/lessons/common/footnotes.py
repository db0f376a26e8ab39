"""What a lesson says under its slider when it leaves something out."""

from collections.abc import Iterator

from treeviz.cart import Table
from treeviz.datasets import Dataset
from treeviz.figures import diagram, plane, text
from treeviz.figures.growth import Growth
from treeviz.lessons.common.axes import labels
from treeviz.lessons.common.growing import MOST_DEPTH


def on_features(data: Dataset, table: Table) -> Iterator[str]:
    if len(table.features) < len(data.table.features):
        used = " and ".join(labels(table))
        yield f"This tree uses only {used}, of {len(data.table.features)} features."


def on_size(growth: Growth, drawn: Table | None = None) -> Iterator[str]:
    """What was too large to grow or to draw. `drawn` holds the rows of a plane, if there is one."""
    tree = growth.tree
    if (tree.impurity[tree.node_depth == MOST_DEPTH] > 0).any():
        yield f"Lessons stop growing at depth {MOST_DEPTH}."
    if growth.leaves[-1] - 1 > diagram.MOST_SPLITS:
        boxes = f" and the plane at most {plane.MOST_SPLITS:,}" if drawn is not None else ""
        yield (
            f"The tree shows its top {diagram.MOST_SPLITS} splits{boxes}; the scores use them all."
        )
    if drawn is not None:
        yield from on_sample(drawn)


def on_sample(table: Table) -> Iterator[str]:
    if len(table) > plane.MOST_POINTS:
        rows = text.count(len(table), "row")
        yield f"The points are a sample of {plane.MOST_POINTS:,}; the numbers use all {rows}."
