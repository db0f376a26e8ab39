"""The tour: a lecture as one Scene, with a part for each stop. So no press waits for Python."""

from itertools import accumulate

from treeviz.datasets import Dataset
from treeviz.lessons.common.lesson import Lesson
from treeviz.lessons.common.settings import Settings
from treeviz.lessons.tour import closing, ensembles, growing, splitting, trusting, weaknesses
from treeviz.lessons.tour.stop import Stop
from treeviz.player import Scene, Slider

STOPS = {  # by their names in links, which must keep working: never change one
    "questions": growing.questions,
    "stump": growing.stump,
    "next-leaf": growing.next_leaf,
    "last-step": growing.last_step,
    "gain": splitting.gain,
    "impurity": splitting.impurity,
    "by-hand": splitting.by_hand,
    "greedy": splitting.greedy,
    "rules": trusting.rules,
    "overfitting": trusting.overfitting,
    "shuffles": trusting.shuffles,
    "pruning": trusting.pruning,
    "one-row": weaknesses.one_row,
    "diagonal": weaknesses.diagonal,
    "extrapolation": weaknesses.extrapolation,
    "vote": weaknesses.vote,
    "boosting": ensembles.boosting,
    "when": closing.when,
    "history": closing.history,
    "reading": closing.reading,
}


def scene(data: Dataset, settings: Settings) -> Scene:
    stops = [make() for make in STOPS.values()]
    firsts = accumulate((len(stop.says) for stop in stops), initial=0)
    return Scene(
        guide="Choose an answer, or press → to go on.",
        slider=Slider("Tour", [stop.title for stop in stops for _ in stop.says]),
        captions=[(say.head, say.text) for stop in stops for say in stop.says],
        panels={},
        grid="",
        focus=[node for stop in stops for node in stop.focus],
        parts=list(map(Stop.part, stops, STOPS, firsts)),
    )


LESSON = Lesson("Tour", "", scene)
