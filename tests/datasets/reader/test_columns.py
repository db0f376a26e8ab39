import re
from itertools import cycle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from treeviz.datasets import TableError
from treeviz.datasets.reader import read_table

NAN = float("nan")


def read(cells, name="x", separator=",", **options):
    """A table of the cells as a feature, beside a dull feature and a dull target."""
    rows = [
        [name, "other", "y"],
        *([cell, "7", "ab"[at % 3 == 1]] for at, cell in enumerate(cells)),
    ]
    text = "\n".join(separator.join(f'"{cell}"' for cell in row) for row in rows)
    return read_table(text.encode(), **options)


def days(*texts):
    return list(map(pd.Timestamp, texts))


def notices(data):
    return " ".join(data.notices)


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["1,234.5", "1,000", "12,34,567"], [1234.5, 1000, 1234567]),
        (["1.234,5", "1.000", "0,5"], [1234.5, 1000, 0.5]),
        (["1\u202f234,5", "1'000", "2 000 000"], [1234.5, 1000, 2e6]),
        (["1.5", "1.250", "0.5"], [1.5, 1.25, 0.5]),
        (["0,125", "1,250", "1,5E-3"], [0.125, 1.25, 0.0015]),
        (["−3", "(12.5)", "4.50-", "+2", "１２．５"], [-3, -12.5, -4.5, 2, 12.5]),
        (["$1,200.50", "-$3", "($4)"], [1200.5, -3, -4]),
        (["$5", "7", "$ 8"], [5, 7, 8]),
        (["12 kg", "1,5 kg", "0"], [12, 1.5, 0]),
        (["152cm", "160 cm"], [152, 160]),
        (["1 year", "2 years"], [1, 2]),
        (["50 m²", "7.5 m²"], [50, 7.5]),
        (["-3°C", "21 °C"], [-3, 21]),
        (["8:30", "17:15:00", "12:45 AM"], [8.5, 17.25, 0.75]),
        (["08.30.00", "09.00.00"], [8.5, 9]),
        (["1.500", "2.125"], [1.5, 2.125]),
        (["5%", "12.5 %"], [5, 12.5]),
        (["5", "NA", "?", "#DIV/0!", "None", "-", ""], [5, *[NAN] * 6]),
        (["0.1", "0.30000000000000004", "1e-300"], [0.1, 0.1 + 0.2, 1e-300]),
    ],
)
@pytest.mark.parametrize("separator", ",;")
def test_numbers_are_read_as_people_write_them(cells, numbers, separator):
    data = read(cells, separator=separator)
    np.testing.assert_array_equal(data.X.x, numbers)
    assert "missing" not in notices(data)


@pytest.mark.parametrize(
    ("separator", "number", "other"), [(",", 3750, "3.75"), (";", 3.75, "3750")]
)
def test_a_number_that_reads_two_ways_is_pointed_out_until_the_mark_is_set(
    separator, number, other
):
    data = read(["3,750", "950"], separator=separator)
    assert data.X.x[0] == number
    assert f"“3,750” was read as {number}. If it means {other}," in notices(data)
    chosen = read(["3,750", "950"], separator=separator, decimal=".,"[separator == ","])
    assert chosen.X.x[0] == float(other)
    assert "3,750" not in notices(chosen)


def test_other_columns_settle_the_decimal_mark():
    assert read_table(b"a;b;y\n1.250;0.5;p\n").X.a[0] == 1.25
    assert read_table(b"a;b;y\n1.250;0,5;p\n").X.a[0] == 1250


@pytest.mark.parametrize("slip", ["about 3", "inf", "absent"])
def test_a_slip_among_numbers_is_missing_and_named(slip):
    data = read(["1.5", "2", slip, "4", "5.5"])
    np.testing.assert_array_equal(data.X.x, [1.5, 2, NAN, 4, 5.5])
    assert f"“{slip}” in row 4" in notices(data)


def test_one_word_among_few_whole_numbers_is_missing_too():
    np.testing.assert_array_equal(read([1, 2, 10, "ill", 1, 2]).X.x, [1, 2, 10, NAN, 1, 2])


