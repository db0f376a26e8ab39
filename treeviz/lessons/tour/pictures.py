"""Pictures that the tour draws itself, where no lesson shows just what its words say."""

from dataclasses import replace

from treeviz.cart import Table, Tree
from treeviz.figures.growth import Growth
from treeviz.figures.plane import Plane
from treeviz.figures.theme import Paint
from treeviz.player import ALWAYS, Chart


def still(tree: Tree, table: Table) -> Growth:
    """The whole tree at every press."""
    return Growth.still(tree, Paint.of(table), hold=ALWAYS[1])


def boxes(title: str, table: Table, growth: Growth, cuts: bool = True) -> Chart:
    """The rows on a tree's boxes, with its `cuts` drawn or not."""
    plane = Plane(title, table)
    # Under a name of its own, so that its boxes do not take the tips of the source's nodes.
    plane.shade(replace(growth, name=title), newest=cuts, plain=not cuts)
    plane.points(table, size=6)
    return plane.chart


def plainly(tree: Tree) -> Tree:
    """With "bill length (mm)" for bill_length_mm, and no word on where missing values go."""
    features = (
        replace(each, name="{} ({})".format(*measure(each.label)), has_missing=False)
        for each in tree.features
    )
    return replace(tree, features=tuple(features))


def measure(label: str) -> tuple[str, str]:
    """What a column such as bill_length_mm measures, and its unit."""
    *words, unit = label.split("_")
    return " ".join(words), unit
