import re

import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import treeviz
from tests.lessons.claims import check_claims, check_overfit, found
from tests.scenes import build, caption, layer, nodes, prepare, showing, table, visiting

TRAIN = [349, 405, 405, 417, 442, 463, 470, 500, 515, 528, 531, 535, 536, 537]
TEST = [151, 169, 169, 155, 170, 167, 162, 156, 152, 154, 154, 153, 153, 153]
LEAVES = [1, 2, 4, 8, 16, 27, 40, 56, 69, 81, 87, 92, 94, 95]
SLIDERS = "max_depth", "max_leaf_nodes", "min_samples_split", "min_samples_leaf"


def test_pima_opens_at_depth_4_and_every_notch_has_the_known_figures():
    scene = build("overfit")
    assert scene.slider.start == 4
    assert list(scene.panels) == ["curves", "tree"]
    for depth, (train, test, leaves) in enumerate(zip(TRAIN, TEST, LEAVES, strict=True)):
        assert f"({train} of 537)" in caption(scene, depth)
        assert f"({test} of 231)" in caption(scene, depth)
        assert len(nodes(scene.panels["tree"], depth)) == 2 * leaves - 1


def test_what_a_level_fixed_and_broke_adds_up_to_the_change_in_score():
    scene = build("overfit")
    for depth in range(1, 14):
        said = re.findall(r"(?:fixed|broke) (\d+)", caption(scene, depth))
        assert said or "fixed no row and broke none" in caption(scene, depth)
        a, b, c, d = map(int, said or [0] * 4)
        assert (a - b, c - d) == (TRAIN[depth] - TRAIN[depth - 1], TEST[depth] - TEST[depth - 1])


def test_leaves_on_one_or_two_rows_are_yellow():
    cards = nodes(build("overfit").panels["tree"], 4).values()
    assert [card["wordings"][0][1] for card in cards if card["fill"] == "flag-tint"] == [
        "2 of 2"
    ] * 3


def test_the_baseline_is_the_majority_class():
    (line,) = layer(build("overfit").panels["curves"], "always negative")
    assert np.allclose(line["y"], 151 / 231, atol=1e-5)


def test_the_confusion_matrix_follows_the_depth():
    matrix = build("overfit", outcomes=True).panels["outcomes"]
    for depth in (0, 4, 13):
        cells = {(c["x"], c["y"]): int(c["wordings"][0][0]) for c in showing(matrix.cards, depth)}
        assert sum(cells.values()) == 231
        assert cells[0, 0] + cells[1, 1] == TEST[depth]


def test_reshuffles_count_each_win_once_and_warn_against_the_test_curve():
    scene = build("overfit", spread=True)
    wins = [int(re.search(r"won (\d+) of 100", caption(scene, d))[1]) for d in range(14)]
    assert sum(wins) == 100
    assert max(wins) < 50
    assert [bar["y"][1] for bar in layer(scene.panels["wins"], "edge")] == wins
    assert [bar["y"][1] for bar in layer(scene.panels["wins"], "accent", 4)] == [wins[4]]
    assert "Do not choose by the test curve" in scene.guide


def test_the_reshuffles_have_a_picture_of_their_own_and_one_more_beside_the_curves():
    assert list(build("overfit", spread=True).panels) == ["curves", "wins", "tree"]
    assert list(build("overfit", "moons", spread=True).panels) == ["curves", "wins", "plane"]
    both = build("overfit", "moons", spread=True, outcomes=True)
    assert list(both.panels) == ["curves", "wins", "outcomes"]


def test_cross_validation_does_not_see_the_test_rows():
    pima = treeviz.load("pima")
    y = pima.y.copy()
    y.iloc[np.random.default_rng(0).permutation(768)[537:]] = "positive"
    spoiled = treeviz.Dataset("pima.csv", pima.X, y, "classes")
    picks = {
        re.search(r"picks depth \d+", caption(build("overfit", d, spread=True)))[0]
        for d in ("pima", spoiled)
    }
    assert len(picks) == 1


def test_two_features_add_the_plane_with_the_test_rows_set_apart():
    plane = build("overfit", "moons").panels["plane"]
    tips = [mark.get("tip", "") for each in plane.layers for mark in each["marks"]]
    assert sum("test row" in tip for tip in tips) == 90


