import pytest

from tests.lessons.claims import check_sums
from tests.scenes import build, caption, layer, lines, nodes, scene_of, showing, table, visiting


def notch_near(scene, threshold):
    thresholds = [float(value.removeprefix("≤ ")) for value in scene.slider.values]
    return min(range(len(thresholds)), key=lambda k: abs(thresholds[k] - threshold))


def test_iris_opens_on_the_winner_with_its_arithmetic_and_its_tie():
    scene = build("split")
    assert "0.6667 − (50/150 × 0 + 100/150 × 0.5000) = 0.333" in caption(scene)
    gains = scene.panels["gains"]
    assert [m["tip"] for m in layer(gains, "winner")] == ["petal_width ≤ 0.8: gain 0.333"]
    assert [m["tip"] for m in layer(gains, "exact tie")] == ["petal_length ≤ 2.45: gain 0.333"]


@pytest.mark.parametrize("detail", ["gains", "sides", "measures"])
def test_there_are_three_pictures_and_the_one_under_the_rows_can_be_chosen(detail):
    visit = visiting("/split")
    visit.change("detail", detail)
    assert list(scene_of(visit).panels) == ["plane", detail, "tree"]


def test_a_regression_is_offered_no_impurity_curve():
    visit = visiting("/split?data=cars&detail=measures")
    (control,) = (each for each in visit.controls() if each.name == "detail")
    assert (control.value, list(control.choices)) == ("gains", ["gains", "sides"])
    assert "gains" in scene_of(visit).panels


def test_no_words_in_the_chart_of_gains_may_leave_their_features_strip():
    cards = build("split", "penguins", all_features=True).panels["gains"].cards
    assert len(cards) == 7 + 3
    assert all(card["within"][0] < card["x"] < card["within"][1] for card in cards)


@pytest.mark.parametrize(("data", "feature"), [("weather", "outlook"), ("penguins", "island")])
def test_a_set_of_categories_and_the_others_are_one_notch(data, feature):
    for one, others in ("0", "1.2"), ("1", "0.2"), ("2", "0.1"):
        scenes = [
            build("split", data, all_features=True, feature=feature, categories=chosen)
            for chosen in (one, others)
        ]
        assert scenes[0].captions == scenes[1].captions
        assert caption(scenes[0]) == caption(scenes[1])
        assert len({head for head, _ in scenes[0].captions}) == len(scenes[0].captions) <= 3


def test_below_the_root_the_gain_is_not_weighted_by_the_nodes_share():
    scene = build("split", node="rn")
    assert "Gain = 0.500 − (54/100 × 0.168 + 46/100 × 0.043) = 0.390." in caption(scene)
    (winner,) = layer(scene.panels["gains"], "winner")
    assert winner["y"] == pytest.approx(0.390, abs=0.0005)
    measures = build("split", node="rn", detail="measures").panels["measures"]
    (parent,) = (c for c in measures.cards if c["wordings"] == [("node", "")])
    assert (parent["x"], parent["y"]) == (0.5, 0.5)


def test_three_cuts_by_hand_beat_the_greedy_tree_on_xor():
    visit = visiting("/split?data=xor")
    visit.pick("f0", 0)
    visit.pick("cut", notch_near(scene_of(visit), 0))
    for _ in range(2):  # each side opens on its best cut
        visit.pick("cut", scene_of(visit).slider.start)
    (verdict,) = lines(scene_of(visit).panels["contest"])
    assert "3 splits: 98.7% (296 of 300)" in verdict
    assert "looks only one split ahead" in verdict


def test_finishing_takes_the_other_side_of_a_tie():
    visit = visiting("/split?feature=petal_length")
    visit.pick("cut", scene_of(visit).slider.start)
    visit.pick("finish", 0)
    tree = nodes(scene_of(visit).panels["tree"], 0)
    assert tree["n0"]["wordings"][0] == ("petal_length", "≤ 2.45")
    assert len(tree) == 15


def test_cutting_deep_in_the_algorithms_tree_keeps_the_splits_above():
    visit = visiting("/split?node=rny")
    visit.pick("cut", 0)
    assert "cuts=r_0_0.8~rn_0_1.75~rny_" in visit.link


def test_any_set_of_categories_can_be_tried_and_kept():
    colours = table(
        colour=["blue", "green", "red", "yellow"] * 2, ripe=["no", "yes", "no", "yes"] * 2
    )
    visit = visiting("/split?data=upload", colours)
    visit.change("categories", ["1", "0"])
    scene = scene_of(visit)
    assert "(4/8 × 0.500 + 4/8 × 0.500) = 0." in caption(scene)
    visit.pick("cut", scene.slider.start)
    assert "cuts=r_0_c0.1" in visit.memo()[-1]


@pytest.mark.parametrize("cuts", ["r_9_1", "r_0_99", "ryy_0_1", "r_0_c1", "r_0_1e999"])
def test_cuts_that_do_not_fit_are_left_out_with_a_footnote(cuts):
    assert any("do not fit" in footnote for footnote in build("split", cuts=cuts).footnotes)


