"""Feature importance in the Read lesson: the bars, and the splits that earn each of them."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from treeviz.cart import Tree
from treeviz.figures import text
from treeviz.figures.bars import light_rows, paired, ranking
from treeviz.figures.growth import Growth
from treeviz.figures.numbers import amount, percent
from treeviz.lessons.common.fitted import Fitted
from treeviz.lessons.read.nodes import YELLOW
from treeviz.lessons.read.story import Story
from treeviz.player import ALWAYS, Chart, Mark, Notes, Panel, Slider, note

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

    def bars(self) -> Chart | Notes:
        ranked, every = self.ranked, text.count(len(self.shares), "feature")
        if not len(ranked):
            return Notes("Importance", [note(*NO_GAIN)])
        names, which = [self.tree.features[f].label for f in ranked], f"all {every}"
        if len(ranked) < len(self.shares):
            top = f"top {len(ranked)}"
            which = f"the model's {top}" if self.series else f"the {top} of {every}"
        if self.series:
            series = {name: shares[ranked] for name, shares in self.series.items()}
            return paired(f"Importance: {which}", names, series)
        bars = [(k, share, amount(share), ALWAYS) for k, share in enumerate(self.shares[ranked])]
        return ranking(f"Importance: {which}", names, self.shares.max(), bars, wrapped=True)

    def story(self) -> Story:
        if not len(self.ranked):
            return Story.still("The tree", "", *NO_GAIN)
        ranks = [f"{k} of {len(self.ranked)}" for k in range(1, len(self.ranked) + 1)]
        captions = list(map(self._caption, self.ranked.tolist()))
        guide = "Step through the features, from the most important."
        return Story("The tree", guide, Slider("Feature", ranks), captions)

    def lit(self, diagram: Chart, growth: Growth) -> dict[str, Panel]:
        """The diagram and the bars, with each notch's feature in yellow."""
        tree, bars = self.tree, self.bars()
        if isinstance(bars, Notes):
            return {"side": bars}
        notches = {
            growth.id(node): notch
            for notch, feature in enumerate(self.ranked)
            for node in tree.split_nodes[tree.feature[tree.split_nodes] == feature]
        }
        cards = [
            each for card in diagram.cards for each in _lit(card, notches.get(card.get("id", "")))
        ]
        title = f"{diagram.title}, with this feature's splits in yellow"
        light_rows(bars)
        return {"tree": replace(diagram, title=title, cards=cards), "side": bars}

    def _caption(self, feature: int) -> tuple[str, str]:
        tree, share = self.tree, self.shares[feature]
        head = f"{text.label(tree.features, feature)}: importance {amount(share)}."
        splits = np.count_nonzero(tree.feature[tree.split_nodes] == feature)
        if not splits:
            return head, "This tree never asks about it."
        its = "Its one split earns" if splits == 1 else f"Its {splits:,} splits earn"
        return head, f"{its} {percent(round(share, 12))} of all the weighted gain in this tree."


def _lit(card: Mark, notch: int | None) -> Iterator[Mark]:
    """A card that is yellow at one notch, as the cards before, at and after it."""
    if notch is None:
        yield card
        return
    first, stop = card["on"]
    for on, look in ((first, notch), {}), ((notch, notch + 1), YELLOW), ((notch + 1, stop), {}):
        if on[0] < on[1]:
            yield card | look | {"on": on}
