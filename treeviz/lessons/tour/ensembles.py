"""The tour's stop on boosting."""

from treeviz.figures.numbers import number
from treeviz.lessons.boost import trial_of
from treeviz.lessons.tour.stop import Say, SourceLesson, Stop, how_much


def boosting() -> Stop:
    demo = SourceLesson("boost")
    trial = trial_of(demo.data, demo.settings)
    best, last, values = trial.best, len(trial.model.rounds), demo.scene.slider.values
    return Stop(
        "Boosting",
        demo,
        demo.scene.grid,
        Say(
            values.index("2"),
            "Boosting grows small trees in turn, each on the mistakes of those before it.",
            "This new tree is fitted to the residuals that the first one left, and half of it "
            f"joins the sum. Now go on in this way to {last} trees.",
        ),
        how_much("How many trees do best on the test rows?", best, [10, 50]),
        [
            Say(
                values.index(str(best)),
                f"Just {best}: the sum has found the wave.",
                f"Its error on the test rows, the RMSE, is down from {number(trial.unseen[0])} "
                f"to {number(trial.unseen[best])}. What is left in the residuals is mostly noise.",
            ),
            Say(
                values.index(str(last)),
                "The later trees chase that noise, and the test error climbs to "
                f"{number(trial.unseen[last])}.",
                "More trees only steady a forest's vote, but they can make boosting overfit. "
                "So choose their number on validation rows.",
            ),
        ],
        withheld=["curves"],
    )
