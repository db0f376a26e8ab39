"""Feature importance in the Read lesson: the bars, and the splits that earn each of them."""

import numpy as np

from treeviz.cart import Tree
from treeviz.figures import text
from treeviz.figures.bars import light_rows, paired, ranking
from treeviz.figures.growth import Growth
from treeviz.figures.numbers import amount, percent
from treeviz.lessons.common.fitted import Fitted
from treeviz.lessons.read.nodes import YELLOW
from treeviz.lessons.read.rules import GRID
from treeviz.player import ALWAYS, Aside, Chart, Mark, Notes, Slider, Story, note

TAB = "Importance"
MOST_BARS = 14
MOST_PAIRS = 10
NO_GAIN = "No split gained anything,", "so no feature has any importance."


class Importance:
    """The features that have a bar, in order. In an ensemble the order is the whole model's."""

    def __init__(self, tree: Tree, own: Fitted | None) -> None:
        self.tree, self.shares = tree, np.asarray(tree.importances)
        whole = own.importances if own else None
        self.series = {}
        if own and whole is not None and whole.any():
            self.ranked = np.argsort(-whole, kind="stable")[:MOST_PAIRS]
            self.series = {"the whole model": whole, own.member.lower(): self.shares}
        else:
            used = min(np.count_nonzero(self.shares), MOST_BARS)
            self.ranked = np.argsort(-self.shares, kind="stable")[:used]

    def aside(self, growth: Growth) -> Aside:
        """The bars beside the tree, with each notch's feature in yellow in both."""
        if not len(self.ranked):
            side = Notes(TAB, [note(*NO_GAIN)])
            return Aside(TAB, GRID, {"side": side}, story=Story.still("", *NO_GAIN))
        bars = self._bars()
        light_rows(bars)
        notches = {feature: notch for notch, feature in enumerate(self.ranked.tolist())}
        asked = {
            node: int(self.tree.feature[node]) for node in growth.nodes if self.tree.step[node]
        }
        cards = {
            growth.id(node): _yellow_at(notches[feature])
            for node, feature in asked.items()
            if feature in notches
        }
        titles = {"tree": "The tree, with this feature's splits in yellow"}
        return Aside(TAB, GRID, {"side": bars}, titles, cards, self._story())

    def _bars(self) -> Chart:
        ranked, every = self.ranked, text.count(len(self.shares), "feature")
        names, which = [self.tree.features[f].label for f in ranked], f"all {every}"
        if len(ranked) < len(self.shares):
            top = f"top {len(ranked)}"
            which = f"the model's {top}" if self.series else f"the {top} of {every}"
        if self.series:
            series = {name: shares[ranked] for name, shares in self.series.items()}
            return paired(f"Importance: {which}", names, series)
        bars = [(k, share, amount(share), ALWAYS) for k, share in enumerate(self.shares[ranked])]
        return ranking(f"Importance: {which}", names, self.shares.max(), bars, wrapped=True)

    def _story(self) -> Story:
        ranks = [f"{k} of {len(self.ranked)}" for k in range(1, len(self.ranked) + 1)]
        captions = list(map(self._caption, self.ranked.tolist()))
        guide = "Step through the features, from the most important."
        return Story(guide, Slider("Feature", ranks), captions)

    def _caption(self, feature: int) -> tuple[str, str]:
        tree, share = self.tree, self.shares[feature]
        head = f"{text.label(tree.features, feature)}: importance {amount(share)}."
        splits = np.count_nonzero(tree.feature[tree.split_nodes] == feature)
        if not splits:
            return head, "This tree never asks about it."
        its = "Its one split earns" if splits == 1 else f"Its {splits:,} splits earn"
        return head, f"{its} {percent(round(share, 12))} of all the weighted gain in this tree."


def _yellow_at(notch: int) -> list[Mark]:
    """A card before, at and after that notch."""
    before = [{"on": (0, notch)}] if notch else []
    return [*before, {**YELLOW, "on": (notch, notch + 1)}, {"on": (notch + 1, ALWAYS[1])}]
