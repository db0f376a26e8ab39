"""A small tree whose nodes have letters, so that an exercise can ask for one of them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from treeviz.cart import Limits, Table, Tree, fit
from treeviz.cart.paths import follow, path_of
from treeviz.figures import text
from treeviz.figures.diagram import diagram
from treeviz.figures.growth import Growth
from treeviz.figures.theme import Paint
from treeviz.player import Chart, Html, tag
from treeviz.practice.dice import Dice
from treeviz.practice.exercises.answers import Choice
from treeviz.practice.stories import Story

DEEPEST = 3  # so that every label has room on a phone


def grown(dice: Dice, story: Story, criterion: str, rows: int, leaves: int) -> tuple[Tree, Table]:
    table = story.draw(dice, rows, numbers=3)
    return fit(table, Limits(criterion, DEEPEST, max_leaf_nodes=leaves)), table


def plain_table(heads: Iterable[str], rows: Iterable[Iterable[str]]) -> Html:
    top = tag("tr", *(tag("th", head, scope="col") for head in heads))
    lines = (tag("tr", *(tag("td", cell) for cell in row)) for row in rows)
    return tag("table.figures", tag("thead", top), tag("tbody", *lines))


@dataclass(frozen=True)
class Lettered:
    tree: Tree
    growth: Growth
    letters: dict[int, str]
    noun: str
    target: str

    @classmethod
    def leaves(cls, tree: Tree, table: Table) -> "Lettered":
        """From left to right."""
        return cls._of(tree, table, [node for node in below(tree) if not tree.step[node]], "Leaf")

    @classmethod
    def branches(cls, tree: Tree, table: Table) -> "Lettered":
        """From the root down."""
        return cls._of(tree, table, [node for node in below(tree) if tree.step[node]], "Branch")

    @classmethod
    def _of(cls, tree: Tree, table: Table, nodes: list[int], noun: str) -> "Lettered":
        letters = {node: chr(ord("A") + place) for place, node in enumerate(nodes)}
        return cls(tree, Growth.still(tree, Paint.of(table)), letters, noun, table.target)

    def id(self, node: int) -> str:
        return self.growth.id(node)

    def name(self, node: int) -> str:
        return f"{self.noun} {self.letters[node]}"

    def asked(self, node: int) -> str:
        return text.asked(self.tree.split(node), self.tree.features)

    def path(self, node: int) -> list[int]:
        return follow(self.tree, path_of(self.tree, node))

    def choices(self, reply: Callable[[int], str]) -> list[Choice]:
        return [Choice(self.id(node), letter, reply(node)) for node, letter in self.letters.items()]

    def picture(self, notes: Mapping[int, Sequence[str]]) -> tuple[Chart, str]:
        """The diagram, and the same in words. A node's notes come fullest first."""
        chart = diagram("The tree", self.growth, legend=True)
        chart.layout["legend"]["title"] = {"text": f"Leaf predicts “{self.target}”:"}
        nodes = {self.id(node): node for node in notes}
        for card in chart.cards:
            card.pop("zoom", None)
            if (node := nodes.get(card.get("id", ""))) is not None:
                head = self.letters.get(node, "")
                card["wordings"] = [(head, note) for note in notes[node]]
                if self.tree.step[node]:
                    card["wordings"].insert(0, (f"{head}: {self.asked(node)}", notes[node][0]))
        return chart, self._told(0, notes)

    def _told(self, node: int, notes: Mapping[int, Sequence[str]]) -> str:
        name = self.name(node) if node in self.letters else ""
        own = ", ".join(filter(None, [name, *notes.get(node, ())[:1]]))
        if not self.tree.step[node]:
            return own
        yes, no = (self._told(int(side[node]), notes) for side in (self.tree.left, self.tree.right))
        return f"({own}{': ' if own else ''}if {self.asked(node)}, then {yes}; otherwise {no})"


def below(tree: Tree, node: int = 0) -> list[int]:
    """A node, then all of its left branch, then all of its right."""
    if not tree.step[node]:
        return [node]
    return [node, *below(tree, int(tree.left[node])), *below(tree, int(tree.right[node]))]