def test_a_scene_grows_with_its_nodes_and_not_with_nodes_times_notches():
    small, large = (
        build("grow", "moons", size=3000, all_features=True, max_leaf_nodes=n) for n in (32, 256)
    )
    size = [len(repr(scene.panels["tree"])) for scene in (small, large)]
    assert size[1] < 16 * size[0]


def test_other_shuffles_and_folds_may_grow_deeper_than_the_tree_on_show():
    scene = build("overfit", "xor", seed=5, spread=True)
    assert "won 40 of 100" in caption(scene, 4)
    assert "picks depth 8" in caption(scene, 4)
    assert "has already stopped, at 4" in caption(scene, 8)
    assert [star["x"] for star in layer(scene.panels["wins"], "cross-validation")] == [8]


def test_thin_leaves_are_counted_whether_or_not_they_are_drawn():
    assert "8 with only one or two rows" in caption(build("overfit", "cars"), 5)
    scene = build("overfit", "sine", size=5000)
    assert "1,962 with only one or two rows" in caption(scene, 20)
    assert "The diagram has room for 255 splits" in " ".join(scene.footnotes)
    check_claims(scene, *prepare("overfit", "sine", size=5000)[1:])


def test_a_node_whose_branch_is_not_drawn_does_not_pass_for_a_leaf():
    scene = build("overfit", "sine", size=5000)
    cards = nodes(scene.panels["tree"], len(scene.captions) - 1)
    ends = set(cards) - {scene.chains.get(id) for id in cards}
    hollow = {id for id in ends if cards[id]["fill"] == "paper"}
    assert hollow == {id for id in ends if "When split" in scene.tips[id]} != set()


def test_an_r2_below_the_axis_is_marked():
    y = [0.5, 1.5] * 15  # a row is always unlike its neighbours
    scene = build("overfit", table(x=range(30), y=y))
    assert float(re.search(r"test (\S+):", caption(scene, -1))[1]) < -1
    assert "≤ −1" in scene.panels["curves"].layout["yaxis"]["ticktext"]
    assert "≤ −1" not in build("overfit", "cars").panels["curves"].layout["yaxis"]["ticktext"]


@pytest.mark.parametrize("slider", SLIDERS)
@pytest.mark.parametrize(
    ("data", "more"),
    [
        ("pima", {}),
        ("pima", {"plane": True, "criterion": "entropy"}),
        ("penguins", {"min_samples_leaf": 2, "min_samples_split": 7}),
    ],
)
def test_every_notch_is_the_tree_that_a_fit_with_its_value_gives(slider, data, more):
    _, *prepared = prepare("overfit", data, slider=slider, **more)
    check_overfit(build("overfit", data, slider=slider, **more), *prepared, notches=range)


@pytest.mark.parametrize("slider", SLIDERS)
def test_every_notch_scores_as_scikit_learn_does(slider):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(200, 1)).astype(np.float32)  # two features would tie in a small node
    y = np.sin(2 * X[:, 0]) + rng.normal(size=200) / 2
    train, test = (X[:150], y[:150]), (X[150:], y[150:])
    scene = treeviz.show(*train, "overfit", test=test, slider=slider).scene
    assert len(scene.captions) > 8
    for notch, value in list(enumerate(scene.slider.values))[1:]:
        model = DecisionTreeRegressor(**{slider: int(value)}).fit(*train)
        said = found("# leaves.*R² #, test #", caption(scene, notch))
        theirs = model.get_n_leaves(), model.score(*train), model.score(*test)
        assert said == pytest.approx(theirs, abs=6e-4)


@pytest.mark.parametrize("slider", SLIDERS[1:])
def test_the_axis_has_the_sliders_own_values_and_the_matrix_follows_them(slider):
    scene = build("overfit", slider=slider, outcomes=True)
    curves = scene.panels["curves"]
    places, axis = curves.drag["x"], curves.layout["xaxis"]
    assert places == sorted(set(places))
    ticks = dict(zip(axis["ticktext"], axis["tickvals"], strict=True))
    assert ticks["10"] == places[scene.slider.values.index("10")]
    for notch in range(len(places)):
        cards = showing(scene.panels["outcomes"].cards, notch)
        right = sum(int(card["wordings"][0][0]) for card in cards if card["x"] == card["y"])
        assert f"({right} of 231)" in caption(scene, notch)


