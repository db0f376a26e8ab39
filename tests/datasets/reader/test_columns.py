import numpy as np
import pytest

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


def notices(data):
    return " ".join(data.notices)


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["1,234.5", "1,000", "12,34,567"], [1234.5, 1000, 1234567]),
        (["1.234,5", "1.000", "0,5"], [1234.5, 1000, 0.5]),
        (["1\u202f234,5", "1'000", "2 000 000"], [1234.5, 1000, 2e6]),
        (["1.5", "2,5", "1.250", "0.5"], [1.5, 2.5, 1.25, 0.5]),
        (["0,125", "1,250", "1,5E-3"], [0.125, 1.25, 0.0015]),
        (["−3", "(12.5)", "4-", "+2", "１２"], [-3, -12.5, -4, 2, 12]),
        (["$1,200.50", "-$3", "($4)"], [1200.5, -3, -4]),
        (["12 kg", "1,5 kg", "3"], [12, 1.5, 3]),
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


@pytest.mark.parametrize("slip", ["about 3", "inf", "1e999"])
def test_a_slip_among_numbers_is_missing_and_named(slip):
    data = read(["1.5", "2", slip, "4", "5.5"])
    np.testing.assert_array_equal(data.X.x, [1.5, 2, NAN, 4, 5.5])
    assert f"“{slip}” in row 4" in notices(data)


@pytest.mark.parametrize(
    "cells",
    [
        ["0", "1", "2", "4", "5+"] * 3,
        ["None", "mild", "none of these"] * 2,
        ["+", "-"] * 2,
        ["EU", "NA", "AS"] * 2,
        ["AA", "Aa", "aa"] * 2,
        ["$5", "€5"] * 2,
        ["5 kg", "5 g"] * 2,
        ["9007199254740992", "9007199254740993"] * 2,
        ["<b>x</b>", "$a$", "%{y}", "<=50K", "=1+1"] * 2,
    ],
)
def test_categories_stay_as_typed(cells):
    assert read(cells).X.x.tolist() == cells


def test_letter_case_makes_no_new_category():
    cells = ["Yes", "yes", "NO", "No", "?"]
    data = read(cells)
    assert data.X.x.fillna("").tolist() == ["Yes", "Yes", "No", "No", ""]
    assert "are one category" in notices(data)
    assert read(["TRUE", "False", "true"]).X.x.tolist() == ["true", "false", "true"]
    assert read(cells * 2, types={"X": "exact text"}).X.x.tolist() == cells * 2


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
    ],
)
def test_dates_are_left_out_or_else_used_as_years(cells):
    assert "Left out (dates): “x”" in notices(read(cells * 2))
    assert read(cells, use={"x": True}).X.x.tolist() == [2023, 2024.5492]


def test_one_date_settles_the_order_for_its_column():
    days = read(["1/2/99", "20/2/99"], use={"x": True}).X.x
    assert ((days - 1999) * 365).round().tolist() == [31, 50]


def test_dates_that_read_two_ways_are_pointed_out():
    assert "day first" in notices(read(["01/02/2024", "03/04/2024"], use={"x": True}))


@pytest.mark.parametrize(
    ("name", "cells", "reason"),
    [
        ("PassengerId", [5, 9, 2], "identifiers"),
        ("subject_id", [*range(100, 120)] * 2, "identifiers"),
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
    [("day", range(1, 31)), ("paid", [5, 9, 2]), ("store_id", [1, 2] * 9), ("index", [0.5, 1.5])],
)
def test_measurements_that_resemble_identifiers_are_kept(name, cells):
    assert name in read(cells, name).X


def test_the_only_feature_is_never_left_out():
    assert list(read_table(b"id,y\n1,a\n2,b\n3,a\n").X) == ["id"]
