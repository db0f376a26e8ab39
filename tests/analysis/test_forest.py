from tests.cart.tables import column_table, shape_of
from treeviz import analysis
from treeviz.cart import Limits


def test_bootstrap_trees_draw_as_many_rows_with_repeats():
    table = column_table(list(range(31)))
    trees = analysis.bootstrap(table, Limits(), 6, seed=0)
    assert all(tree.rows[0] == 31 and tree.counts[0].max() > 1 for tree in trees)
    assert len(set(map(shape_of, trees))) == 6


def test_the_seed_decides_the_trees_and_a_larger_count_only_adds_to_them():
    table = column_table(list(range(31)))
    few, more, other = (
        list(map(shape_of, analysis.bootstrap(table, Limits(), count, seed)))
        for count, seed in ((2, 0), (5, 0), (2, 1))
    )
    assert few == more[:2] != other


def test_each_tree_lacks_just_its_own_row():
    trees = analysis.leave_one_out(column_table([0, 0, 1, 1]), Limits(), rows=[1, 2, 3])
    assert [tree.split(0).threshold for tree in trees] == [1, 2, 1.5]
