import re

import numpy as np
import pytest
from sklearn.tree import DecisionTreeRegressor

import treeviz
from tests.lessons.claims import check_working
from tests.scenes import build, caption, layer, lines, nodes, sheet, table


def test_pima_takes_48_cuts_by_impurity_and_13_by_misclassification():
    scene = build("prune")
    assert len(scene.captions) == 49
    assert [head for head, _ in scene.captions[-3:]] == [
        "α = 0.0217: 3 leaves.",
        "α = 0.0263: 2 leaves.",
        "α = 0.0851: 1 leaf.",
    ]
    counted = build("prune", misclassification=True)
    assert len(counted.captions) == 14
    assert counted.captions[-1][0] == "α = 0.104: 1 leaf."


@pytest.mark.parametrize("settings", [{}, {"misclassification": True}, {"data": "cars"}])
def test_the_caption_has_one_alpha_and_the_arithmetic_works_out_the_next(settings):
    scene = build("prune", **settings)
    check_working(scene)
    for notch, following in enumerate(scene.slider.values[1:]):
        assert caption(scene, notch).count("=") == 1
        *_, (_, _, formula) = sheet(scene, scene.working.figures[notch]["weakest link"])
        assert float(formula.split(" = ")[1]) == pytest.approx(float(following), rel=0.01)


def test_the_calls_wait_behind_the_arithmetic():
    scene = build("prune")
    assert "code" not in scene.asides[scene.aside].grid
    assert "code" in scene.working.grid


@pytest.mark.parametrize(("data", "scale"), [("pima", np.log), ("iris", np.array)])
def test_trees_and_ticks_stand_on_one_true_scale_of_leaves(data, scale):
    scene = build("prune", data)
    chart, axis = scene.panels["curves"], scene.panels["curves"].layout["xaxis"]
    leaves = [re.search(r"(\d+) lea", head)[1] for head, _ in scene.captions]
    counts = scale([int(each) for each in [*leaves, *axis["ticktext"]]])
    places = [*layer(chart, "test")[0]["x"], *axis["tickvals"]]
    assert np.corrcoef(counts, places)[0, 1] == pytest.approx(-1)
    assert len(axis["tickvals"]) >= 5


@pytest.mark.parametrize(
    ("name", "settings"),
    [("pima", {"criterion": "entropy", "min_samples_leaf": 8}), ("cars", {"min_samples_leaf": 15})],
)
def test_the_offered_call_gives_the_tree_shown(name, settings):
    scene, data = build("prune", name, **settings), treeviz.load(name)
    rows = np.random.default_rng(0).permutation(len(data.y))[: len(data.y) * 7 // 10]
    names = {"treeviz": treeviz, "X_train": data.X.iloc[rows], "y_train": data.y.iloc[rows]}
    for notch in range(len(scene.captions)):
        tree = eval(lines(scene.panels["code"], notch)[0].split(": ")[1], names)
        shown = nodes(scene.panels["tree"], notch)
        sizes = [int(re.search(r"\n(\d+) row", scene.tips[id])[1]) for id in shown]
        assert sorted(sizes) == sorted(tree.rows)


def test_scikit_learns_call_gives_as_many_leaves_where_nothing_ties():
    scene, data = build("prune", "sine", min_samples_leaf=5), treeviz.load("sine")
    rows = np.random.default_rng(0).permutation(300)[:210]
    names = {"X_train": data.X.iloc[rows], "y_train": data.y.iloc[rows]}
    for notch, (head, _) in enumerate(scene.captions):
        call = lines(scene.panels["code"], notch)[1].split(": ")[1]
        model = eval(call, names | {"DecisionTreeRegressor": DecisionTreeRegressor})
        assert f": {model.get_n_leaves()} lea" in head


def test_links_that_save_nothing_go_just_above_alpha_0():
    scene = build("prune", misclassification=True, min_samples_leaf=5)
    assert list(scene.slider.values[:2]) == ["0", "just above 0"]
    assert caption(scene, 1).startswith("α just above 0:")


def test_a_tiny_alpha_keeps_its_digits():
    scene = build("prune", table(x=range(20), y=np.sin(range(20)) / 500))
    assert 0 < float(scene.slider.values[1]) < 1e-6


def test_the_lit_branch_is_the_one_that_goes_and_its_ghost_stays():
    tree = build("prune").panels["tree"]
    for notch in (0, 20, 47):
        now, after = nodes(tree, notch), nodes(tree, notch + 1)
        lit = sum(card["line"] == "newest" for card in now.values())
        assert len(now) - len(after) == 2 * lit > 0
        assert len(layer(tree, "ghost", notch)) + len(now) == 189


def test_the_one_standard_error_tree_is_no_larger_than_the_best():
    scene = build("prune")
    (best,), (modest,) = (
        layer(scene.panels["curves"], name) for name in ("best", "one standard error")
    )
    (curve,) = layer(scene.panels["curves"], "cross-validation")
    notch = curve["x"].index(best["x"])
    assert curve["y"][notch] == max(curve["y"])
    assert modest["x"] >= best["x"]
    assert "cross-validates best" in caption(scene, notch)


@pytest.mark.parametrize(("data", "name"), [("pima", "accuracy"), ("cars", "R²")])
def test_the_captions_score_is_named_and_is_written_in_the_picture(data, name):
    scene = build("prune", data)
    cards = [card for card in scene.panels["curves"].cards if card["line"] == "checked"]
    for card, (_, words) in zip(cards, scene.captions, strict=True):
        assert f"an {name} of {card['wordings'][0][0]} ±" in words
