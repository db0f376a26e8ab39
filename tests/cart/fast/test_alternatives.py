import numpy as np
import pytest

from tests.cart.reference import Reference
from tests.cart.tables import column_table, random_table
from treeviz import cart
from treeviz.cart import Limits, Split
from treeviz.cart.fast import nodes


def distinct_options(table, limits, rows):
    options = {}
    for option in Reference(table, limits).options(list(rows)):
        sides = frozenset({tuple(option.left), tuple(option.right)})
        options.setdefault((option.split.feature, sides), option)
    return list(options.values())


def rows_in(tree, table, node):
    return np.concatenate([rows[at == node] for rows, at in tree.descend(table.X)])


@pytest.mark.parametrize("seed", range(60))
def test_candidates_are_the_references(seed):
    table, limits = random_table(seed)
    rows = np.arange(len(table))[seed % 2 :]
    expected = distinct_options(table, limits, rows)
    found = cart.candidates(table, rows, limits)
    assert len(found) == len(table.features)
    splits = [each.split(i) for each in found for i in range(len(each))]
    assert splits == [option.split for option in expected]
    top = max((option.worth for option in expected), default=0)
    assert [best for each in found for best in each.best] == [o.worth == top for o in expected]
    np.testing.assert_allclose(
        np.concatenate([each.gain for each in found]),
        [float(option.worth / len(rows)) for option in expected],
        atol=1e-9 * float(top) + 1e-15,
    )
    np.testing.assert_allclose(
        np.concatenate([each.threshold for each in found]),
        np.array([split.threshold for split in splits], dtype=float),
    )


@pytest.mark.parametrize("seed", range(60))
def test_a_rival_is_the_next_candidate_that_tied(seed, monkeypatch):
    if seed % 2:
        monkeypatch.setattr(nodes, "BATCH", 400)
    table, limits = random_table(seed)
    tree = cart.fit(table, limits)
    expected = {}
    for node in tree.split_nodes.tolist():
        options = distinct_options(table, limits, rows_in(tree, table, node))
        top = max(option.worth for option in options)
        if losers := [option.split for option in options if option.worth == top][1:]:
            expected[node] = losers[0]
    assert cart.rivals(table, tree, limits) == expected


def test_taking_the_other_side_of_a_tie_makes_the_winner_the_rival():
    table, limits = column_table([0, 1, 1, 0]), Limits(max_leaf_nodes=2)
    winner, loser = Split(0, 0.5, None, False), Split(0, 2.5, None, True)
    assert cart.rivals(table, cart.fit(table, limits), limits) == {0: loser}
    assert cart.rivals(table, cart.fit(table, limits, [(0, loser)]), limits) == {0: winner}
    worse = cart.fit(table, limits, [(0, Split(0, 1.5, None, True))])
    assert cart.rivals(table, worse, limits) == {}
