"""The face-off in the Read lesson: our tree beside scikit-learn's."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from treeviz.analysis.compare import agreement, first_difference
from treeviz.analysis.scores import score
from treeviz.cart import Table, Tree
from treeviz.cart.arrays import Array
from treeviz.cart.paths import rows_in
from treeviz.datasets import Dataset
from treeviz.figures import text
from treeviz.figures.diagram import diagram
from treeviz.figures.growth import Growth
from treeviz.figures.metric import Metric
from treeviz.figures.numbers import amount, apart, percent
from treeviz.lessons.common.data import SEED
from treeviz.lessons.common.growing import limits_for
from treeviz.lessons.common.holdout import trained
from treeviz.lessons.common.settings import LessonError, Settings
from treeviz.lessons.read.nodes import YELLOW
from treeviz.models import can_ask, recipe, scikit_tree
from treeviz.player import Aside, Mark, Notes, Panel, Story, note

GRID = '"tree tree side" 1fr "scores code code" auto / 5fr 1fr 6fr'


@dataclass(frozen=True)
class FaceOff:
    theirs: Tree
    parting: tuple[int, int] | None  # our first node to differ, and theirs
    story: Story
    scores: Notes
    code: Notes

    def aside(self, ours: Growth) -> Aside:
        marked = self.parting[1:] if self.parting else ()
        theirs = Growth.still(self.theirs, ours.paint, name="s").showing(*marked)
        chart = diagram("scikit-learn's tree", theirs, pinned=marked)
        panels: dict[str, Panel] = {"side": chart, "scores": self.scores, "code": self.code}
        cards = {ours.id(self.parting[0]): [YELLOW]} if self.parting else {}
        return Aside("Face-off", GRID, panels, {"tree": "Our tree"}, cards, self.story)


def face_off(data: Dataset, settings: Settings) -> FaceOff:
    ours, train, test = trained(data, settings)
    limits = limits_for(train, settings)
    try:
        theirs = scikit_tree(train, limits)
    except ValueError as error:
        raise LessonError(f"There is no face-off: {error}") from None
    we_say, they_say = ((t.values_of(train.X), t.values_of(test.X)) for t in (ours, theirs))

    parting = first_difference(ours, theirs, train)
    why = "The trees divide the training rows in the same way."
    if parting:
        why = " ".join(_difference(ours, theirs, parting, train))
    same = percent(agreement(we_say[1], they_say[1]))
    lines = [
        _scores("treeviz", ours, train, test, we_say),
        _scores("scikit-learn", theirs, train, test, they_say),
    ]
    head = f"Equal predictions on {same} of {len(test):,} test rows."
    story = Story.still("Two programs, the same rows and limits.", head, why)
    code = note("", recipe(data, limits, len(train), settings[SEED]), code=True)
    title = f"To print scikit-learn's two scores{'' if data.code else ', from your X and y'}"
    return FaceOff(theirs, parting, story, Notes("The scores", lines), Notes(title, [code]))


def _scores(name: str, tree: Tree, train: Table, test: Table, said: tuple[Array, Array]) -> Mark:
    return note(
        f"{name}:",
        f"training {Metric.of(train).name} {score(train, said[0]):.3f}, "
        f"test {score(test, said[1]):.3f}, {text.count(tree.n_leaves, 'leaf', 'leaves')}",
    )


def _difference(ours: Tree, theirs: Tree, parting: tuple[int, int], train: Table) -> Iterator[str]:
    """What the two trees ask where they part, and then why, if that can be told."""
    nodes = list(zip((ours, theirs), parting, strict=True))
    we_ask, it_asks = (_asked(tree, node) for tree, node in nodes)
    mine, other = (float(tree.gain[node]) if tree.step[node] else np.nan for tree, node in nodes)
    name, is_tie = text.gain_name(ours.criterion), math.isclose(mine, other, rel_tol=theirs.noise)
    gains = ""
    if not is_tie and not math.isnan(mine + other):
        gains = ", with {}s of {} and {}".format(name, *apart([mine, other], amount))
    yield f"They first differ at the yellow node: we ask {we_ask}, it asks {it_asks}{gains}."

    split = ours.split(parting[0]) if ours.step[parting[0]] else None
    if split and not can_ask(split, train.take(rows_in(ours, train, parting[0]))):
        if split.threshold is None:
            yield "On one-hot columns it can split off only one category at a time."
        else:
            yield "It rounds numbers, and so cannot tell the values at our cut apart."
    elif is_tie:
        yield f"The two tie at {name} {amount(mine)}; it breaks ties at random."


def _asked(tree: Tree, node: int) -> str:
    if not tree.step[node]:
        return "nothing"
    return f"“{text.asked_briefly(tree.split(node), tree.features, 60)}”"
