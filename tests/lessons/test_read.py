import numpy as np
import pytest

import treeviz
from tests.scenes import (
    build,
    caption,
    layer,
    lines,
    nodes,
    prepare,
    scene_of,
    table,
    visiting,
    with_aside,
)
from treeviz.lessons.common.holdout import trained


def test_breast_cancer_has_a_rule_a_leaf_with_conditions_merged():
    scene = build("read")
    rules = lines(scene.panels["side"])
    assert len(rules) == (len(nodes(scene.panels["tree"], 0)) + 1) // 2
    assert any("114.45 < worst perimeter ≤ 117.45" in rule for rule in rules)


def test_the_path_lights_one_question_a_notch_and_ends_in_the_trees_prediction():
    data = treeviz.load("breast_cancer")
    order = np.random.default_rng(0).permutation(569)
    tree = treeviz.fit(data.X.iloc[order[:398]], data.y.iloc[order[:398]], max_depth=4)
    for row, label in enumerate(tree.predict(data.X.iloc[order[398:410]]), 1):
        scene = build("read", row=row)
        assert [scene.chains[id] for id in scene.focus[1:]] == list(scene.focus[:-1])
        assert scene.captions[-1][0] == f"Prediction: {label}."


@pytest.mark.parametrize(
    ("typed", "said", "label"),
    [
        ("0_14", "14, exactly on the threshold", "child"),
        ("0_14.001", "so no", "adult"),
        ("0_", "is missing", None),
    ],
)
def test_a_typed_value_goes_where_the_rule_says(typed, said, label):
    data = table(age=[10, 12, 16, 18] * 5, ticket=["child", "child", "adult", "adult"] * 5)
    scene = build("read", data, typed=typed)
    assert "age ≤ 14" in caption(scene, 0)
    assert said in caption(scene, 0)
    assert label is None or caption(scene, 1).startswith(f"Prediction: {label}.")


def test_a_nodes_histogram_holds_its_rows_and_no_bar_straddles_the_threshold():
    scene = build("read", "pima", view="node", picked="ry")
    bars = layer(scene.panels["side"], "negative") + layer(scene.panels["side"], "positive")
    rows = sum(bar["y"][1] - bar["y"][0] for bar in bars)
    assert f"{rows} rows:" in lines(scene.panels["facts"])[1]
    assert not any(bar["x"][0] < 30.5 < bar["x"][1] for bar in bars)


def test_importances_are_ranked():
    bars = layer(build("read", "pima", view="importance").panels["side"], "edge")
    assert [bar["tip"] for bar in bars[:3]] == ["Glucose: 0.560", "Age: 0.193", "BMI: 0.120"]


def test_the_importance_view_walks_the_features_and_lights_the_splits_of_each():
    scene = build("read", "pima", view="importance")
    assert caption(scene, 1).startswith("Age: importance 0.193. Its 3 splits earn 19.3% of")
    assert not scene.focus
    lit, plain = with_aside(scene).panels, nodes(scene.panels["tree"], 0)
    for notch, name in enumerate(lit["side"].layout["yaxis"]["ticktext"]):
        cards, name = nodes(lit["tree"], notch), name.replace("\n", "")
        asking = {id for id, card in plain.items() if card["wordings"][0][0] == name}
        assert {id for id, card in cards.items() if card["line"] == "flag"} == asking != set()
        assert set(cards) == set(plain)
        (bar,) = layer(lit["side"], "flag", notch)
        assert bar["y"][0] < notch < bar["y"][1]
        assert caption(scene, notch).startswith(name)


def test_only_the_views_that_follow_a_row_ask_which():
    for view, follows in (
        ("rules", True),
        ("node", False),
        ("importance", False),
        ("faceoff", False),
    ):
        visit = visiting(f"/read?view={view}")
        assert any(each.name == "row" for each in visit.controls()) == follows
        assert caption(scene_of(visit)).startswith("Question 1") == follows


@pytest.mark.parametrize("view", ["rules", "node", "importance", "faceoff"])
def test_each_tab_of_a_saved_lesson_says_what_that_view_says_in_the_app(view):
    saved = build("read", "pima", view=view)
    for name, other in ("rules", "rules"), ("n0", "node"), ("importance", "importance"):
        tab, live = with_aside(saved, name), build("read", "pima", view=other)
        assert (tab.guide, tab.slider, tab.captions) == (live.guide, live.slider, live.captions)
        assert tab.panels["tree"] == with_aside(live).panels["tree"]


