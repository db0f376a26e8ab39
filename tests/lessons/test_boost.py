import re
import subprocess

import numpy as np
import pytest
from sklearn.ensemble import GradientBoostingClassifier, GradientBoostingRegressor
from sklearn.metrics import log_loss, root_mean_squared_error

import treeviz
from tests.drive import SCRIPTS
from tests.lessons.claims import found
from tests.scenes import build, caption, layer, prepare, showing, table, visiting
from treeviz.datasets import Dataset
from treeviz.figures.shading import SHARES
from treeviz.lessons import boost
from treeviz.lessons.common.holdout import held_out

SCORES = "is # on the training rows and # on the test rows"


def uniform(features, classes=0, rows=400):
    rng = np.random.default_rng(1)
    X = {f"x{k}": rng.permutation(rows).astype(float) for k in range(features)}
    y = sum(np.sin(x / rows * 5 + k) for k, x in enumerate(X.values())) + rng.normal(0, 0.4, rows)
    if classes:
        edges = np.quantile(y, np.arange(1, classes) / classes)
        y = [f"c{k:02}" for k in np.searchsorted(edges, y)]
    return table(**X, y=y)


def by_scikit_learn(data=None, rounds=100):
    """The model for the usual settings, and the training and test rows."""
    _, data, settings = prepare("boost", data)
    train, test = held_out(data.table, settings)
    kind = GradientBoostingRegressor if train.classes is None else GradientBoostingClassifier
    model = kind(n_estimators=rounds, learning_rate=0.5, max_depth=2, random_state=0)
    return model.fit(train.X, train.y), train, test


def points(chart, notch):
    """The places of all the points that move, sorted."""
    dots = (each for each in chart.layers if each["trace"]["mode"] == "markers")
    marks = [m for each in dots for m in showing(each["marks"], notch) if np.ndim(m["x"])]
    return np.array(sorted(at for m in marks for at in zip(m["x"], m["y"], strict=True)))


def height(line, x):
    """Of a step function."""
    return np.array(line["y"])[np.searchsorted(line["x"], x, side="right") - 1]


@pytest.fixture(scope="module")
def sine():
    return build("boost")


def test_it_opens_on_the_sine_with_one_tree_and_stays_small(sine):
    assert sine.subject == "Sine, predicting y"
    assert sine.slider.values[sine.slider.start] == "1"
    assert list(map(int, sine.slider.values)) == [*range(20), *range(20, 101, 5)]
    assert {"boosting", "residual", "learning rate", "RMSE"} <= set(sine.words)
    assert len(sine.to_json()) < 300_000


def test_every_caption_on_the_sine_has_scikit_learns_numbers(sine):
    # In whole thousandths, so that float32 puts no test row on the other side of a threshold.
    data = treeviz.load("sine")
    model, train, test = by_scikit_learn(table(x=(1000 * data.X.x).round(), y=data.y))
    seen, unseen = (
        [
            root_mean_squared_error(rows.y, said)
            for said in (np.full(len(rows), train.y.mean()), *model.staged_predict(rows.X))
        ]
        for rows in (train, test)
    )
    best = np.argmin(unseen)
    assert found("the mean, #", caption(sine, 0)) == pytest.approx([train.y.mean()], 0.005)
    for notch, n in enumerate(map(int, sine.slider.values)):
        words = caption(sine, notch)
        assert found(SCORES, words) == pytest.approx([seen[n], unseen[n]], abs=0.0006)
        assert ("at its lowest" in words) == (n == best)
        if n:
            root = model.estimators_[n - 1, 0].tree_.threshold[0]
            assert found("asks “x ≤ #”", words) == pytest.approx([root / 1000])
        assert ("overfitting" in words) == (n > best and unseen[n] > 1.04 * unseen[best])
        if "overfitting" in words:
            assert found("up from # at the star", words) == pytest.approx([unseen[best]], 0.002)
    assert "overfitting" in words


