"""Holding a lesson's words against its tree, with sums done the slow way and no `analysis`."""

import re
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import combinations
from math import log2

import numpy as np
import pytest

from tests.scenes import caption, lines, nodes, sheet
from tests.sums import check_sum, with_exponents
from treeviz.cart import Limits, fit
from treeviz.lessons import forest
from treeviz.lessons.common.axes import chosen_features
from treeviz.lessons.common.growing import limits_for
from treeviz.lessons.common.holdout import held_out
from treeviz.lessons.overfit.options import PLANE

NUMBER = r"-?\d+(?:\.\d+)?(?:e[-+]?\d+)?"
LIMITS = {
    "max_depth": "depth is limited",
    "min_samples_split": "min_samples_split is",
    "min_samples_leaf": "min_samples_leaf is",
    "max_leaf_nodes": "max_leaf_nodes is|lessons stop after",
}


def found(pattern, words):
    """The numbers that stand where the pattern has a #, or None."""
    words = re.sub(r"(?<=\d),(?=\d)", "", with_exponents(words))
    match = re.search(pattern.replace("#", f"({NUMBER})"), words)
    return match and [float(part) for part in match.groups()]


def check_sums(words):
    """Every printed sum comes out from its printed terms. Gives how many there were."""
    sums = re.findall(rf"[Gg]ain = ([^=]+) = ({NUMBER})\.", with_exponents(words))
    assert all(check_sum(f"{expression} = {result}") for expression, result in sums), words
    return len(sums)


def check_working(scene):
    """Every sheet's lines come out, and every figure in a caption is the result of its sheet."""
    working = scene.working
    for formula in {line[2] for id in working.sheets for line in sheet(scene, id)[1:]}:
        assert re.fullmatch(NUMBER, formula) or check_sum(formula), formula
    for (_, words), figures in zip(scene.captions, working.figures, strict=True):
        assert re.search(".*".join(map(re.escape, figures)), words, re.DOTALL)
        for figure, id in figures.items():
            said = found("#$", figure)
            results = [float(line[2].split(" = ")[-1]) for line in sheet(scene, id)[1:]]
            assert not said or any(said[0] == pytest.approx(r, 0.05, 0.001) for r in results)


def impurity(y, criterion):
    if criterion == "squared_error":
        return np.var(y - y[0])
    shares = [count / len(y) for count in Counter(y.tolist()).values()]
    return sum(p * (1 - p) if criterion == "gini" else -p * log2(p) for p in shares)


def about(value):
    """As near as three decimals, or two digits of a small number, can be."""
    return pytest.approx(value, rel=0.05 if value < 0.001 else 0.001, abs=min(value, 0.00051))


def right(tree, table):
    return tree.values_of(table.X) == table.y