@pytest.mark.parametrize(
    "odd", ["3 k", "40%", "2-", "2+", "<5", "10³", "½", "1,5", "1-2", "1e999", "9" * 17]
)
def test_a_number_written_another_way_makes_the_column_text_and_is_named(odd):
    cells = ["0.5", "7.5", "900"] * 4
    cells.insert(6, odd)
    data = read(cells)
    assert data.X.x.tolist() == cells
    assert f"“{odd}” in row 8 is not a number" in notices(data)


def test_the_cell_in_the_way_is_named_even_if_the_column_is_left_out_or_refused():
    cells = [*range(60), "60+"]
    assert "“60+” in row 62" in notices(read(cells))
    with pytest.raises(TableError, match=r"50 classes.*“60\+” in row 62"):
        read(cells, target="x")


def test_numbers_that_could_be_ticked_boxes_are_given_both_readings():
    assert "“2,4” was read as 2.4. If it means 2 and 4," in notices(read(["2,4", "1", "1,3"]))
    assert "If it means" not in notices(read(["2,4", "1", "0,3"]))


STYLES = {
    "{:.{}f}": {},
    "{:.{}e}": {".": ","},
    "{:,.{}f}": {"-": "−"},
    "{:,.{}f} €": {".": ",", ",": "."},
    "{:,.{}f} kg": {".": ",", ",": "\u202f"},
    "${:,.{}f}": {",": "'"},
    "{:+.{}f}%": {},
}


@seed(0)
@settings(max_examples=150, deadline=None, database=None)
@given(
    st.lists(st.integers(-(10**10), 10**10).map(lambda n: n / 1000), min_size=1, max_size=6),
    st.lists(st.sampled_from(list(STYLES)), min_size=1, max_size=2),
    st.integers(0, 4),
    st.sampled_from(",;\t"),
)
def test_a_cell_read_as_a_number_is_the_number_that_was_written(numbers, styles, places, separator):
    cells, meant = [], []
    for number, style in zip(numbers, cycle(styles)):
        cells.append(style.format(number, places).translate(str.maketrans(STYLES[style])))
        meant.append(float(f"{number:.{places}{'e' if 'e}' in style else 'f'}}"))
    data = read(cells, separator=separator, use={"x": True}, header=1, last_row=len(cells) + 1)
    one_way = len(set(styles)) == 1
    if data.X.x.dtype.kind != "f":
        assert not one_way
        assert data.X.x.tolist() == [" ".join(cell.split()) for cell in cells]
    elif data.X.x.tolist() != meant:
        # Only a cell such as 3,750 can be taken another way, and never in silence.
        assert any(re.search(r"^\D*\d{1,3}[.,]\d{3}\D*$", cell) for cell in cells)
        assert "set the decimal mark" in notices(data) or not one_way


@pytest.mark.parametrize(
    "cells",
    [
        ["0", "1", "2", "4", "5+"] * 3,
        ["None", "mild", "none of these"] * 2,
        ["+", "-"] * 2,
        ["EU", "NA", "AS"] * 2,
        ["EMEA", "NA", "LATAM"] * 2,
        ["AA", "Aa", "aa"] * 2,
        ["$5", "€5"] * 2,
        ["5 kg", "5 g"] * 2,
        ["9007199254740992", "9007199254740993"] * 2,
        ["<b>x</b>", "$a$", "%{y}", "<=50K", "=1+1"] * 2,
    ],
)
def test_categories_stay_as_typed(cells):
    assert read(cells).X.x.tolist() == cells


def test_a_mark_for_missing_that_could_be_a_category_is_pointed_out():
    cells = ["Asia", "NA", "Europe"] * 2
    assert "“NA” counts as missing" in notices(read(cells))
    assert read(cells, types={"x": "exact text"}).X.x.tolist() == cells


def test_letter_case_makes_no_new_category():
    cells = ["Yes", "yes", "NO", "No", "?"]
    data = read(cells)
    assert data.X.x.fillna("").tolist() == ["Yes", "Yes", "No", "No", ""]
    assert "“Yes”, “yes” are one category" in notices(data)
    assert read(["TRUE", "False", "true"]).X.x.tolist() == ["true", "false", "true"]
    assert read(cells * 2, types={"X": "exact text"}).X.x.tolist() == cells * 2


def test_spellings_that_are_kept_apart_are_pointed_out():
    for cells in ["Y", "y"], ["high", "high."]:
        assert f"“{cells[0]}”, “{cells[1]}” are different categories" in notices(read(cells * 2))


