import numpy as np
import pandas as pd
import pytest

from treeviz.datasets import default_task, task_of

rng = np.random.default_rng(0)


@pytest.mark.parametrize(
    "y",
    [
        [0, 1, 2],
        [-1, 1],
        [2**53, 2**53 + 1],
        [1.0, 2.0, None],
        [200, 404, 500] * 2,
        [True, False],
        range(12),
        list("abcdefghijklmn"),
        [str(k * k) for k in range(60)],
        pd.Categorical(np.arange(60) / 2),
        list(range(26)) * 2,
        rng.integers(1, 27, size=500),
    ],
)
def test_text_and_numbers_that_are_plainly_labels_are_classes(y):
    assert task_of(y) == default_task(y) == "classes"


@pytest.mark.parametrize(
    "y",
    [
        [1, 1.5],
        range(13),
        [250_000, 310_000, 180_000],
        rng.integers(100, 500, size=5000) * 1000,
        pd.array([*range(0, 100, 3), None], dtype="Int64"),
    ],
)
def test_fractions_and_numbers_that_are_plainly_amounts_are_a_regression(y):
    assert task_of(y) == default_task(y) == "regression"


@pytest.mark.parametrize(
    ("y", "likelier"),
    [
        ([10, 20, 30], "classes"),
        (rng.integers(18, 60, size=500), "regression"),
        (rng.poisson(6, size=5000), "regression"),
        (rng.integers(26, size=35), "regression"),
        (list(range(101)) * 5, "regression"),
    ],
)
def test_in_doubt_python_asks_and_a_file_takes_the_likelier_task(y, likelier):
    with pytest.raises(ValueError, match="criterion"):
        task_of(y)
    assert default_task(y) == likelier
