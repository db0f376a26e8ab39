"""Every number that the tour says, and every right answer, against a calculation made here.

Small tables are worked by counting and by the exact reference. On larger ones the trees come from
`treeviz.fit`, which is held to that reference elsewhere, and nothing comes from `analysis`.
"""

import re
from collections import Counter
from functools import cache
from itertools import pairwise

import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import GradientBoostingRegressor
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import treeviz
from tests.cart.reference import Reference
from tests.lessons.claims import impurity
from tests.scenes import showing
from treeviz.cart import Limits, prune_path
from treeviz.lessons.common import lesson
from treeviz.lessons.tour import STOPS
from treeviz.lessons.weaknesses.setup import SECOND_DRAW

NUMBER = r"(?<![\w.])-?\d+(?:\.\d+)?%?"
IRIS = treeviz.load("iris")
WIDTH, LENGTH = IRIS.X.petal_width.to_numpy(), IRIS.X.petal_length.to_numpy()
PETALS, SPECIES = IRIS.X[["petal_width", "petal_length"]], IRIS.y.to_numpy()


def holds_just(text, values):
    written = re.findall(NUMBER, text)
    assert len(written) == len(values), text
    for figure, value in zip(written, values, strict=True):
        digits = len(figure.rstrip("%").partition(".")[2])
        scaled = 100 * value if figure.endswith("%") else value
        assert abs(float(figure.rstrip("%")) - scaled) <= 0.5001 / 10**digits, (text, value)


def cuts_drawn(chart, press):
    marks = (mark for layer in chart.layers for mark in showing(layer["marks"], press))
    return len({(*mark["x"], *mark["y"]) for mark in marks if "width" in mark})


def says(name, *expected):
    """The stop's captions hold just these numbers, in this order. Gives the right answer."""
    stop = STOPS[name]()
    assert len(stop.says) == len(expected)
    for say, values in zip(stop.says, expected, strict=True):
        holds_just(f"{say.head} {say.text}", values)
    return stop.question.choices[stop.question.right]


def words(name):
    return " ".join(f"{say.head} {say.text}" for say in STOPS[name]().says)


def beside(score, other):
    return "Worse" if score < other else "Better" if score > other else "The same"


def holds(choice, value):
    """Whether a choice such as "Under 5" or "5 to 10" is true of the value."""
    edges = [float(edge) for edge in re.findall(r"\d+", choice)]
    if choice.startswith(("Under", "Over")):
        return value < edges[0] if choice.startswith("Under") else value > edges[0]
    return edges[0] <= value <= edges[1]


def gain(y, groups, criterion="gini"):
    sides = [y[groups == group] for group in set(groups)]
    return impurity(y, criterion) - sum(len(s) / len(y) * impurity(s, criterion) for s in sides)


def majority(y, groups):
    """The rows that are right when each group predicts its commonest class."""
    return sum(max(Counter(y[groups == group]).values()) for group in set(groups))


def cuts(x):
    return [(a + b) / 2 for a, b in pairwise(np.unique(x))]


