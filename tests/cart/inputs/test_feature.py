import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from treeviz import cart
from treeviz.cart import Feature

NUMBER, DATE = Feature("x"), Feature("x", time_unit="D")
TEXT, SIZE = Feature("x", ("blue", "red")), Feature("x", order=("low", "mid", "high"))


@pytest.mark.parametrize(
    ("feature", "value", "text"),
    [
        (NUMBER, 0.1 + 0.2, "0.30000000000000004"),
        (NUMBER, -1e300, "-1e+300"),
        (DATE, 19814, "2024-04-01"),
        (DATE, 19814.5, "2024-04-01 12:00"),
        (Feature("x", time_unit="m", utc=True), 19814, "2024-04-01 00:00 UTC"),
        (TEXT, 1, "red"),
        (SIZE, 2, "high"),
        *((feature, np.nan, "missing") for feature in (NUMBER, DATE, TEXT, SIZE)),
    ],
)
def test_a_value_is_shown_exactly_and_reads_back(feature, value, text):
    assert feature.show(np.float64(value)) == text
    np.testing.assert_equal(feature.parse(text), value)


@given(st.datetimes().map(lambda time: time.replace(microsecond=0)))
def test_any_second_is_shown_as_itself(time):
    table = cart.encode([[np.datetime64(time)]], [0], regression=False)
    (feature,), value = table.features, table.X[0, 0]
    assert np.datetime64(feature.show(value)) == np.datetime64(time)
    assert feature.parse(feature.show(value)) == value


@pytest.mark.parametrize(
    ("text", "value"),
    [(" ", np.nan), ("3,5", 3.5), ("0,125", 0.125), ("1234,567", 1234.567), (" −2 ", -2)],
)
def test_a_number_is_typed_with_either_mark(text, value):
    np.testing.assert_equal(NUMBER.parse(text), value)


@pytest.mark.parametrize(
    ("feature", "text", "said"),
    [
        (NUMBER, "1,234", "could be 1234 or 1.234"),
        *((NUMBER, text, "is not a number") for text in ("abc", "1,2,3", "inf", "1e999", "1_0")),
        (DATE, "1/4/2024", "is not a date"),
        (DATE, "2024-02-30", "is not a date"),
        (SIZE, "huge", 'no category "huge"'),
    ],
)
def test_what_cannot_be_read_is_told_why(feature, text, said):
    with pytest.raises(ValueError, match=said):
        feature.parse(text)
