import numpy as np
import pytest

from treeviz.datasets.reader.sums import Match, match

HOURS = np.array([2, 3, 5, 8, 1, 6, 7, 5, np.nan])


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        (37, Match(statistic=True, total=True, beyond_chance=True)),
        (4.625, Match(statistic=True, mean=True, beyond_chance=True)),
        (4.6, Match(statistic=True, mean=True, beyond_chance=True)),
        (5, Match(statistic=True)),  # the mean with no decimals, but a value of the column too
        (8, Match(statistic=True)),
        (4.7, Match()),
        (36, Match()),
    ],
)
def test_a_number_matches_a_statistic_as_far_as_its_decimals_show(value, expected):
    assert match(value, HOURS) == expected


def test_a_total_near_the_other_numbers_may_be_chance():
    assert match(6, np.array([1.0, 1, 4])) == Match(statistic=True, total=True)


def test_two_numbers_are_too_few_to_be_summed_up():
    assert match(30, np.array([10.0, 20])) == Match()