def test_the_test_curve_turns_by_a_visible_share_of_its_picture(sine):
    chart = sine.panels["curves"]
    (train,), (test,), (star,) = (layer(chart, name) for name in ("train", "test", "lowest"))
    assert star["y"] == min(test["y"]) == test["y"][4]
    assert test["y"][-1] - star["y"] > 0.07 * np.ptp(chart.layout["yaxis"]["range"])
    assert train["y"] == sorted(train["y"], reverse=True)


@pytest.mark.parametrize("notch", [2, 7, 36])
def test_the_tree_runs_through_the_residuals_of_the_sum_before_it(sine, notch):
    model, train, _ = by_scikit_learn()
    n, x = int(sine.slider.values[notch]), train.X[:, 0]
    before, after = list(model.staged_predict(train.X))[n - 2 : n]
    drawn = points(sine.panels["residuals"], notch)
    assert drawn[:, 0] == pytest.approx(np.sort(x), abs=0.006)
    assert np.sort(drawn[:, 1]) == pytest.approx(np.sort(train.y - before), abs=0.006)
    layers = sine.panels["residuals"].layers
    (orange,) = (each for each in layers if each["trace"].get("line", {}).get("color") == "newest")
    (tree,) = showing(orange["marks"], notch)
    assert height(tree, x) == pytest.approx((after - before) / 0.5, abs=0.006)
    (total,) = layer(sine.panels["sum"], "prediction", notch)
    assert np.mean(abs(height(total, x) - after) < 0.006) > 0.85  # a step may be a pixel off


def test_the_new_tree_is_named_only_once_there_is_one(sine):
    chart = sine.panels["residuals"]
    assert not layer(chart, "new tree")
    assert not showing(chart.cards, 0)
    assert [card["wordings"] for card in showing(chart.cards, 1)] == [[("", "new tree")]]


def test_on_a_plane_each_box_has_its_mean_residual_and_the_sum_its_probabilities():
    data = uniform(2, classes=2)
    scene, (model, train, test) = build("boost", data), by_scikit_learn(data, 3)
    residuals = train.y - list(model.staged_predict_proba(train.X))[1][:, 1]
    leaves = model.estimators_[2, 0].apply(train.X)
    means = sorted(residuals[leaves == leaf].mean() for leaf in set(leaves))
    cards = showing(scene.panels["residuals"].cards, 3)
    assert sorted(float(c["wordings"][0][0]) for c in cards) == pytest.approx(means, 0.005)
    assert len(layer(scene.panels["residuals"], "above-tint", 3)) == sum(m > 0 for m in means)
    losses = [log_loss(rows.y, model.predict_proba(rows.X)) for rows in (train, test)]
    assert found(SCORES, caption(scene, 3)) == pytest.approx(losses, abs=0.0006)
    boxes = layer(scene.panels["sum"], "class1", 3)
    coats = [
        sum(b["x"][0] <= x < b["x"][1] and b["y"][0] <= y < b["y"][1] for b in boxes)
        for y, x in train.X
    ]
    expected = np.searchsorted([0.5, *SHARES[1:]], model.predict_proba(train.X)[:, 1])
    assert np.mean(coats == expected) > 0.9


def test_of_several_classes_the_chosen_ones_residuals_are_shown_leaf_by_leaf():
    data = uniform(3, classes=3)
    scene, (model, train, _) = build("boost", data, shown_class="c02"), by_scikit_learn(data, 2)
    first, second = model.staged_predict_proba(train.X)
    chart = scene.panels["residuals"]
    assert (scene.slider.label, chart.title) == ("Rounds", "The residuals for c02")
    assert "Each of the 3 classes gets a new tree, and that of c02" in caption(scene, 2)
    assert points(chart, 2)[:, 0] == pytest.approx(np.sort((train.y == 2) - first[:, 2]), abs=1e-3)
    own = np.sort(second[np.arange(len(train)), train.y])
    assert points(scene.panels["sum"], 2)[:, 0] == pytest.approx(own, abs=1e-3)
    x, y = points(chart, 2).T
    means = layer(chart, "mean of a leaf", 2)
    for strip, mean in zip(layer(chart, "card", 2), means, strict=True):
        inside = (strip["y"][0] <= y) & (y <= strip["y"][1])
        assert found("# rows?", scene.tips[strip["id"]]) == [inside.sum()]
        assert x[inside].mean() == pytest.approx(mean["x"][0], abs=2e-3)


