from unittest.mock import Mock

import pytest

import treeviz
from treeviz.cart import watching


def test_a_watcher_can_end_a_fit_and_is_forgotten_afterwards():
    iris, watcher = treeviz.load("iris"), Mock(side_effect=[None, None, TimeoutError])
    with pytest.raises(TimeoutError), watching(watcher):
        treeviz.fit(iris.X, iris.y)
    assert treeviz.fit(iris.X, iris.y).depth == 5
    assert watcher.call_count == 3
