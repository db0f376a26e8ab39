import re

import numpy as np
import pytest

import treeviz
from tests.scenes import build, caption, layer, nodes, scene_of, table, visiting


def test_on_xor_the_line_fails_and_the_greedy_tree_needs_depth_8():
    scene = build("limits", demo="xor")
    for depth, right in (2, 156), (4, 165), (8, 299):
        assert f"({right} of 300)" in caption(scene, depth)
    assert "logistic regression gets 50.0% (150 of 300)" in caption(scene)
    assert "(296 of 300) at depth 2; the greedy tree needs depth 8" in caption(scene)


def test_the_diagonal_shows_the_true_line_and_a_linear_model_that_beats_the_tree():
    scene = build("limits", demo="diagonal")
    assert layer(scene.panels["plane"], "true line")
    (line,), (tree,) = (
        layer(scene.panels["curves"], n) for n in ("logistic regression, test", "test")
    )
    assert line["y"][0] > max(tree["y"])


def test_each_samples_tree_is_compared_with_the_whole_and_every_root_is_counted():
    scene, data, new = build("limits"), treeviz.load("moons"), treeviz.load("moons", seed=10**6)
    samples = np.random.default_rng(0).integers(300, size=(100, 300))
    usual = treeviz.fit(data.X, data.y).predict(new.X)
    for notch in 0, 41, 99:
        said = treeviz.fit(data.X.iloc[samples[notch]], data.y.iloc[samples[notch]]).predict(new.X)
        assert f"disagree on {np.mean(usual != said):.1%}" in caption(scene, notch)
        bars = layer(scene.panels["roots"], "edge", notch)
        assert sum(bar["x"][1] for bar in bars) == notch + 1


def test_the_whole_tree_stays_while_the_other_changes():
    whole, other = map(build("limits").panels.get, ("whole", "other"))
    assert layer(whole, "class0-tint", 0) == layer(whole, "class0-tint", 99) != []
    assert layer(other, "class0-tint", 0) != layer(other, "class0-tint", 99) != []


def test_rows_are_left_out_in_order_of_influence_and_the_tree_is_a_refit():
    scene, data = build("limits", "circles", demo="row"), treeviz.load("circles")
    changed = [
        float(re.search(r"([\d.]+)% of the test", caption(scene, k))[1]) for k in range(1, 16)
    ]
    assert changed == sorted(changed, reverse=True)
    assert changed[0] > 0
    (ring,) = layer(scene.panels["plane"], "left out", 1)
    kept = (data.X.x1 != ring["y"]) | (data.X.x2 != ring["x"])
    refit = treeviz.fit(data.X[kept], data.y[kept], max_depth=3)
    asked = [
        c["wordings"][0][1] for c in nodes(scene.panels["tree"], 1).values() if c["fill"] == "card"
    ]
    assert sorted(float(words[2:]) for words in asked) == sorted(refit.threshold[refit.step > 0])


@pytest.mark.parametrize("data", ["iris", "cars", "sine", "penguins"])
def test_new_units_leave_every_row_in_its_leaf(data):
    scene = build("limits", data, demo="units")
    for notch in range(1, 7):
        assert re.search(r" (\d+) of \1 training rows fall in the same leaf", caption(scene, notch))


def test_new_units_move_the_thresholds():
    scene = build("limits", demo="units")
    assert "4.95, 4.85" in caption(scene, 0)
    assert "49.5, 48.5" in caption(scene, 1)


def test_beyond_its_data_the_tree_is_one_flat_step():
    plane = build("limits", demo="extrapolation").panels["plane"]
    for notch, end in enumerate(plane.drag["x"]):
        assert len([step for step in layer(plane, "prediction", notch) if step["x"][1] > end]) == 1


def test_a_demonstration_on_other_data_does_not_tell_that_datas_story():
    scene = build("limits", "xor", demo="diagonal")
    assert "XOR" not in scene.guide
    assert "staircase" not in scene.guide
    assert "both axes" not in caption(scene)


def test_rows_with_no_influence_are_not_ranked():
    scene = build("limits", table(x=[0, 1] * 20, y=["a", "b"] * 20), demo="row")
    assert scene.slider.values == ["none"]
    assert "none changes the test predictions" in caption(scene)


@pytest.mark.parametrize("data", ["iris", "xor", "cars", "breast_cancer"])
def test_thresholds_in_new_units_have_no_stray_digits(data):
    scene = build("limits", data, demo="units", max_depth=6)
    assert not re.search(
        r"\d{12}", " ".join([*map(" ".join, scene.captions), *scene.tips.values()])
    )


@pytest.mark.parametrize("demo", ["units", "extrapolation"])
@pytest.mark.parametrize("chosen", ["", "&x=colour"])
def test_the_menu_shows_the_feature_that_is_used(demo, chosen):
    data = table(n=[1, 2, 3, 4] * 3, colour=list("ppqq") * 3, y=list("aabb") * 3)
    visit = visiting(f"/limits?demo={demo}&data=upload{chosen}", data)
    (menu,) = (control for control in visit.controls() if control.name == "horizontal")
    assert (menu.value, list(menu.choices)) == ("n", ["n"])
    assert scene_of(visit).panels["plane"].layout["xaxis"]["title"]["text"] == "n"
