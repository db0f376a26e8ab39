from fractions import Fraction
from itertools import pairwise, product

import numpy as np
import pytest
from sklearn.tree import DecisionTreeRegressor

from tests.cart.reference import Reference
from tests.cart.tables import column_table, random_table
from treeviz import cart
from treeviz.cart import Limits


def exact_costs(tree, table, limits, cost):
    if cost == "misclassification":
        return [Fraction(int(c.sum() - c.max()), len(table)) for c in tree.counts]
    reference, rows = Reference(table, limits), [[] for _ in range(len(tree))]
    for some, nodes in tree.descend(table.X):
        for row, node in zip(some, nodes, strict=True):
            rows[node].append(row)
    return [reference.cost(some) / len(table) for some in rows]


def subtrees(tree, costs, node=0):
    """(cost, leaves) of every subtree."""
    found = {(costs[node], 1)}
    if tree.step[node]:
        sides = subtrees(tree, costs, tree.left[node]), subtrees(tree, costs, tree.right[node])
        found |= {(a + b, m + n) for (a, m), (b, n) in product(*sides)}
    return found


@pytest.mark.parametrize("seed", range(60))
def test_each_stage_is_the_smallest_of_the_cheapest_subtrees(seed):
    table, limits = random_table(seed, rows=24)
    cost = "misclassification" if seed % 2 and not limits.regression else "impurity"
    tree = cart.fit(table, limits)
    path, costs = cart.prune_path(tree, cost), exact_costs(tree, table, limits, cost)
    np.testing.assert_allclose(path.cost, np.array(costs, dtype=float), rtol=1e-3)
    assert (path.alphas[0], path.leaves[0], path.leaves[-1]) == (0, tree.n_leaves, 1)
    options, totals = subtrees(tree, costs), []
    for stage, leaves in enumerate(path.leaves):
        is_split = path.stage > stage
        assert tree.keep(is_split).n_leaves == leaves
        ends = ~is_split & np.append(True, is_split[tree.parent[1:]])
        totals.append((sum(costs[node] for node in np.flatnonzero(ends)), int(leaves)))
    for stage, ((before, more), (after, fewer)) in enumerate(pairwise(totals), start=1):
        alpha = (after - before) / (more - fewer)
        assert path.alphas[stage] == pytest.approx(float(alpha), rel=1e-8, abs=1e-60)
        assert min(options, key=lambda o: (round(o[0] + alpha * o[1], 60), o[1]))[1] == fewer


@pytest.mark.parametrize("seed", range(30))
def test_a_stage_is_reached_by_its_short_alpha_and_by_its_least(seed):
    tree = cart.fit(*random_table(seed, rows=100))
    path = cart.prune_path(tree)
    for stage, leaves in enumerate(path.leaves):
        short = path.short_alpha(stage)
        assert short == float(f"{short:.5g}")
        assert cart.prune(tree, short).n_leaves == leaves
        assert cart.prune(tree, path.least_alphas()[stage]).n_leaves == leaves


def test_alpha_zero_keeps_a_split_that_gains_nothing():
    table = cart.encode([[0], [0], [1], [1]], [0, 1, 0, 1], regression=False)
    tree = cart.fit(table, Limits())
    path = cart.prune_path(tree)
    assert (path.alphas.tolist(), path.leaves.tolist()) == ([0, 0], [2, 1])
    assert [cart.prune(tree, alpha).n_leaves for alpha in (0, 1e-300)] == [2, 1]


def test_a_short_alpha_carries_over_to_scikit_learn():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(60, 2)), rng.normal(size=60)
    path = cart.prune_path(cart.fit(cart.encode(X, y, True), Limits("squared_error")))
    models = (DecisionTreeRegressor(ccp_alpha=path.short_alpha(s)) for s in range(len(path.alphas)))
    assert [model.fit(X, y).get_n_leaves() for model in models] == path.leaves.tolist()


def test_ccp_alpha_does_not_price_misclassification():
    path = cart.prune_path(cart.fit(column_table([0, 1]), Limits()), "misclassification")
    assert path.short_alpha(1) is None


def test_an_impossible_cost_or_alpha_is_refused():
    tree = cart.fit(column_table([0, 1], regression=True), Limits("squared_error"))
    for cost, cause in (("misclassification", "needs classes"), ("size", "cost must be")):
        with pytest.raises(ValueError, match=cause):
            cart.prune_path(tree, cost)
    for alpha in (-1, np.nan, "0.1"):
        with pytest.raises(ValueError, match="ccp_alpha"):
            cart.prune(tree, alpha)
