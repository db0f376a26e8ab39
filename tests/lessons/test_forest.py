from collections import Counter

import numpy as np
import pytest
from sklearn.ensemble import RandomForestClassifier

import treeviz
from tests.lessons.claims import check_claims, found
from tests.scenes import build, caption, layer, nodes, prepare, showing, table
from treeviz.figures.forest import SIZES
from treeviz.figures.shading import SHARES
from treeviz.lessons import forest


def grown(data=None, **values):
    return forest.grow(*prepare("forest", data, **values)[1:])


def times_drawn(chart, notch):
    """By place, how often a picture of a sample says that its row was drawn."""
    counts = {size: count for count, size in enumerate(SIZES.values(), 1)}
    return {
        place: counts.get(each["trace"]["marker"]["size"], 0)
        for each in chart.layers
        if "marker" in each["trace"] and not each["trace"]["name"]
        for mark in showing(each["marks"], notch)
        if mark["x"] is not None
        for place in zip(mark["x"], mark["y"], strict=True)
    }


def covers(box, x, y):
    return box["x"][0] < x < box["x"][1] and box["y"][0] < y < box["y"][1]


def on_line(line, x):
    return np.array(line["y"])[np.searchsorted(line["x"], x) - 1]


def test_it_opens_on_a_vote_that_is_well_ahead_of_one_tree():
    scene = build("forest")
    assert list(scene.panels) == ["tree", "vote", "scores"]
    trees, test, one, bag = found("Bagging with # trees. .* #%, against #%.*bag #%", caption(scene))
    assert min(test, bag) > one + 5
    for name, said in ("test", test), ("out-of-bag", bag):
        (line,) = layer(scene.panels["scores"], name)
        assert 100 * line["y"][int(trees) - 1] == pytest.approx(said, abs=0.05)
    assert {"bagging", "bias", "variance", "out-of-bag", "bootstrap"} <= set(scene.words)


@pytest.mark.parametrize("notch", [0, 31])
def test_each_point_shows_how_often_its_row_was_drawn(notch):
    X = treeviz.load("moons").X
    drawn = Counter(np.random.default_rng(0).integers(300, size=(50, 300))[notch].tolist())
    expected = {place: min(drawn[row], 3) for row, place in enumerate(zip(X.x2, X.x1, strict=True))}
    assert times_drawn(build("forest").panels["tree"], notch) == expected


@pytest.mark.parametrize("notch", [0, 6, 49])
def test_the_plane_has_a_coat_of_the_winners_colour_for_each_share_that_it_reaches(notch):
    chart, trees = build("forest").panels["vote"], grown().forest.trees[: notch + 1]
    boxes = [layer(chart, f"class{k}", notch) for k in (0, 1)]
    xs, ys = (np.linspace(*chart.layout[axis]["range"], 97)[1::2] for axis in ("xaxis", "yaxis"))
    places = np.array([(y, x) for y in ys[::5] for x in xs[::5]])
    said = np.array([tree.values_of(places) for tree in trees])
    right = []
    for (y, x), ones in zip(places, said.sum(axis=0), strict=True):
        winner, share = int(2 * ones > len(trees)), max(ones, len(trees) - ones) / len(trees)
        coats = [sum(covers(box, x, y) for box in boxes[k]) for k in (winner, 1 - winner)]
        right.append(coats == [sum(share >= least for least in SHARES), 0])
    assert np.mean(right) > 0.95  # a cell's edges are rounded, and so its middle moves a little


def test_a_regression_draws_each_tree_through_its_sample_and_their_mean():
    scene, sine = build("forest", "sine"), grown("sine")
    seen = sine.train.X[sine.forest.drawn[9] > 0]
    (steps,) = showing(scene.panels["tree"].layers[-1]["marks"], 9)
    assert on_line(steps, seen[:, 0]) == pytest.approx(
        sine.forest.trees[9].values_of(seen), abs=0.006
    )
    each, (mean,) = (layer(scene.panels["vote"], name, 9) for name in ("each tree", "prediction"))
    assert len(each) == 10
    x = np.linspace(0, 6, 200)
    assert on_line(mean, x) == pytest.approx(np.mean([on_line(e, x) for e in each], 0), abs=0.011)


