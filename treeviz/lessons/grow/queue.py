"""The leaves that wait to be split, as a row of cards under the pictures."""

import numpy as np

from treeviz.analysis.sides import Division, waiting_divisions
from treeviz.cart import Split
from treeviz.figures import text
from treeviz.figures.growth import Growth
from treeviz.figures.numbers import printed_apart
from treeviz.lessons.grow.story import Story
from treeviz.player import Notes, note

SHOWN = 4  # cards at each step

Waiting = dict[int, tuple[Split, Division]]  # by leaf


class Queue:
    def __init__(self, story: Story, growth: Growth) -> None:
        self.title, self.growth, tree = story.queue, growth, story.tree
        queued = np.flatnonzero(~np.isnan(tree.weighted_gain))
        queued = queued[np.lexsort((-tree.weighted_gain[queued], growth.opens[queued]))]
        # By step, the next one first.
        self.leaves = [queued[growth.is_leaf(k)[queued]].tolist() for k in range(growth.stages)]
        self.shown = {leaf for leaves in self.leaves for leaf in leaves[:SHOWN]}
        self.unmade: Waiting = {}  # the splits on cards that growth stopped short of
        if story.limits:
            unsplit = (leaf for leaf in self.shown if not tree.step[leaf])
            self.unmade = waiting_divisions(tree, story.train, story.limits, unsplit)

    def cards(self) -> Notes:
        growth, gains = self.growth, self.growth.tree.weighted_gain
        questions, notes = {leaf: self._question(leaf) for leaf in self.shown}, []
        for step, leaves in enumerate(self.leaves):
            on, first = (step, step + 1), leaves[:SHOWN]
            head = f"{text.count(len(leaves), 'leaf', 'leaves')} waiting"
            notes.append(note(head, "largest\N{NO-BREAK SPACE}first" if leaves else "", on))
            for leaf, gain in zip(first, printed_apart(gains[first]), strict=True):
                bar = round(float(gains[leaf] / (gains[first[0]] or 1)), 2)
                looks = {"id": growth.id(leaf), "color": growth.colors[leaf], "bar": bar}
                notes.append(note(f"weighted gain {gain}", questions[leaf], on, **looks))
        return Notes(self.title, notes, across=True)

    def _question(self, leaf: int) -> str:
        tree = self.growth.tree
        if leaf not in self.unmade and not tree.step[leaf]:
            return "a later split"  # of a user's tree, beyond the lesson's last step
        split = self.unmade[leaf][0] if leaf in self.unmade else tree.split(leaf)
        return f"{text.shorten(text.asked(split, tree.features), 80)}?"
