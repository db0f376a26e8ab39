"""Which lessons and settings there are for rows, or a tree, that the user has settled."""

from treeviz.cart import UNSEEN
from treeviz.datasets import Dataset
from treeviz.lessons.common.axes import ALL_FEATURES, AXES
from treeviz.lessons.common.data import SEED
from treeviz.lessons.common.growing import GROWING, MAX_DEPTH, MAX_LEAF_NODES, MIN_SAMPLES_LEAF
from treeviz.lessons.common.holdout import TEST_SHARE
from treeviz.lessons.common.options import Switch
from treeviz.lessons.common.settings import LessonError, Settings
from treeviz.lessons.overfit.options import OUTCOMES, PLANE, SLIDER, SPREAD
from treeviz.lessons.read.lesson import VIEW
from treeviz.lessons.read.row import ROW, TYPED

PAGES = "read", "grow", "overfit", "prune"
SCORING = "overfit", "prune"
REFITTING = *GROWING, MAX_DEPTH, MAX_LEAF_NODES, *AXES, ALL_FEATURES, PLANE, SEED
DIVIDING = TEST_SHARE, SPREAD


def check(page: str, data: Dataset, settings: Settings) -> None:
    """Refuse whatever would grow another tree, divide the rows anew, or need rows not given."""
    if not data.given:
        return
    theirs = "your model" if data.tree else "your own test rows"
    if page not in PAGES:
        why = "grows trees of its own" if data.tree else "chooses its own rows"
        raise LessonError(
            f"The {page} lesson {why}, so it cannot show {theirs}. Choose from {', '.join(PAGES)}."
        )
    for option in settings.values:
        if isinstance(option, Switch) and not settings[option]:
            continue
        if data.tree and option in REFITTING:
            raise refits(option.name)
        if option in DIVIDING:
            raise LessonError(
                f"{option.name} would divide the rows anew, and yours are taken as they are. "
                "Give test rows as test=(X_test, y_test)."
            )
    if data.tree and settings[SLIDER] == MIN_SAMPLES_LEAF.name:
        raise refits("A slider of min_samples_leaf")
    if settings[VIEW] == "faceoff":
        raise LessonError("The face-off divides the rows and grows both trees: pass only X and y.")
    if page in SCORING and data.role == "corrects":
        raise LessonError(
            f"The {page} lesson scores a tree against y, and a tree in boosting predicts only a "
            "correction. Choose read or grow."
        )
    train, test = len(data.given.train), len(data.given.test)
    if page in SCORING and not train:
        why = data.given.doubt or "Call show(model, X, y)."
        raise LessonError(f"The {page} lesson needs the training rows. {why}")
    if {ROW, TYPED} & set(settings.values) and not (train or test or data.given.others):
        raise LessonError("There is no row to follow: call show(model, X, y).")
    if settings[OUTCOMES] and not test:
        raise LessonError("outcomes needs test rows: pass test=(X_test, y_test).")
    if settings[OUTCOMES] and data.task == "classes" and UNSEEN in data.given.test.y:
        raise LessonError("outcomes has no place for a class that only the test rows have.")


def refits(setting: str) -> LessonError:
    return LessonError(
        f"{setting} would grow another tree, and your model is shown as it is. "
        "Change the model and fit it again, or pass only X and y."
    )
