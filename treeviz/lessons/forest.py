"""Forest: trees on bootstrap samples vote, and do better than one."""

from treeviz.analysis.forest import Forest
from treeviz.analysis.scores import score
from treeviz.cart import fit
from treeviz.datasets import Dataset
from treeviz.figures import forest as pictures
from treeviz.figures import text
from treeviz.figures.metric import Metric
from treeviz.figures.plane import sample
from treeviz.lessons.common.axes import ALL_FEATURES
from treeviz.lessons.common.data import SEED
from treeviz.lessons.common.growing import GROWING, MAX_DEPTH, affordable, limits_for
from treeviz.lessons.common.lesson import Lesson
from treeviz.lessons.common.settings import Settings
from treeviz.lessons.weaknesses.setup import DRAWING, draws
from treeviz.player import Scene, Slider

TREES = 10, 50  # fewest and most
BUDGET = 1_000_000  # cells in all the trees together
MOST_ROWS = 2000


def scene(data: Dataset, settings: Settings) -> Scene:
    drawn = draws(data, settings.changed({ALL_FEATURES: True}))
    train, test = (rows.take(sample(len(rows), MOST_ROWS)) for rows in drawn)
    metric, limits = Metric.of(train), limits_for(train, settings)
    forest = Forest.of(train, test, limits, affordable(train, BUDGET, *TREES), settings[SEED])
    one = score(test, fit(train, limits).values_of(test.X))
    panels, grid = {"scores": pictures.scores(forest, metric, one)}, '"scores" 1fr / 1fr'
    if len(train.features) <= 2:
        panels["tree"] = pictures.newest_on_plane(forest, train).chart
        panels["vote"] = pictures.vote_on_plane(forest, train).chart
        grid = '"tree vote" 3fr "scores scores" 2fr / 1fr 1fr'
    return Scene(
        guide="Add trees. Each grows on its own bootstrap sample, and then they vote.",
        slider=Slider("Trees", [str(n) for n in range(1, len(forest) + 1)]),
        captions=[
            (
                f"Bagging with {text.count(n, 'tree')}.",
                f"Test {metric.name} {metric.show(together)}; of one tree, {metric.show(one)}.",
            )
            for n, together in enumerate(forest.test, 1)
        ],
        panels=panels,
        grid=grid,
    )


LESSON = Lesson("Forest", "moons", scene, (MAX_DEPTH,), (*GROWING, *DRAWING))