def test_one_nodes_caption_is_about_that_node_and_counts_its_answers():
    data = table(sky=["clear", "fog", "rain"] * 10, walk=["yes", "no", "no"] * 10)
    train = trained(*prepare("read", data)[1:])[1]
    clear = int((train.X[:, 0] == 0).sum())
    assert caption(build("read", data, view="node")) == (
        "The yellow node asks: sky is clear? "
        f"Of its 21 training rows, it sends {clear} to yes and {21 - clear} to no."
    )
    assert {caption(build("read", data, view="node", picked=path)) for path in ("ry", "rn")} == {
        f"The yellow leaf predicts yes. It holds {clear} training rows.",
        f"The yellow leaf predicts no. It holds {21 - clear} training rows.",
    }


def lit_rule(scene):
    return next(
        note["text"] for note in scene.panels["side"].notes if note["id"] == scene.focus[-1]
    )


def test_the_lit_rule_says_that_a_missing_value_meets_it():
    data = table(age=[10, 12, 16, 18] * 5, ticket=["child", "child", "adult", "adult"] * 5)
    assert lit_rule(build("read", data, typed="0_")).endswith("14 or missing")
    assert "missing" not in lit_rule(build("read", data))


def test_close_predictions_are_told_apart():
    x = np.arange(200)
    scene = build("read", table(x=x, y=np.where(x < 190, 100 + x / 10_000, 5000.5)))
    cards = nodes(scene.panels["tree"], 0).values()
    said = [card["wordings"][0][0] for card in cards if card["fill"] != "card"]
    assert len(set(said)) == len(said) > 8
    assert scene.captions[-1][0].removeprefix("Prediction: ")[:-1] in said


def test_in_a_tree_too_large_to_draw_the_rows_path_and_rule_are_there():
    scene = build("read", "sine", size=3000, max_depth=None)
    assert any("room for 255 splits" in footnote for footnote in scene.footnotes)
    assert set(scene.focus) <= set(nodes(scene.panels["tree"], 0))
    assert lit_rule(scene)


def test_the_caption_sends_a_row_to_the_side_on_which_its_branch_is_drawn():
    data = table(sky=["clear", "fog", "rain"] * 10, walk=["yes", "no", "no"] * 10)
    scene = build("read", data, typed="0_0")
    assert caption(scene) == "Question 1: sky is clear? This row's sky is clear, so yes: go left."
    root, leaf = (nodes(scene.panels["tree"], 0)[id]["x"] for id in scene.focus)
    assert leaf < root


def bars_of(panel):
    return [m for each in panel.layers if each["trace"].get("fill") for m in each["marks"]]


@pytest.mark.parametrize("data", ["pima", "penguins", "cars"])
def test_every_node_carries_a_histogram_of_just_its_rows(data):
    scene = build("read", data, max_depth=6)
    for id in nodes(scene.panels["tree"], 0):
        panels = scene.asides[id].panels
        rows = sum(bar["y"][1] - bar["y"][0] for bar in bars_of(panels["side"]))
        assert lines(panels["facts"])[1].startswith(f"{rows} row")
        assert f"\n{rows} row" in scene.tips[id]


def test_past_the_limit_on_bars_the_smallest_nodes_say_so_and_can_still_be_picked():
    rng = np.random.default_rng(0)
    data = table(
        x=rng.normal(size=4000), z=rng.normal(size=4000), y=rng.choice(list("abcdef"), 4000)
    )
    scene = build("read", data, max_depth=None)
    left_out = [id for id, each in scene.asides.items() if id[0] == "n" and not bars_in(each)]
    assert "n0" not in left_out
    assert "room for 4,000 bars" in lines(scene.asides[left_out[-1]].panels["side"])[0]
    lesson, data, settings = prepare("read", data, max_depth=None)
    changes = lesson.act(data, settings, left_out[-1], 0)
    assert bars_of(lesson.scene(data, settings.changed(changes)).panels["side"])


def bars_in(aside):
    return hasattr(aside.panels["side"], "layers")


def test_the_field_names_the_row_that_is_followed_when_the_number_is_too_large():
    visit = visiting("/read?row=9999")
    assert [each.value for each in visit.controls() if each.name == "row"] == [171]
    assert "Test row 171" in visit.view().scene
    visit.change("row", 172)
    assert "from 1 to 171, not “172”" in visit.notices[0]
