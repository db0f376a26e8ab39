"""What a lesson says under its slider when it leaves something out."""

from collections.abc import Iterator

from treeviz.cart import Table
from treeviz.datasets import Dataset
from treeviz.figures import diagram, text, theme
from treeviz.figures.growth import Growth
from treeviz.figures.plane import MOST_SPLITS, Plane
from treeviz.lessons.common.growing import MOST_DEPTH


def on_features(data: Dataset, table: Table) -> Iterator[str]:
    if len(table.features) < len(data.table.features):
        used = " and ".join(text.short_names(feature.label for feature in table.features))
        yield f"This tree uses only {used}, of {len(data.table.features)} features."


def on_trained(data: Dataset, growth: Growth) -> Iterator[str]:
    """The same as `on_tree` for a tree that may be the user's own, which no lesson cut short."""
    if not data.tree:
        yield from on_tree(growth)
        return
    yield from data.notices
    yield from on_diagram(growth)


def on_tree(growth: Growth) -> Iterator[str]:
    """What was too large to grow, or to show in a diagram."""
    yield from on_depth(growth)
    yield from on_diagram(growth)


def on_diagram(growth: Growth) -> Iterator[str]:
    if diagram.drawn(growth).leaves[-1] < growth.leaves[-1]:
        yield (
            f"The diagram has room for {diagram.MOST_SPLITS} splits, and more lie below its "
            "hollow nodes; the scores use them all."
        )
    if len(growth.paint.names) > len(theme.CLASSES):
        yield f"Colours repeat after {len(theme.CLASSES)} classes."


def on_depth(growth: Growth) -> Iterator[str]:
    if (growth.tree.impurity[growth.tree.node_depth == MOST_DEPTH] > 0).any():
        yield f"Lessons stop growing at depth {MOST_DEPTH}."


def on_plane(plane: Plane, *tables: Table, growth: Growth | None = None) -> Iterator[str]:
    """What a plane leaves out, of these rows and of this tree."""
    for axis in plane.across, plane.up:
        if axis.left_out:
            yield (
                f"The axis of {text.name(axis.title)} has {len(axis.names)} of its "
                f"{len(axis.names) + axis.left_out:,} categories, the commonest."
            )
    shown, rows = sum(len(plane.rows(table)) for table in tables), sum(map(len, tables))
    if shown < rows:
        yield f"The points are {shown:,} of the {rows:,} rows; the numbers use them all."
    if growth and growth.leaves[-1] - 1 > MOST_SPLITS:
        yield f"The plane has room for the top {MOST_SPLITS:,} splits."
