import pytest

from tests.scenes import build, caption, layer, lines, nodes, prepare, table
from treeviz import lessons
from treeviz.lessons.workbench import act


def notch_near(scene, threshold):
    thresholds = [float(value.removeprefix("≤ ")) for value in scene.slider.values]
    return min(range(len(thresholds)), key=lambda k: abs(thresholds[k] - threshold))


def test_iris_opens_on_the_winner_with_its_arithmetic_and_its_tie():
    scene = build("split")
    assert "0.667 − (50/150 × 0 + 100/150 × 0.500) = 0.333" in caption(scene)
    gains = scene.panels["gains"]
    assert [m["tip"] for m in layer(gains, "winner")] == ["petal_width ≤ 0.8: gain 0.333"]
    assert [m["tip"] for m in layer(gains, "exact tie")] == ["petal_length ≤ 2.45: gain 0.333"]


def test_decrease_and_gain_differ_below_the_root():
    scene = build("split", node="rn")
    assert "= 0.390. Gain = 100/150 × 0.390 = 0.260" in caption(scene)
    (parent,) = layer(scene.panels["measures"], "parent")
    assert (parent["x"], parent["y"]) == (0.5, 0.5)


def test_three_cuts_by_hand_beat_the_greedy_tree_on_xor():
    data, settings = prepare("split", "xor")
    settings = act(data, settings, "f0", 0)
    settings = act(data, settings, "cut", notch_near(lessons.build("split", data, settings), 0))
    for _ in range(2):  # each side opens on its best cut
        settings = act(data, settings, "cut", lessons.build("split", data, settings).slider.start)
    (verdict,) = lines(lessons.build("split", data, settings).panels["contest"])
    assert "3 splits: 98.7% (296 of 300)" in verdict
    assert "looks only one split ahead" in verdict


def test_finishing_takes_the_other_side_of_a_tie_and_undo_walks_back():
    data, start = prepare("split")
    settings = act(data, start, "f1", 0)
    settings = act(data, settings, "cut", lessons.build("split", data, settings).slider.start)
    finished = act(data, settings, "finish", 0)
    tree = nodes(lessons.build("split", data, finished).panels["tree"], 0)
    assert tree["n0"]["wordings"][0] == ("petal_length", "≤ 2.45")
    assert len(tree) == 15
    assert act(data, finished, "undo", 0) == settings
    assert act(data, settings, "undo", 0) == start


def test_cutting_deep_in_the_algorithms_tree_keeps_the_splits_above():
    data, settings = prepare("split", node="rny")
    assert act(data, settings, "cut", 0).cuts.startswith("r_0_0.8~rn_0_1.75~rny_")


def test_any_set_of_categories_can_be_tried_and_kept():
    colours = table(
        colour=["blue", "green", "red", "yellow"] * 2, ripe=["no", "yes", "no", "yes"] * 2
    )
    data, settings = prepare("split", colours, categories="0.1")
    scene = lessons.build("split", data, settings)
    assert "(4/8 × 0.500 + 4/8 × 0.500) = 0." in caption(scene)
    assert act(data, settings, "cut", scene.slider.start).cuts == "r_0_c0.1"


@pytest.mark.parametrize("cuts", ["r_9_1", "r_0_99", "ryy_0_1", "r_0_c1", "r_0_1e999"])
def test_cuts_that_do_not_fit_are_left_out_with_a_footnote(cuts):
    assert any("do not fit" in footnote for footnote in build("split", cuts=cuts).footnotes)