def test_the_plane_is_off_until_it_is_asked_for_and_then_the_page_names_its_features():
    axes = {"horizontal": "Age", "vertical": "BMI"}
    assert build("overfit", **axes).to_json() == build("overfit").to_json()
    scene = build("overfit", plane=True, **axes)
    assert list(scene.panels) == ["curves", "plane", "tree"]
    assert "This tree uses only BMI and Age, of 8 features." in scene.footnotes
    assert set(re.findall(r"When split: (\w+)", " ".join(scene.tips.values()))) == {"Age", "BMI"}


def test_reshuffles_on_a_plane_use_its_two_features():
    pima = treeviz.load("pima")
    two = treeviz.Dataset("two.csv", pima.X[["BMI", "Age"]], pima.y, "classes")
    chosen = build("overfit", plane=True, spread=True, vertical="BMI", horizontal="Age")
    assert chosen.captions == build("overfit", two, spread=True).captions


def test_a_control_that_would_do_nothing_is_not_shown():
    def controls(query):
        return {control.name for control in visiting(f"/overfit?{query}").controls()}

    usual = controls("")
    assert usual - controls("slider=max_leaf_nodes") == {"spread"}
    for limit in SLIDERS[2:]:
        assert usual - controls(f"slider={limit}") == {limit, "spread"}
    assert controls("plane=1") - usual == {"horizontal", "vertical"}
    assert usual - controls("plane=1&matrix=1") == {"details"}


def test_details_add_counts_and_impurity():
    root = nodes(build("overfit", details=True).panels["tree"], 4)["n0"]
    assert "[349, 188]" in " ".join(root["wordings"][0])


def test_many_large_trees_share_the_room_and_the_footnotes_say_so():
    scene = build("overfit", "moons", size=5000, noise=0.5, slider="min_samples_leaf")
    (room,) = found("The diagram has room for # splits of each tree", " ".join(scene.footnotes))
    assert len(nodes(scene.panels["tree"], len(scene.captions) - 1)) == 2 * room + 1
    assert "The plane has room for" in " ".join(scene.footnotes)
    assert len(scene.to_json()) < 1_500_000


@pytest.mark.parametrize("slider", SLIDERS[1:3])
def test_a_users_model_is_cut_as_scikit_learn_would_have_stopped_it(slider):
    rng = np.random.default_rng(1)
    X = rng.normal(size=(120, 1))
    y = X[:, 0] + rng.normal(size=120)
    scene = treeviz.show(DecisionTreeRegressor().fit(X, y), X, y, "overfit", slider=slider).scene
    for notch, value in list(enumerate(scene.slider.values))[1:]:
        again = DecisionTreeRegressor(**{slider: int(value)}).fit(X, y)
        theirs = again.get_n_leaves(), again.score(X, y)
        assert found("# leaves.*R² #", caption(scene, notch)) == pytest.approx(theirs, abs=6e-4)


@pytest.mark.parametrize("refitting", [{"slider": "min_samples_leaf"}, {"plane": True}])
def test_a_users_model_is_never_fitted_again(refitting):
    iris = treeviz.load("iris")
    model = DecisionTreeClassifier(random_state=0).fit(iris.X, iris.y)
    with pytest.raises(ValueError, match="would grow another tree"):
        treeviz.show(model, iris.X, iris.y, "overfit", **refitting)


def test_steps_move_unless_each_value_grows_a_new_tree():
    def moves(data, slider):
        return '"enters"' in build("overfit", data, slider=slider, plane=True).to_json()

    assert [moves("pima", slider) for slider in SLIDERS] == [True, True, True, False]
    assert moves("weather", "max_leaf_nodes")


def test_a_step_that_changes_no_score_says_so_without_a_row_of_zeros():
    scene = build("overfit", slider="max_leaf_nodes")
    assert caption(scene, scene.slider.values.index("16")).endswith("fixed no row and broke none.")
