"""The branch that goes next at each notch: in a sentence, and as the sum that gives its alpha."""

from collections.abc import Sequence

from treeviz.analysis.growth import Link, weakest_link
from treeviz.figures import text
from treeviz.figures.blackboard import Line
from treeviz.figures.growth import Growth
from treeviz.figures.numbers import cost, worked
from treeviz.figures.working import Caption, Sheets
from treeviz.lessons.prune.prunings import Prunings
from treeviz.player import Working

OPENS = "weakest link"  # these words of a caption open its sum
RULE = Line("Alpha", "what each added leaf saves", "(leaf cost − branch cost) ÷ (leaves − 1)")


class Weakest:
    def __init__(self, prunings: Prunings, shown: Growth) -> None:
        self.prunings, self.shown = prunings, shown
        tree, path = prunings.tree, prunings.path
        self.links = [weakest_link(tree, path, stage) for stage in prunings.stages[:-1].tolist()]

    def sentence(self, notch: int) -> str:
        if notch == len(self.links):
            return "Only the root is left."
        link, stages = self.links[notch], self.prunings.stages
        words = f"Next to go is the {OPENS}, {self._asked(link)}"
        if self.shown.opens[link.node] == self.shown.stages:
            words += ", which there is no room to draw"
        if skipped := stages[notch + 1] - stages[notch] - 1:
            return f"{words}; the slider then skips {text.count(skipped, 'tree')}."
        return f"{words}, with {link.others:,} more as weak." if link.others else f"{words}."

    def working(self, grid: str) -> Working:
        sheets, captions = Sheets(self.shown), []
        for notch, link in enumerate(self.links):
            title = f"The alpha at which {self._asked(link)} goes"
            sheets.add(f"link{notch}", title, self._sum(notch))
            captions.append(Caption("", "", {OPENS: f"link{notch}"}))
        sheets.add("root", "No branch is left to cut", [RULE])
        return sheets.working(grid, [*captions, Caption("", "", {"": "root"})])

    def _asked(self, link: Link) -> str:
        tree = self.prunings.tree
        return f"“{text.asked_briefly(tree.split(link.node), tree.features, 60)}”"

    def _sum(self, notch: int) -> Sequence[Line]:
        link = self.links[notch]
        (alone, together), alpha, _ = worked(
            lambda alone, together: (alone - together) / (link.leaves - 1),
            [link.cost_as_leaf, link.cost],
            self.prunings.path.alphas[self.prunings.stages[notch] + 1],
            cost,
        )
        formula = f"({alone} − {together}) ÷ ({link.leaves} − 1) = {alpha}"
        return [
            RULE,
            Line("Leaf cost", "if one leaf took its place", alone),
            Line("Branch cost", f"of its {link.leaves:,} leaves together", together),
            Line("Its alpha", "", formula, result=True),
        ]