def test_each_impurity_curve_is_named_by_its_own_line():
    measures = build("split", node="rn", detail="measures").panels["measures"]
    for name, height in ("Gini", 0.18), ("entropy", 0.469), ("misclassification", 0.1):
        (curve,) = layer(measures, name)
        assert curve["y"][curve["x"].index(0.1)] == pytest.approx(height, abs=0.001)
    assert {card["wordings"][0][0] for card in measures.cards} == {"node", "yes", "no"}


def test_on_equal_scores_the_tree_with_fewer_splits_wins():
    visit = visiting("/split?data=xor&feature=x1")
    visit.pick("cut", notch_near(scene_of(visit), -3.04))
    visit.pick("finish", 0)
    (verdict,) = lines(scene_of(visit).panels["contest"])
    assert "16 splits: 100% (300 of 300). The greedy tree with 14: 100%" in verdict
    assert "The greedy tree wins" in verdict


def test_a_cut_by_hand_keeps_to_min_samples_leaf_as_the_greedy_tree_must():
    assert "contest" in build("split", cuts="r_0_0.8", min_samples_leaf=50).panels
    scene = build("split", cuts="r_0_0.8", min_samples_leaf=51)
    assert "contest" not in scene.panels
    assert any("limits, and were left out" in footnote for footnote in scene.footnotes)


def test_a_cut_by_hand_that_divides_like_the_best_is_not_told_of_a_better():
    assert "equals the best" in caption(build("split", cuts="r_0_0.7"))


def test_every_sum_comes_out_even_halfway_between_two_roundings():
    y = list("aaaabbccdd") + list("a" * 6 + "b" * 12 + "c" * 6 + "d" * 6)
    for rows in range(1, 40):
        scene = build("split", table(x=range(40), y=y[rows:] + y[:rows]))
        assert all(check_sums(words) == 1 for _, words in scene.captions)


def test_close_means_are_written_finely_enough_to_average_to_the_nodes():
    close = table(x=range(80), y=[100 + 37 * k % 80 * 0.0001 + 0.00005 * k for k in range(80)])
    scene = build("split", close, detail="sides")
    cards = showing(scene.panels["sides"].cards, 39)
    node, yes, no = (float(card["wordings"][0][1].removeprefix("mean ")) for card in cards)
    assert (yes + no) / 2 == pytest.approx(node, abs=1e-4)


def test_the_yes_side_is_the_one_that_the_question_names_even_on_the_right():
    scene = build("split", "weather", feature="outlook", detail="sides")
    assert caption(scene).startswith("outlook is overcast?")
    on = showing(scene.panels["sides"].cards, scene.slider.start)
    assert any(card["wordings"][0][0].startswith("Yes: 4 rows") for card in on)


def strip_names(scene):
    """For each feature, the wordings of its name in the chart of gains."""
    cards = (card for card in scene.panels["gains"].cards if card["y"] < 0)
    return [["".join(wording) for wording in card["wordings"]] for card in cards]


def test_a_strip_gives_the_range_of_the_nodes_values_and_not_of_its_thresholds():
    fullest = [each[0] for each in strip_names(build("split", "penguins", all_features=True))]
    assert {"year: 2007 to 2009", "body_mass_g: 2700 to 6300", "island"} <= set(fullest)
    assert "petal_width: 1 to 2.5" in [each[0] for each in strip_names(build("split", node="rn"))]


def test_a_narrow_strip_can_have_its_names_first_words_unless_another_shares_them():
    length, depth, _, mass, *_ = strip_names(build("split", "penguins", all_features=True))
    assert "bill\nlength" in length
    assert "bill\ndepth" in depth
    assert "body\nmass" in mass
    twins = table(mean_size_left=range(4), mean_size_right=[1, 0, 3, 2], y=list("aabb"))
    left, right = strip_names(build("split", twins))
    assert not set(left) & set(right)


def test_a_threshold_is_one_line_even_if_missing_values_go_left():
    scene = build("split", "penguins", all_features=True)
    assert scene.slider.values[scene.slider.start] == "≤ 206.5 or missing"
    marks = [mark for each in scene.panels["plane"].layers for mark in each["marks"]]
    cuts = showing([mark for mark in marks if mark.get("width") == 4], scene.slider.start)
    assert [list(cut["x"]) for cut in cuts] == [[206.5, 206.5]]


@pytest.mark.parametrize(
    ("settings", "rows"), [({}, 4), ({"node": "ryyy"}, 5), ({"detail": "sides"}, 7)]
)
def test_above_wide_gains_the_tree_has_its_top_levels_and_the_nodes_children(settings, rows):
    tree = build("split", "penguins", all_features=True, **settings).panels["tree"]
    assert len({card["y"] for card in nodes(tree, 0).values()}) == rows
