import re

import numpy as np
import pytest

from tests.scenes import build, caption, layer, lines, nodes, showing, table


def test_iris_captions_give_each_split_its_gain_and_the_running_accuracy():
    scene = build("grow")
    assert scene.slider.start == 0
    assert "33.3% (50 of 150)" in caption(scene, 0)
    assert caption(scene, 2) == (
        "Step 2: petal_width ≤ 1.75. Gain 0.390 on 100 rows; training accuracy 96.0% (144 of 150)."
    )
    assert "tied with petal_length ≤ 2.45; the vertical feature wins" in caption(scene, 1)
    assert "fixed no row" in caption(scene, 7)
    assert "share a point" in caption(scene, 7)
    assert "uses only petal_width and petal_length" in scene.footnotes[0]


def test_the_second_node_of_weather_has_the_gain_that_a_student_gets():
    scene = build("grow", "weather", all_features=True, criterion="entropy")
    assert "Information gain 0.278 on 10 rows;" in caption(scene, 2)
    assert lines(scene.panels["queue"], 1)[1].startswith("weighted gain 0.199 ")


def test_the_queue_lists_waiting_leaves_with_the_next_one_first():
    queue = build("grow").panels["queue"]
    assert lines(queue, 3) == [
        "3 leaves waiting largest\N{NO-BREAK SPACE}first",
        "weighted gain 0.013 petal_width ≤ 1.65?",
        "weighted gain 0.009 petal_width ≤ 1.55?",
        "weighted gain 0.004 petal_length ≤ 4.85?",
    ]
    assert lines(queue, 7) == ["0 leaves waiting"]
    assert lines(build("grow", max_leaf_nodes=4).panels["queue"], 3) == lines(queue, 3)


def test_the_first_cut_is_horizontal_and_only_the_newest_is_orange():
    plane = build("grow").panels["plane"]
    assert [cut["y"] for cut in layer(plane, "newest", 1)] == [[0.8, 0.8]]
    assert [cut["x"] for cut in layer(plane, "newest", 3)] == [[4.95, 4.95]]
    assert len(layer(plane, "muted", 7)) == 7


def test_iris_is_102_points_and_the_last_mistake_is_outlined_above_them():
    plane = build("grow").panels["plane"]
    points = [m for name in ("setosa", "versicolor", "virginica") for m in layer(plane, name)]
    assert len({(m["x"], m["y"]) for m in points}) == 102
    rims = [each["trace"].get("marker", {}).get("line", {}).get("color") for each in plane.layers]
    on_top = [m for each in plane.layers[rims.index("ink") :] for m in each["marks"] if m["x"]]
    assert [len(showing(on_top, step)) for step in (0, 7)] == [0, 1]
    assert [(m["x"], m["y"]) for m in showing(on_top, 7)] == [(4.8, 1.8)]
    assert set(rims[rims.index("ink") :]) == {"ink"}


def test_each_node_has_a_bar_of_its_classes_and_its_counts_can_be_switched_on():
    tree = build("grow", details=True).panels["tree"]
    assert tree.bars["n0"] == [(f"class{k}", 0.333) for k in range(3)]
    assert tree.bars["n3"] == [("class1", round(49 / 54, 3)), ("class2", round(5 / 54, 3))]
    cards = nodes(tree, 2)
    assert cards["n0"]["wordings"][0] == ("petal_width", "≤ 0.8\n[50, 50, 50]\nGini 0.667")
    assert cards["n3"]["wordings"][0] == ("versicolor", "[0, 49, 5]\nGini 0.168")
    assert build("grow", "cars").panels["tree"].bars == {}


def test_nodes_keep_their_places_while_the_tree_is_small():
    tree = build("grow").panels["tree"]
    last = {id: (card["x"], card["y"]) for id, card in nodes(tree, 7).items()}
    for step in range(8):
        places = {id: (card["x"], card["y"]) for id, card in nodes(tree, step).items()}
        assert len(places) == 2 * step + 1
        assert places.items() <= last.items()


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"max_depth": 2}, "depth is limited to 2"),
        ({"max_leaf_nodes": 3}, "max_leaf_nodes is 3"),
        ({"min_samples_split": 60}, "min_samples_split is 60"),
        ({"min_samples_leaf": 200}, "min_samples_leaf is 200"),
        ({"all_features": True}, "every leaf is pure"),
        ({"data": "moons", "size": 5000, "noise": 0.3}, "lessons stop after 255 steps"),
    ],
)
def test_the_last_caption_says_why_growth_stopped(settings, reason):
    assert reason in caption(build("grow", **settings), -1)