def held_out(data, seed=0):
    rows = np.random.default_rng(seed).permutation(len(data.y))
    parts = np.split(rows, [len(rows) * 7 // 10])
    return [(data.X.iloc[part], data.y.iloc[part]) for part in parts]


def accuracy(tree, X, y):
    return np.mean(tree.predict(X) == y.to_numpy())


def by_depth(tree, X, y, deepest):
    return [accuracy(tree.keep(tree.node_depth < d), X, y) for d in range(deepest + 1)]


def folds(X, y):
    for part in np.array_split(np.random.default_rng(0).permutation(len(y)), 5):
        rest = np.setdiff1d(np.arange(len(y)), part)
        yield (X.iloc[rest], y.iloc[rest]), (X.iloc[part], y.iloc[part])


def two_draws(name):
    return [(d.X, d.y) for d in (treeviz.load(name), treeviz.load(name, seed=SECOND_DRAW))]


@cache
def iris_right(steps):
    tree = DecisionTreeClassifier(max_leaf_nodes=steps + 1, random_state=0).fit(PETALS, SPECIES)
    return (tree.predict(PETALS) == SPECIES).sum()


@pytest.fixture(params=["pima", "moons"])
def noisy(request, monkeypatch):
    """What Overfit and Prune open on, with pima.csv and without it."""
    if request.param != "pima":
        rest = [name for name in lesson.installed() if name != "pima"]
        monkeypatch.setattr(lesson, "installed", lambda: rest)
    return treeviz.load(request.param)


def test_the_penguin_follows_the_rules_to_its_leaf():
    (X, y), (unseen, _) = held_out(treeviz.load("penguins"))
    tree, bird = treeviz.fit(X, y, max_depth=2), unseen.iloc[9]
    flipper, bill = tree.threshold[0], tree.threshold[1]
    assert bird.flipper_length_mm <= flipper
    assert bird.bill_length_mm > bill
    leaf = y[(X.flipper_length_mm <= flipper) & (X.bill_length_mm > bill)]
    facts = [bird.flipper_length_mm, bird.bill_length_mm]
    assert says("questions", facts, [len(leaf), leaf.value_counts().max()]) == leaf.mode()[0]
    assert "yes, then no" in words("questions")


def test_no_stump_gets_more_irises_right():
    most = max(majority(SPECIES, x <= at) for x in (WIDTH, LENGTH) for at in cuts(x))
    at = max(cuts(WIDTH), key=lambda at: gain(SPECIES, at >= WIDTH))
    assert says("stump", [150, len(set(SPECIES)), 50], [most, 150, at]) == str(most)


def test_the_next_leaf_has_the_largest_weighted_gain_but_not_the_largest_gain():
    middle = (WIDTH > 0.8) & (WIDTH <= 1.75)
    leaves = [middle & (LENGTH <= 4.95), middle & (LENGTH > 4.95), WIDTH > 1.75]
    best = {
        leaf.sum(): max(
            (gain(SPECIES[leaf], x[leaf] <= at), at)
            for x in (WIDTH, LENGTH)
            for at in cuts(x[leaf])
        )
        for leaf in leaves
    }
    first = max(best, key=lambda rows: rows * best[rows][0])
    keenest = max(best, key=best.get)
    assert first != keenest
    right = says(
        "next-leaf",
        [3, len(leaves)],
        [first, keenest, best[keenest][0], best[first][0]],
        [best[first][1], iris_right(4), 150],
    )
    assert right.endswith(f" of {first}")


def test_no_tree_on_the_petals_gets_every_iris():
    points = IRIS.y.groupby([WIDTH, LENGTH])
    ((point, twins),) = [(point, y) for point, y in points if y.nunique() > 1]
    steps = len(Reference(IRIS.table.select([3, 2]), Limits()).grow()[0])
    tally = twins.value_counts().sort_index()
    assert says("last-step", [steps, iris_right(steps), 150], [len(twins), *point, *tally]) == "No"


def test_a_tiny_pure_side_gains_little():
    def arithmetic(at):
        sides = SPECIES[at >= WIDTH], SPECIES[at < WIDTH]
        terms = [term for side in sides for term in (len(side), 150, impurity(side, "gini"))]
        whole, fall = impurity(SPECIES, "gini"), gain(SPECIES, at >= WIDTH)
        return [*terms, whole - fall, whole, whole - fall, fall]

    edge, best = cuts(WIDTH)[-1], max(cuts(WIDTH), key=lambda at: arithmetic(at)[-1])
    assert max(gain(SPECIES, at >= LENGTH) for at in cuts(LENGTH)) <= arithmetic(best)[-1] + 1e-12
    assert len(set(SPECIES[edge < WIDTH])) == len(set(SPECIES[best >= WIDTH])) == 1
    right = says(
        "gain",
        [impurity(SPECIES, "gini"), edge, (edge < WIDTH).sum()],
        [arithmetic(edge)[-1]],
        [best, (best >= WIDTH).sum(), arithmetic(best)[-1]],
    )
    known = [1, 1, *[50, 150] * 3, impurity(SPECIES, "gini")]
    boards = STOPS["gain"]().own["sums"].blocks
    for board, more in zip(boards, [[], arithmetic(edge), arithmetic(best)], strict=True):
        holds_just(" ".join(re.findall('aria-label="(.*?)"', board["html"])), known + more)
    assert right == f"{arithmetic(edge)[-1]:.3f}"


def test_no_cut_raises_the_impurity():
    x, y = WIDTH[WIDTH > 0.8], SPECIES[WIDTH > 0.8]
    gains = [gain(y, x <= at) for at in cuts(x)]
    assert min(gains) > 0
    assert len(set(y)) == 2
    assert says("impurity", [len(y), impurity(y, "gini")], [min(gains)], [max(gains)]) == "Never"


def test_the_weather_is_worked_by_information_gain():
    weather = treeviz.load("weather")

    def ranked(X, y):
        gains = {name: gain(y.to_numpy(), X[name].to_numpy(), "entropy") for name in X}
        return pd.Series(gains).sort_values(ascending=False)

    sunny = weather.X.outlook == "sunny"
    root, below = ranked(weather.X, weather.y), ranked(weather.X[sunny], weather.y[sunny])
    opening = [len(weather.y), impurity(weather.y, "entropy")]
    assert says("by-hand", opening, root.iloc[:2], below.iloc[:1]) == root.index[0]
    assert f"for {root.index[1]}." in words("by-hand")
    assert f"is sunny, {below.index[0]} wins" in words("by-hand")


def test_greed_begins_xor_near_an_edge():
    xor = treeviz.load("xor")
    x1, x2, y = xor.X.x1.to_numpy(), xor.X.x2.to_numpy(), xor.y.to_numpy()
    most, peeled = max(
        (gain(y, x <= at), min(sum(x <= at), sum(x > at))) for x in (x1, x2) for at in cuts(x)
    )
    greedy = DecisionTreeClassifier(max_leaf_nodes=4, random_state=0).fit(xor.X, y)
    by_hand = [3, majority(y, 2 * (x1 > 0) + (x2 > 0)), len(y)]
    by_greed = [3, sum(greedy.predict(xor.X) == y), by_hand[1]]
    assert says("greedy", by_hand, [peeled, most, gain(y, x2 <= 0)], by_greed) == "Near an edge"
    planes = STOPS["greedy"]().own
    assert cuts_drawn(planes["person"], 0) == 3
    assert [cuts_drawn(planes["algorithm"], press) for press in (1, 2)] == [1, 3]


def test_narrow_rules_do_worse_on_test_rows():
    (X, y), (unseen, truth) = held_out(treeviz.load("breast_cancer"))
    tree = treeviz.fit(X, y, max_depth=4)
    leaves = y.groupby(tree.leaves_of(X.to_numpy()))
    sizes = leaves.size()
    assert set(leaves.nunique()[sizes < 5]) == {1}
    reached, hits = tree.leaves_of(unseen.to_numpy()), tree.predict(unseen) == truth.to_numpy()
    narrow, wide = (hits[np.isin(reached, sizes.index[kind])] for kind in (sizes < 5, sizes >= 5))
    right = says(
        "rules",
        [len(leaves), sum(sizes < 5), 5, sum(sizes >= 5), len(truth)],
        [figure for kind in (narrow, wide) for figure in (kind.mean(), kind.sum(), len(kind))],
    )
    assert right == beside(narrow.mean(), wide.mean()) == "Worse"
    assert len(narrow) + len(wide) == len(truth)
    yellow = {card["id"] for card in STOPS["rules"]().own["leaves"].cards if card["line"] == "flag"}
    assert yellow == {f"n{leaf}" for leaf in sizes.index[sizes < 5]}


def test_the_deepest_tree_overfits(noisy):
    train, test = held_out(noisy)
    whole = treeviz.fit(*train)
    trees = [treeviz.fit(*train, max_depth=depth) for depth in range(whole.depth + 1)]
    seen, unseen = ([accuracy(tree, *rows) for tree in trees] for rows in (train, test))
    best = np.argmax(unseen)
    assert seen == sorted(seen)
    assert seen[-1] > unseen[-1] + 0.1
    right = says(
        "overfitting",
        [whole.depth, whole.n_leaves, seen[-1], seen[1]],
        [unseen[-1], unseen[1], 100 * (seen[-1] - unseen[-1])],
        [best, unseen[best], trees[best].n_leaves],
    )
    assert right == beside(unseen[-1], unseen[1])


@pytest.mark.slow
def test_other_shuffles_have_other_winners(noisy):
    def scores(train, test):
        tree = treeviz.fit(*train)
        own = by_depth(tree, *test, tree.depth)
        return own + own[-1:] * (30 - tree.depth)

    train, test = held_out(noisy)
    best = np.argmax(scores(train, test))
    wins = Counter(np.argmax(scores(*held_out(noisy, seed))) for seed in range(1, 101))
    pick = np.mean([scores(*fold) for fold in folds(*train)], axis=0).round(12).argmax()
    right = says("shuffles", [best, len(test[1]), 100], [wins[best], 100, len(wins)], [pick])
    assert holds(right, wins[best])
    assert f"depth {best} " in STOPS["shuffles"]().question.text


@pytest.mark.slow
def test_cross_validation_prunes_the_tree(noisy):
    train, test = held_out(noisy)
    whole = treeviz.fit(*train)
    alphas = prune_path(whole).alphas
    between = [*np.sqrt(alphas[:-1] * alphas[1:]), 1]
    scores = np.array(
        [
            [accuracy(treeviz.fit(*rest, ccp_alpha=alpha), *part) for alpha in between]
            for rest, part in folds(*train)
        ]
    )
    mean, error = scores.mean(axis=0), scores.std(axis=0, ddof=1) / np.sqrt(5)
    top = np.flatnonzero(mean >= mean.max() - 1e-12)[-1]
    near = np.flatnonzero(mean >= mean[top] - error[top])[-1]
    best, modest = (treeviz.fit(*train, ccp_alpha=between[k]) for k in (top, near))
    right = says(
        "pruning",
        [whole.n_leaves],
        [best.n_leaves, accuracy(best, *test), accuracy(whole, *test)],
        [modest.n_leaves],
    )
    assert holds(right, best.n_leaves)


def test_one_row_changes_the_root_and_many_predictions():
    (X, y), (unseen, _) = two_draws("circles")
    whole = treeviz.fit(X, y, max_depth=3)
    trees = [treeviz.fit(X.drop(row), y.drop(row), max_depth=3) for row in X.index]
    moved = [np.mean(tree.predict(unseen) != whole.predict(unseen)) for tree in trees]
    other = trees[np.argmax(moved)]
    right = says("one-row", [len(y)], [max(moved), whole.threshold[0], other.threshold[0]])
    assert holds(right, 100 * max(moved))
    assert whole.feature[0] != other.feature[0]


def test_the_vote_beats_a_single_tree():
    (X, y), (unseen, truth) = two_draws("moons")
    samples = np.random.default_rng(0).integers(len(y), size=(50, len(y)))
    said = pd.DataFrame([treeviz.fit(X.iloc[r], y.iloc[r]).predict(unseen) for r in samples])
    one, vote = accuracy(treeviz.fit(X, y), unseen, truth), np.mean(said.mode().iloc[0] == truth)
    assert says("vote", [50, one], [vote, one]) == beside(vote, one) == "Better"


def test_one_new_column_alone_makes_a_stump_enough_for_the_diagonal():
    (X, y), test = two_draws("diagonal")
    tree = treeviz.fit(X, y)
    right = says("diagonal", [tree.n_leaves, accuracy(tree, *test)], [1])
    plane = STOPS["diagonal"]().own["stump"]
    assert (plane.layout["yaxis"]["title"]["text"], cuts_drawn(plane, 1)) == (right, 1)
    for choice in STOPS["diagonal"]().question.choices:
        column = X.eval(choice.replace("−", "-").replace("×", "*")).to_frame("new")
        stump = DecisionTreeClassifier(max_depth=1).fit(column, y)
        assert (stump.score(column, y) == 1) == (choice == right)


def test_a_tree_is_flat_beyond_its_data():
    sine = treeviz.load("sine")
    end = np.quantile(sine.X.x, 0.6, method="lower")
    seen = end >= sine.X.x
    tree = DecisionTreeRegressor(max_depth=4).fit(sine.X[seen], sine.y[seen])
    (flat,) = set(tree.predict(pd.DataFrame({"x": end + np.array([0.1, 1, 1000])})))
    assert says("extrapolation", [end], [flat]) == "A flat line"


def test_boosting_is_best_after_a_few_trees_and_then_fits_noise():
    (X, y), (unseen, truth) = held_out(treeviz.load("sine"))
    wave = np.sin(X.x)
    # In whole thousandths, so that float32 puts no test row on the other side of a threshold.
    X, unseen = (1000 * X).round(), (1000 * unseen).round()
    model = GradientBoostingRegressor(learning_rate=0.5, max_depth=2).fit(X, y)
    errors = [
        np.mean((truth - said) ** 2) ** 0.5 for said in (y.mean(), *model.staged_predict(unseen))
    ]
    best = np.argmin(errors)
    right = says("boosting", [100], [best, errors[0], errors[best]], [errors[100]])
    assert holds(right, best)
    assert errors[100] > 1.1 * errors[best]
    said = list(model.staged_predict(X))[best - 1]
    assert np.mean((wave - said) ** 2) < np.mean((y - said) ** 2) / 3
    assert "learning rate, 0.5." in STOPS["boosting"]().source.scene.footnotes[-1]


def test_a_change_of_units_changes_no_prediction():
    (X, y), (unseen, _) = held_out(IRIS)
    usual = treeviz.fit(X, y).predict(unseen)
    for name in X:
        X_mm, unseen_mm = (rows.assign(**{name: (rows[name] * 10).round()}) for rows in (X, unseen))
        assert list(treeviz.fit(X_mm, y).predict(unseen_mm)) == list(usual)
    assert says("when", [], []) == "They stay the same"


def test_the_closing_stops_claim_no_figure():
    assert says("history", [], []) == "CART"
    assert says("reading", [], []) == "There is no telling yet"