def some(notches):
    return sorted({*range(min(notches, 4)), notches // 2, notches - 1})


def check_grow(scene, data, settings):
    table = chosen_features(data, settings)
    limits = limits_for(table, settings, 256)
    for step in some(len(scene.captions))[1:]:
        before, after = (fit(table, replace(limits, max_leaf_nodes=n)) for n in (step, step + 1))
        words, node = caption(scene, step), after.split_nodes[-1]
        rows = before.leaves_of(table.X) == node
        y, left = table.y[rows], after.leaves_of(table.X)[rows] == after.left[node]
        mixed = [len(part) * impurity(part, limits.criterion) for part in (y, y[left], y[~left])]
        gain, counted = found("[Gg]ain # on # rows", words)
        assert counted == rows.sum()
        if gain:
            assert gain == about((mixed[0] - mixed[1] - mixed[2]) / len(y))
        if table.classes is not None:
            was, now = right(before, table), right(after, table)
            fixed, broke = (now & ~was).sum(), (was & ~now).sum()
            assert found(r"\(# of #\)", words) == [now.sum(), len(table)]
            assert ("fixed no row" in words) == (gain > 0 and fixed == broke == 0)
            assert found("fixed # rows? and broke #", words) in (None, [fixed, broke])
        if purer := found("# → #", words):
            assert purer[0] > purer[1]
        if tie := re.search(r"tied with (.*); (.*) wins", words):
            check_tie(scene, after, after.split(node), *tie.groups())
    check_stop(caption(scene, -1), table, limits)


def check_tie(scene, tree, split, rival, rule):
    names = [feature.label for feature in tree.features]
    other = max((name for name in names if rival.startswith(f"{name} ")), key=len)
    if rule == "the vertical feature":
        vertical = scene.panels["plane"].layout["yaxis"]["title"]["text"]
        assert vertical == names[split.feature] != other
    elif rule == "the earlier column":
        assert "plane" not in scene.panels
        assert split.feature < names.index(other)
    else:
        assert other == names[split.feature]
        if rule == "the lower threshold":
            theirs = rival.removeprefix(f"{other} ≤ ").removesuffix(" or missing")
            assert split.threshold < tree.features[split.feature].parse(theirs)


def check_stop(words, table, limits):
    """Lifting the limits that are blamed lets it grow on. If none is, lifting all does not."""
    blamed = [name for name, said in LIMITS.items() if re.search(said, words)]
    lifted = replace(limits, **{name: getattr(Limits(), name) for name in blamed or LIMITS})
    tree = fit(table, limits)
    so_far = [(node, tree.split(node)) for node in tree.split_nodes.tolist()]
    assert (fit(table, lifted, so_far).n_leaves > tree.n_leaves) == bool(blamed), words
    assert ("every leaf is pure" in words) == right(tree, table).all(), words


def check_split(scene, data, settings):
    for notch in range(len(scene.captions)):
        words = caption(scene, notch)
        assert check_sums(words) == (0 if scene.slider.values == ["none"] else 1)
        if best := found("best candidate, .*, gains #", words):
            assert (
                best[0] > (found("against #", words) or found(r"[Gg]ain = [^=]* = #\.", words))[0]
            )
    if "contest" in scene.panels:
        (words,) = lines(scene.panels["contest"])
        score = "#" if data.table.classes is None else r"[\d.]+% \(# of"
        mine = found(rf"# splits?: {score}", words)
        greedy = found(rf"greedy tree with #: {score}", words)
        ahead = (mine[1], -mine[0]), (greedy[1], -greedy[0])
        assert mine[0] == len(nodes(scene.panels["tree"], 0)) // 2
        assert ("You win" in words) == (ahead[0] > ahead[1]), words
        assert ("A draw" in words) == (ahead[0] == ahead[1]), words
        least = limits_for(data.table, settings).min_samples_leaf
        assert all(found("\n# row", tip)[0] >= least for tip in scene.tips.values())


def check_overfit(scene, data, settings, notches=some):
    table = chosen_features(data, settings) if settings[PLANE] else data.table
    train, test = held_out(table, settings)
    limits = limits_for(train, settings)
    assert len(scene.panels) <= 3
    if "wins" in scene.panels:
        return check_reshuffles(scene, train, test, limits)
    values = [int(value.replace(",", "")) for value in scene.slider.values]
    sizes = [found("# lea(?:f|ves)", head)[0] for head, _ in scene.captions]
    assert sizes == sorted(set(sizes))
    assert (sizes[0], sizes[-1]) == (1, fit(train, limits).n_leaves)
    for notch in notches(len(values)):
        words = caption(scene, notch)
        before, tree = (
            fit(train, replace(limits, **{scene.slider.label: values[k]}))
            for k in (max(notch - 1, 0), notch)
        )
        seen, unseen, gap = re.search(
            rf"Training \S+ ({NUMBER}).*, test ({NUMBER}).*gap of ({NUMBER})", words
        ).groups()
        assert Fraction(seen) - Fraction(unseen) == Fraction(gap), words
        assert found("#[,:] # lea", words) == [values[notch], tree.n_leaves]
        assert found("step from #", words) in (None, [values[notch - 1]])
        if train.classes is not None:
            now, was = ([right(t, rows) for rows in (train, test)] for t in (tree, before))
            assert found(r"\(# of.*\(# of", words) == [each.sum() for each in now]
            changes = [[(a & ~b).sum(), (b & ~a).sum()] for a, b in zip(now, was, strict=True)]
            said = found("fixed # .* broke #; it fixed # .* broke #", words)
            assert said in (None, [*changes[0], *changes[1]])
            assert ("fixed no row" in words) == (notch > 0 and not np.any(changes))
        thin = sum(rows <= 2 for rows in Counter(tree.leaves_of(train.X).tolist()).values())
        assert (found("# with only one or two rows", words) or [0]) == [thin]
        if "tree" in scene.panels and not scene.panels["tree"].cut:
            cards = nodes(scene.panels["tree"], notch).values()
            assert len(cards) == len(tree)
            assert sum(card["line"] == "flag" for card in cards) == thin


def check_reshuffles(scene, train, test, limits):
    wins = [found("won # of #", head) for head, _ in scene.captions]
    assert sum(won for won, _ in wins) == wins[0][1]
    for depth in some(len(scene.captions)):
        tree, words = fit(train, replace(limits, max_depth=depth)), caption(scene, depth)
        assert found("stopped, at #", words) == ([tree.depth] if tree.depth < depth else None)
        if said := found("accuracy is #%", words):
            assert said[0] == pytest.approx(100 * right(tree, test).mean(), abs=0.1)


def check_prune(scene, data, settings):
    assert len(set(scene.slider.values)) == len(scene.slider.values)
    for notch in some(len(scene.captions)):
        words, cards = caption(scene, notch), nodes(scene.panels["tree"], notch).values()
        if not any(card["line"] == "muted" for card in cards):
            assert found(": # lea", words) == [(len(cards) + 1) / 2]
            assert any(card["line"] == "newest" for card in cards) == ("Next to go" in words)


def check_read(scene, data, settings):
    if scene.aside in ("importance", "faceoff"):
        shares = [found("earns? #%", words) or [0] for _, words in scene.captions]
        assert shares == sorted(shares, reverse=True)
        return
    cards = nodes(scene.panels["tree"], 0)
    if scene.aside in cards:
        rows, *sides = found("# training rows, it sends # to yes and #", caption(scene)) or [0]
        assert rows == sum(sides)
        return
    assert set(scene.focus) <= set(cards)
    assert scene.captions[-1][0] == f"Prediction: {cards[scene.focus[-1]]['wordings'][0][0]}."
    for (_, words), below in zip(scene.captions, scene.focus[1:], strict=False):
        left = cards[below]["x"] < cards[scene.chains[below]]["x"]
        assert words.endswith(": go left." if left else ": go right.")


def check_one_row(scene, data, settings):
    changing = (found("in turn, #", caption(scene, 0)) or [0])[0]
    moved = [found("(?:^|by )#(?:% of the test| on average)", w)[0] for _, w in scene.captions[1:]]
    assert len(moved) == min(changing, 15)
    assert moved == sorted(moved, reverse=True)
    assert all(moved)


def check_units(scene, data, settings):
    for _, words in scene.captions[1:]:
        same, rows = found("# of # training rows", words)
        assert same == rows == len(data.table)


def check_forest(scene, data, settings):
    grown = forest.grow(data, settings)
    train, test, trees = grown.train, grown.test, grown.forest.trees

    def scored(said):
        if test.classes is not None:
            return pytest.approx(100 * np.mean(said == test.y), abs=0.1)
        spread, lost = np.var(test.y - test.y[0]), np.mean((said - test.y) ** 2)
        return pytest.approx(1 - lost / spread if spread else float(lost == 0), 0.01, 0.00051)

    def apart(trees):
        pairs = combinations([tree.values_of(test.X) for tree in trees], 2)
        if test.classes is None:
            return pytest.approx(np.mean([abs(a - b) for a, b in pairs]), rel=0.01)
        return pytest.approx(100 * np.mean([a != b for a, b in pairs]), abs=0.1)

    one = fit(train, replace(grown.forest.limits, max_features=None)).values_of(test.X)
    for notch in some(len(scene.captions)):
        words = caption(scene, notch)
        rows = np.array([tree.values_of(test.X) for tree in trees[: notch + 1]]).T.tolist()
        if test.classes is None:
            vote = np.array([sum(row) / len(row) for row in rows])
        else:
            vote = np.array([max(sorted(row), key=row.count) for row in rows])
        said = found(r"# trees?\. Test \S+ #%?, against #", words)
        assert said == [notch + 1, scored(vote), scored(one)], words
        if both := found("Two trees [a-z ]* #.* random forest, and .. #", words):
            kinds = "random forest", "bagging"
            assert both == [apart(grown.forests[kind].trees[: notch + 1]) for kind in kinds]


CHECKS = {
    "Forest": check_forest,
    "Grow": check_grow,
    "Split": check_split,
    "Overfit": check_overfit,
    "Prune": check_prune,
    "Read": check_read,
    "One row": check_one_row,
    "Units": check_units,
}


def check_claims(scene, data, settings):
    if check := CHECKS.get(scene.title):
        check(scene, data, settings)
    if scene.working:
        check_working(scene)
