import numpy as np

from treeviz.analysis import mean_and_error
from treeviz.analysis.choice import Reshuffles, Validation


def test_the_standard_error_is_that_of_a_sample_mean():
    mean, error = mean_and_error(np.array([[1.0], [2], [3], [6]]))
    np.testing.assert_allclose([mean[0], error[0]], [3, (14 / 3 / 4) ** 0.5])


def test_the_smallest_of_the_best_trees_is_chosen_and_then_the_smallest_within_its_error():
    mean = np.array([0.7, 0.1 + 0.2 + 0.5, 0.8, 0.7, 0.75, 0.6])
    checked = Validation(mean, np.array([0.3, 0.3, 0.05, 0.3, 0.01, 0.3]), folds=5)
    assert (checked.best, checked.modest) == (2, 4)


def test_a_shuffle_is_won_by_the_shallowest_of_its_best_depths():
    test = np.array([[0.5, 0.9, 0.9, 0.9], [0.5, 0.6, 0.7, 0.7], [0.5, 0.9, 0.8, 0.8]])
    assert Reshuffles(test, test).wins.tolist() == [0, 2, 1]
