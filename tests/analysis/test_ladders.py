from treeviz import cart, load
from treeviz.analysis import ladders


def test_round_numbers_end_with_the_first_beyond():
    assert ladders.round_numbers(50, ladders.COARSE) == [1, 2, 3, 5, 10, 20, 30, 50, 100]
    assert ladders.round_numbers(12, ladders.FINE) == [*range(1, 11), 12, 14]


def test_few_fits_still_lead_from_one_leaf_to_the_whole_tree():
    table, limits = load("pima").table, cart.Limits()
    whole = cart.fit(table, limits)
    trees = ladders.by_rows_in_a_leaf(whole, table, limits, fits=3)
    assert list(trees) == [500, 50, 5, 1]
    assert (trees[500].n_leaves, trees[1]) == (1, whole)
