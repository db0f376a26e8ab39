"""Every kind of model, with and without its rows, gives each lesson or a reason."""

import numpy as np
import pytest
from sklearn import ensemble
from sklearn.compose import make_column_transformer
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import treeviz
from tests.scenes import nodes
from treeviz.lessons.common.settings import LessonError

PENGUINS, IRIS, SINE = map(treeviz.load, ("penguins", "iris", "sine"))
TEXT, FLOWERS, WAVE = ((each.X, each.y) for each in (PENGUINS, IRIS, SINE))
GAPS = PENGUINS.X.select_dtypes("number"), PENGUINS.y
STAIRS = np.arange(600)[:, None], np.arange(600) // 2 % 2  # hundreds of levels
FEW = {"n_estimators": 3, "random_state": 0}


def one_hot(model, remainder):
    columns = (OneHotEncoder(handle_unknown="ignore"), ["island", "sex"])
    return make_pipeline(make_column_transformer(columns, remainder=remainder), model)


KINDS = {
    "one leaf": (DecisionTreeClassifier(ccp_alpha=1), FLOWERS),
    "one mean": (DecisionTreeRegressor(ccp_alpha=9), WAVE),
    "gaps": (DecisionTreeClassifier(class_weight="balanced"), GAPS),
    "one-hot": (one_hot(DecisionTreeClassifier(), "passthrough"), TEXT),
    "only text": (one_hot(DecisionTreeClassifier(), "drop"), TEXT),
    "very deep": (DecisionTreeClassifier(), STAIRS),
    "monotonic": (DecisionTreeRegressor(monotonic_cst=[1], max_depth=4), WAVE),
    "search": (GridSearchCV(DecisionTreeClassifier(), {"max_depth": [1, 2]}, cv=2), FLOWERS),
    "forest": (ensemble.RandomForestRegressor(max_depth=4, **FEW), WAVE),
    "extra trees": (ensemble.ExtraTreesClassifier(max_depth=4, **FEW), GAPS),
    "bagging": (ensemble.BaggingClassifier(max_features=2, **FEW), FLOWERS),
    "AdaBoost": (ensemble.AdaBoostClassifier(**FEW), FLOWERS),
    "AdaBoost regression": (ensemble.AdaBoostRegressor(**FEW), WAVE),
    "boosting": (ensemble.GradientBoostingRegressor(**FEW), WAVE),
    "sampled boosting": (ensemble.GradientBoostingClassifier(subsample=0.5, **FEW), FLOWERS),
    "ours": (treeviz.TreeClassifier(max_depth=3), TEXT),
}


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.slow
def test_read_and_grow_always_draw_and_the_others_draw_or_say_why_not(kind):
    model, (X, y) = KINDS[kind]
    rows, test = (X[::2], y[::2]), (X[1::2], y[1::2])
    model.fit(*rows)
    for given, tested in (rows, test), (rows, None), ((), test), ((), None), (test, None):
        for lesson, tree in ("read", None), ("read", 0), ("grow", 0), ("overfit", 0), ("prune", 0):
            try:
                scene = treeviz.show(model, *given, lesson=lesson, test=tested, tree=tree).scene
            except LessonError:
                assert lesson in ("overfit", "prune")
                assert given is not rows or "boosting" in kind or kind == "AdaBoost regression"
            else:
                assert nodes(scene.panels["tree"], 0)
                assert "Lessons stop growing" not in scene.to_json()