def test_a_type_can_be_set():
    assert read(["01", "1", "01"], types={"x": "text"}).X.x.tolist() == ["01", "1", "01"]
    np.testing.assert_array_equal(read(["1", "a", "b"], types={"x": "number"}).X.x, [1, NAN, NAN])


@pytest.mark.parametrize(
    "cells",
    [
        ["2023-01-01", "2024-07-20"],
        ["2023/01/01", "2024/07/20"],
        ["01.01.2023", "20.07.2024"],
        ["1/1/2023", "7/20/2024"],
        ["1/1/23", "20/7/24"],
        ["01-Jan-23", "20-Jul-24"],
        ["1/1/23 12:00 AM", "7/20/24 12:00 AM"],
        ["1 Jan 2023", "20 Jul 2024"],
        ["Jan 1, 2023", "July 20, 2024"],
        ["Sunday, January 1st, 2023", "20 July 2024"],
        ["1. Jan. 2023", "2024-07-20T02:00+02:00"],
    ],
)
def test_dates_are_left_out_or_else_used_as_dates(cells):
    assert "Left out (dates): “x”" in notices(read(cells * 2))
    assert read(cells, use={"x": True}).X.x.tolist() == days("2023-01-01", "2024-07-20")


def test_one_date_settles_the_order_for_its_column():
    for cells in ["1/2/99", "20/2/99"], ["2/1/99", "2/20/99"]:
        data = read(cells, use={"x": True})
        assert data.X.x.tolist() == days("1999-02-01", "1999-02-20")
        assert "day first" not in notices(data)


def test_a_short_month_does_not_hide_the_long_ones():
    cells = ["2 May 2021", "3 September 2021"]
    assert read(cells, use={"x": True}).X.x.tolist() == days("2021-05-02", "2021-09-03")


@pytest.mark.parametrize(
    ("kind", "day"), [("day-first date", "2024-02-01"), ("month-first date", "2024-01-02")]
)
def test_dates_that_read_two_ways_are_pointed_out_until_the_type_is_set(kind, day):
    cells = ["01/02/2024", "03/04/2024"]
    assert "“01/02/2024” was read with the day first" in notices(read(cells, use={"x": True}))
    data = read(cells, use={"x": True}, types={"x": kind})
    assert [data.X.x[0]] == days(day)
    assert "day first" not in notices(data)


def test_a_two_digit_year_that_lands_in_the_future_is_named():
    told = notices(read(["20/2/85", "21/3/59"], use={"x": True}))
    assert "“21/3/59” was read as 2059, in the future" in told
    assert "future" not in notices(read(["20/2/85", "21/3/2059"], use={"x": True}))


@pytest.mark.parametrize(
    ("name", "cells", "reason"),
    [
        ("PassengerId", [5, 9, 2], "identifiers"),
        ("subject_id", [*range(100, 120)] * 2, "identifiers"),
        ("lot", ["00417", "00093", "00950"], "identifiers"),
        ("parcel", range(526301100, 526309100, 700), "identifiers"),
        ("Order no.", [507, 93, 211], "identifiers"),
        ("Unnamed: 0", [0, 1, 2], "row numbers"),
        ("Patient", range(1, 11), "row numbers"),
        ("remark", [f"note {n % 25}" for n in range(40)], "identifiers or free text"),
        ("visit_date", [45306, 45325], "dates"),
        ("x", ["", "NA"], "empty"),
    ],
)
def test_poor_features_are_left_out_with_the_reason(name, cells, reason):
    data = read(cells, name)
    assert list(data.X) == ["other"]
    assert f"Left out ({reason}): “{name}”." in data.notices
    assert name in read(cells, name, use={name: True}).X


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("price", range(150000, 290000, 9001)),
        ("day", range(1, 31)),
        ("paid", [5, 9, 2]),
        ("store_id", [1, 2] * 9),
        ("index", [0.5, 1.5]),
    ],
)
def test_measurements_that_resemble_identifiers_are_kept(name, cells):
    assert name in read(cells, name).X


def test_the_only_feature_is_never_left_out():
    assert list(read_table(b"id,y\n1,a\n2,b\n3,a\n").X) == ["id"]
