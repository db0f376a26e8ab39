import time

import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier

from treeviz import cart
from treeviz.models.fitting import QUICK_CELLS, fit_stoppably


def noise(rows):
    rng = np.random.default_rng(0)
    return rng.random((rows, 30), dtype=np.float32), rng.integers(2, size=rows)


@pytest.mark.slow
def test_a_fit_in_another_process_gives_the_same_tree():
    X, y = noise(QUICK_CELLS // 25)
    here, there = (DecisionTreeClassifier(max_depth=3, random_state=0) for _ in range(2))
    assert (fit_stoppably(there, X, y).tree_.threshold == here.fit(X, y).tree_.threshold).all()


@pytest.mark.slow
def test_a_long_fit_ends_as_soon_as_it_is_given_up():
    X, y = noise(200_000)
    given_up = time.monotonic() + 2

    def watcher():
        if time.monotonic() > given_up:
            raise InterruptedError

    with cart.watching(watcher), pytest.raises(InterruptedError):
        fit_stoppably(DecisionTreeClassifier(), X, y)
    assert time.monotonic() < given_up + 2
