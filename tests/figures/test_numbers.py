import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.sums import calculate, rounds_to
from treeviz.figures.metric import Metric
from treeviz.figures.numbers import amount, apart, average, number, percent, worked
from treeviz.figures.ticks import date_ticks


def test_a_share_reads_as_all_or_nothing_only_if_it_is():
    assert [percent(share) for share in (0, 1e-6, 0.99999, 1)] == ["0%", "0.1%", "99.9%", "100%"]


def test_numbers_keep_their_whole_part_and_small_ones_their_digits():
    values = 123456.7, -0.00014, 2.9e-7, 2.0, -0.0
    assert [number(value) for value in values] == ["123457", "-0.00014", "0.00000029", "2", "0"]


def test_a_half_is_rounded_up_as_by_hand():
    assert [amount(0.0625), number(0.3125)] == ["0.063", "0.313"]


def test_sums_keep_the_three_decimals_that_students_are_asked_for_up_to_a_thousand():
    values = 4 / 3, 29.6333, 999.1234, 1234.567
    assert [amount(value) for value in values] == ["1.333", "29.633", "999.123", "1235"]
    assert [average(-value) for value in values] == ["-1.333", "-29.633", "-999.123", "-1235"]
    assert (amount(12.5), average(12.5)) == ("12.500", "12.5")


def test_only_numbers_that_would_look_alike_get_more_digits():
    assert apart([100.012, 100.014, 7.123, 1e6]) == ["100.012", "100.014", "7.12", "1000000"]
    assert apart([0.1 + 0.2, 0.3]) == ["0.3", "0.3"]


@given(st.lists(st.integers(-(10**9), 10**9), min_size=2, max_size=8, unique=True))
def test_numbers_written_apart_keep_their_order(values):
    written = [float(text) for text in apart(value / 1000 for value in sorted(values))]
    assert written == sorted(set(written))


@given(st.lists(st.integers(0, 60), min_size=4, max_size=4).filter(lambda n: n[0] and n[3]))
def test_the_gain_of_any_split_comes_out_from_its_written_terms(counts):
    a, b, c, d = counts
    gini = [2 * p * q / (p + q) ** 2 for p, q in ((a + c, b + d), (a, b), (c, d))]
    left, rows = a + b, sum(counts)
    exact = f"2 * ({a} * {d} − {b} * {c}) ** 2 / ({left} * {rows - left} * {rows} ** 2)"
    (node, yes, no), result, _ = worked(
        lambda node, yes, no: node - (left * yes + (rows - left) * no) / rows,
        gini,
        float(calculate(exact)),
    )
    assert rounds_to(calculate(exact), result)
    assert rounds_to(calculate(f"{node} − ({left} × {yes} + {c + d} × {no}) / {rows}"), result)


@pytest.mark.parametrize(
    ("regression", "scores"),
    [(False, (0.8235, 0.7365)), (False, (0.99999, 0.5)), (True, (0.9996, -2.3456))],
)
def test_a_gap_is_the_difference_of_the_scores_as_written(regression, scores):
    metric = Metric(regression)
    first, second = (metric.show(score).removesuffix("%") for score in scores)
    assert rounds_to(calculate(f"{first} − {second}"), metric.gap(*scores))


def test_dates_are_ticked_at_round_years_months_days_or_times():
    new_year = 19723  # 2024
    assert list(date_ticks(0, new_year, 1).values()) == ["1980", "2000", "2020"]
    assert date_ticks(new_year - 5, new_year + 100, 1)[new_year + 31] == "2024-02"
    assert list(date_ticks(new_year - 0.1, new_year + 1.1, 1)) == [new_year, new_year + 1]
    assert date_ticks(new_year, new_year + 1, 1440)[new_year + 0.5] == "2024-01-01\n12:00"
