"""`show`: a lesson on a user's rows, or on the model that they fitted."""

from dataclasses import replace
from typing import Any, Literal, Protocol, overload

from treeviz import cart, models
from treeviz.api.arguments import NEUTRAL, blaming, ours_of
from treeviz.datasets import Dataset, Given, Task
from treeviz.export import Standalone
from treeviz.lessons.given import refits
from treeviz.lessons.model.member import dataset_of
from treeviz.lessons.model.walk import walk

Test = tuple[Any, Any] | Literal[False] | None
TEST = "test=(X_test, y_test)"


class Predictor(Protocol):
    def predict(self, X: Any, /) -> Any: ...


@overload
def show(
    model: Predictor,
    X: Any = None,
    y: Any = None,
    lesson: str = "read",
    at: int | None = None,
    *,
    test: Test = None,
    tree: int | None = None,
    feature_names: Any = None,
    class_names: Any = None,
    **settings: Any,
) -> Standalone: ...
@overload
def show(
    X: Any,
    y: Any,
    lesson: str = "grow",
    at: int | None = None,
    *,
    test: Test = None,
    **settings: Any,
) -> Standalone: ...
def show(*args: Any, **named: Any) -> Standalone:
    """A lesson, which a notebook displays and `.save(path)` writes to a file.

    show(model, X, y, lesson="read") draws a fitted scikit-learn model just as it is. X and y are
    its training rows, and may be left out. `tree` picks a member of an ensemble, and
    `feature_names` and `class_names` serve for arrays.

    show(X, y, lesson="grow") grows a tree. A `criterion` decides between classes and regression;
    without one, the target does.

    In both, `at` is where the slider opens, and `test` is (X_test, y_test), or False for none.
    """
    if "model" in named or (args and models.is_model(args[0])):
        return _show_model(*args, **named)
    if len(args) < 2 and "y" not in named:
        raise ValueError("show takes a fitted model, or else both X and y")
    return _show_data(*args, **named)


def _show_model(
    model: Any,
    X: Any = None,
    y: Any = None,
    lesson: str = "read",
    at: int | None = None,
    *,
    test: Test = None,
    tree: int | None = None,
    feature_names: Any = None,
    class_names: Any = None,
    **settings: Any,
) -> Standalone:
    _check_lesson(lesson)
    read = models.read_model(model, X, y, feature_names, class_names)
    if refitting := [name for name in settings if name in (*NEUTRAL, "random_state", "criterion")]:
        raise refits(refitting[0])
    k = 0 if tree is None else tree
    read.member(k)  # a wrong `tree` is refused here, or it would be blamed on the test rows
    test_rows = None
    if pair := _pair(test):
        with blaming(TEST):
            test_rows = read.table(*pair, k)
    if read.size > 1 and tree is None and lesson == "read" and not settings:
        first = dataset_of(read, 0, None, test_rows)
        return Standalone.opened(walk(read, first), at, first)
    data = dataset_of(read, k, None if X is None else (X, y), test_rows)
    return Standalone.of(lesson, data, at, settings)


def _show_data(
    X: Any,
    y: Any,
    lesson: str = "grow",
    at: int | None = None,
    *,
    test: Test = None,
    **settings: Any,
) -> Standalone:
    _check_lesson(lesson)
    settings = ours_of(settings)
    criterion = settings.pop("criterion", None)
    task: Task | None = None
    if criterion == "squared_error":  # the only one for regression, so lessons have no such setting
        task = "regression"
    elif criterion is not None:
        task, settings["criterion"] = "classes", criterion
    data = Dataset.of("your data", X, y, task)
    if test is not None:
        pair = _pair(test)
        with blaming(TEST):
            rows = cart.encode_like(data.table, *pair) if pair else data.table.take([])
        data = replace(data, given=Given(data.table, rows))
    return Standalone.of(lesson, data, at, settings)


def _check_lesson(lesson: object) -> None:
    if not isinstance(lesson, str):
        raise ValueError(
            f"a {type(lesson).__name__} stands where the lesson's name goes: "
            "the call is show(model, X, y, test=(X_test, y_test))"
        )


def _pair(test: Test) -> tuple[Any, Any] | None:
    if test is None or test is False:
        return None
    if not isinstance(test, tuple | list) or len(test) != 2:
        raise ValueError("test must be (X_test, y_test), or False for no test rows")
    return test[0], test[1]
