from math import log2

import numpy as np
import pytest

from treeviz import cart


@pytest.mark.parametrize(
    ("formula", "counts", "expected"),
    [
        (cart.gini, [3], 0),
        (cart.gini, [1, 1], 0.5),
        (cart.gini, [1, 1, 1], 2 / 3),
        (cart.gini, [7, 3], 0.42),
        (cart.entropy, [1, 1], 1),
        (cart.entropy, [1, 1, 1], log2(3)),
        (cart.misclassification, [7, 3], 0.3),
    ],
)
def test_impurities_are_the_textbooks(formula, counts, expected):
    assert formula(counts) == pytest.approx(expected)


@pytest.mark.parametrize("criterion", ["gini", "entropy", "misclassification"])
def test_pure_and_empty_nodes_score_a_plain_zero(criterion):
    values = cart.impurity(criterion, [[4, 0], [0, 0], [2, 2]])
    assert (values > 0).tolist() == [False, False, True]
    assert not np.signbit(values).any()


def test_class_counts_have_no_squared_error():
    with pytest.raises(ValueError, match="squared_error"):
        cart.impurity("squared_error", [1, 1])