def test_a_split_that_fixes_no_row_is_explained():
    scene = build("grow", table(x=range(1, 8), y=["no"] * 4 + ["yes", "no", "no"]), max_depth=1)
    assert "x ≤ 4.5" in caption(scene, 1)
    assert "both leaves say no" in caption(scene, 1)
    assert "Gini 0.2449 → 0.1905" in caption(scene, 1)


def test_alternating_labels_grow_to_a_leaf_a_row():
    scene = build("grow", table(n=range(64), parity=["odd", "even"] * 32))
    assert len(nodes(scene.panels["tree"], 63)) == 127


def test_missing_values_have_a_strip_and_categories_an_axis():
    data = table(
        colour=["red", "red", "blue", "blue", "red", "red"],
        score=[1, 2, 3, 4, np.nan, np.nan],
        y=["a", "a", "b", "b", "c", "c"],
    )
    plane = build("grow", data).panels["plane"]
    assert plane.layout["yaxis"]["ticktext"] == ["blue", "red"]
    assert plane.layout["xaxis"]["ticktext"][-1] == "missing"
    assert [point["x"] > 4 for point in layer(plane, "c")] == [True, True]


def test_one_feature_regression_is_a_step_function():
    scene = build("grow", table(x=[1, 2, 3, 4], y=[0.5, 0.5, 2.5, 2.5]))
    assert [step["y"] for step in layer(scene.panels["plane"], "prediction", 1)] == [
        [0.5] * 2,
        [2.5] * 2,
    ]
    assert "R² 1.000" in caption(scene, 1)


def test_many_rows_are_sampled_for_drawing_but_all_are_counted():
    scene = build("grow", "diagonal", size=5000)
    drawn = layer(scene.panels["plane"], "A") + layer(scene.panels["plane"], "B")
    assert 1900 < len(drawn) <= 2000
    assert "of 5,000" in caption(scene, 1)
    assert any("2,000 of the 5,000 rows" in footnote for footnote in scene.footnotes)


def test_a_split_on_missing_values_says_so():
    data = table(score=[3, 5, 8, np.nan, np.nan], passed=["yes"] * 3 + ["no"] * 2)
    assert caption(build("grow", data), 1).startswith("Step 1: score is missing.")


def test_no_limit_is_blamed_where_no_cut_exists():
    scene = build("grow", "penguins", horizontal="year", vertical="island", min_samples_leaf=5)
    assert "Growth stops: rows of different classes share a point" in caption(scene, -1)
    assert "min_samples_leaf" not in caption(scene, -1)


def test_a_split_that_fixes_as_many_rows_as_it_breaks_says_so():
    assert "It fixed 5 rows and broke 5" in caption(build("grow", "weather"), 1)


def test_a_tie_among_all_features_goes_to_the_earlier_column():
    words = caption(build("grow", all_features=True), 1)
    assert words.startswith("Step 1: petal_length")
    assert "tied with petal_width ≤ 0.8; the earlier column wins" in words


def test_a_tiny_rise_in_purity_is_written_with_enough_digits():
    y = ["a"] * 730 + ["b"] * 270 + ["a"] * 731 + ["b"] * 269
    words = caption(build("grow", table(x=[0] * 1000 + [1] * 1000, y=y)), 1)
    assert "Gini 0.393740 → 0.393739" in words


def test_a_hover_speaks_of_missing_values_only_where_the_feature_has_some():
    assert "missing" not in build("grow").tips["n0"]
    assert "A missing value goes to" in build("grow", "penguins").tips["n0"]


def test_no_two_features_are_cut_to_the_same_name_in_a_diagram():
    cards = nodes(build("grow", "breast_cancer", all_features=True).panels["tree"], 20).values()
    names = {(c["wordings"][0][0], c["wordings"][-1][0]) for c in cards if c["form"] == "≤"}
    assert len({whole[:8] for whole, _ in names}) < len(names) == len({cut for _, cut in names})


def test_only_a_step_that_splits_leaves_is_shown_as_a_movement():
    def entering(scene):
        return {card["on"][0] for card in scene.panels["tree"].cards if "enters" in card}

    assert entering(build("grow")) == set(range(1, 8))
    assert entering(build("prune")) == set()
    by_leaves = build("overfit", slider="max_leaf_nodes")
    assert 1 in entering(by_leaves) < set(range(1, len(by_leaves.captions)))


@pytest.mark.parametrize("lesson", ["grow", "split", "prune"])
def test_a_huge_impurity_is_written_with_a_power_of_ten(lesson):
    x = np.arange(40)
    scene = build(lesson, table(x=x, price=(x % 7 + x) * 12345.5))
    cards = lines(scene.panels["queue"], 1) if lesson == "grow" else []
    words = " ".join([*sum(scene.captions, ()), *scene.tips.values(), *scene.slider.values, *cards])
    assert "×10⁹" in words
    assert not re.search(r"\de\+\d", words)