def test_with_many_features_numbers_are_drawn_against_their_predictions():
    data = uniform(3)
    model, train, _ = by_scikit_learn(data, 2)
    drawn = np.sort(points(build("boost", data).panels["sum"], 2), axis=0)
    assert drawn == pytest.approx(np.sort([train.y, model.predict(train.X)]).T, abs=0.006)


def test_the_class_menu_is_there_only_for_three_classes_or_more():
    def menus(link):
        return [c.value for c in visiting(link).controls() if c.name == "shown_class"]

    assert menus("/boost?data=iris&class=virginica") == ["virginica"]
    assert menus("/boost?data=moons") == menus("/boost") == []
    assert "The data has no class “rose”." in build("boost", "iris", shown_class="rose").footnotes


def test_a_lower_rate_is_best_later_and_deeper_trees_fit_the_training_rows_sooner(sine):
    def best(scene):
        return layer(scene.panels["curves"], "lowest")[0]["x"]

    assert best(build("boost", learning_rate=0.1)) > 2 * best(sine)
    deep = build("boost", max_depth="none")
    assert found(SCORES, caption(deep, 10))[0] < found(SCORES, caption(sine, 10))[0] / 2
    assert "These trees stop at depth 6." in deep.footnotes


def test_steps_that_overshoot_are_not_called_overfitting():
    data = uniform(2, classes=50)
    wild, tame = (build("boost", data, learning_rate=rate) for rate in (1.0, 0.01))
    assert found(SCORES, caption(wild, 20))[0] > found(SCORES, caption(wild, 0))[0]
    assert "the steps have overshot: try a lower learning rate" in caption(wild, 20)
    assert not any("overshot" in head for head, _ in tame.captions)


def test_a_large_table_gets_fewer_rows_and_rounds_and_is_told_so(monkeypatch):
    monkeypatch.setattr(boost, "BUDGET", 30_000)
    scene = build("boost", uniform(2, rows=3000))
    assert scene.footnotes[:3] == [
        "300 training rows, 300 test rows.",
        "To save time, they are a sample of the 3,000.",
        "To keep it quick, it stops at 10 trees.",
    ]
    assert scene.slider.values[-1] == "10"


@pytest.mark.parametrize("scale", [0, 1e-200, 1e15, 1e149])
@pytest.mark.parametrize("features", [1, 2, 3])
def test_targets_of_any_size_are_drawn(scale, features):
    X = {f"x{k}": np.arange(20) * (k + 2) % 11 for k in range(features)}
    y = scale * (np.arange(20) % 7) if scale else np.full(20, 0.1)
    scene = build("boost", Dataset("t", X, {"y": y}, "regression"))
    assert not re.search(r"\b(nan|inf)\b", scene.to_json())
    if not scale:
        assert "has no split. The RMSE is 0 on the training rows" in caption(scene, 1)


def test_it_exports_with_its_settings(tmp_path):
    page = tmp_path / "boost.html"
    options = "--data", "iris", "--learning-rate", "0.2", "-o", page
    subprocess.run([SCRIPTS / "treeviz", "export", "boost", *options], check=True)
    assert "times the learning rate, 0.2." in page.read_text("utf-8")
    iris = treeviz.load("iris")
    shown = treeviz.show(iris.X, iris.y, "boost", learning_rate=0.2, shown_class="virginica")
    assert shown.scene.panels["residuals"].title == "The residuals for virginica"


def test_a_fitted_model_is_refused_in_one_line():
    model, train, _ = by_scikit_learn(rounds=3)
    with pytest.raises(ValueError, match=r"boost lesson grows trees of its own.*Choose from read"):
        treeviz.show(model, train.X, train.y, lesson="boost")