@pytest.mark.parametrize(("name", "few"), [("pima", 2), ("breast_cancer", 5), ("cars", 2)])
@pytest.mark.slow
def test_with_many_features_a_random_forests_trees_agree_less_than_baggings(name, few):
    scene = build("forest", name, max_features=few)
    check_claims(scene, *prepare("forest", name, max_features=few)[1:])
    assert list(scene.panels) == ["tree", "pairs", "scores"]
    random, bagged = found("Two trees [a-z ]* #.* random forest, and .. #", caption(scene, 49))
    assert random > bagged
    cards = showing(scene.panels["pairs"].cards, 49)
    assert [found("#", card["wordings"][0][0]) for card in cards[::2]] == [[bagged], [random]]
    forests = forest.grow(*prepare("forest", name, max_features=few)[1:]).forests.values()
    roots = [len({tree.split(0).feature for tree in each.trees}) for each in forests]
    assert [found("# feature", card["wordings"][0][1])[0] for card in cards[1::2]] == roots
    assert roots[0] < roots[1]

    # Unset, the same two forests change places.
    other = build("forest", name)
    assert caption(other).startswith("Bagging with")
    ours, theirs = scene.panels["scores"], other.panels["scores"]
    bagged, random = (layer(ours, f"{kind}, test") for kind in ("bagging", "random forest"))
    assert (
        bagged == layer(theirs, "bagging, test") != random == layer(theirs, "random forest, test")
    )
    said = found(r"Test \S+ #%?, against .* and #%? for bagging", caption(scene, 49))
    ends = [each[0]["y"][-1] * (1 if name == "cars" else 100) for each in (random, bagged)]
    assert said == pytest.approx(ends, rel=0.001)


def test_with_many_features_the_forest_uses_them_all_and_shows_the_newest_root_and_sample():
    chart, pima = (
        build("forest", "pima", max_features=2).panels["tree"],
        grown("pima", max_features=2),
    )
    assert {f for tree in pima.forest.trees for f in tree.splits.feature} == set(range(8))
    for notch in 0, 17:
        asked = pima.train.features[pima.forest.trees[notch].feature[0]].label
        assert nodes(chart, notch)[f"t{notch}n0"]["wordings"][0][0] == asked
        drawn = pima.forest.drawn[notch].clip(0, 3).tolist()
        assert Counter(times_drawn(chart, notch).values()) == Counter(drawn)


@pytest.mark.parametrize("name", ["breast_cancer", "cars"])
def test_the_random_forest_ends_ahead_where_the_docs_say_so(name):
    forests = grown(name).forests
    assert forests["random forest"].test[-1] > forests["bagging"].test[-1]


def test_all_the_features_or_more_is_bagging():
    assert build("forest", max_features=2).to_json() == build("forest").to_json()
    assert caption(build("forest", max_features=1)).startswith("A random forest")


def test_bias_is_named_only_as_the_trees_own_samples_show_it():
    assert "scores 100%, so it has little bias" in caption(build("forest"), 0)
    stumps, trees = build("forest", max_depth=1), grown(max_depth=1).forest.trees
    (own,) = found("score only #% on their own samples", caption(stumps, 49))
    right = [1 - tree.errors[1:].sum() / 300 for tree in trees]
    assert own == pytest.approx(100 * np.mean(right), abs=0.05)
    hopeless = table(x=[0] * 40, y=["a", "b"] * 20)
    assert "bias" not in caption(build("forest", hopeless), 0)


def test_a_large_table_gets_fewer_rows_and_trees_and_is_told_so():
    X = np.random.default_rng(0).normal(size=(20_000, 30))
    scene = build("forest", table(**{f"x{k}": x for k, x in enumerate(X.T)}, y=X[:, 0] > 0))
    notes = " ".join(scene.footnotes)
    assert "2,500 training rows, 2,500 test rows: to be quick, a sample of the 20,000." in notes
    assert f"there are only {len(scene.captions)}." in notes
    assert len(times_drawn(scene.panels["tree"], 0)) == found("The points are # of", notes)[0]


def test_a_fitted_model_is_refused():
    data = treeviz.load("iris")
    model = RandomForestClassifier(2, random_state=0).fit(data.X, data.y)
    with pytest.raises(ValueError, match="The forest lesson grows trees of its own"):
        treeviz.show(model, data.X, data.y, lesson="forest")
