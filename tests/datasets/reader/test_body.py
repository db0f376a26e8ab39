"""Rows at the top and the bottom: what is no data is skipped, and real rows never are."""

import random

import pytest

from treeviz.datasets.reader import examine

NAMES = ["Ada", "Ben", "Cy", "Dee", "Eli", "Fay", "Gus", "Hal"]
HOURS, POINTS = [2, 3, 5, 8, 1, 6, 7, 5], [41, 48, 60, 82, 35, 66, 71, 54]  # 37 and 457 in all
RESULTS = ["no", "no", "yes", "yes", "no", "yes", "yes", "no"]
COLUMNS = {
    "id": range(1, 9),
    "code": [f"K{number:02}" for number in range(8)],
    "name": NAMES,
    "hours": HOURS,
    "points": POINTS,
    "club": ["judo", "chess"] * 4,
    "sky": ["sun", "sun", "rain", "rain"] * 2,
    "result": RESULTS,
}


def table(names, above="", below=""):
    body = zip(*(COLUMNS[name] for name in names.split(",")), strict=True)
    lines = [names, *above.splitlines(), *(",".join(map(str, row)) for row in body)]
    return "\n".join([*lines, *below.splitlines()]).encode()


def rows_and_notices(raw, **options):
    found = examine("t.csv", raw, **options)
    return len(found.columns[0].values), " ".join(found.notices)


@pytest.mark.parametrize(
    ("names", "below"),
    [
        ("name,hours,points", "Razem,37,457"),
        ("name,hours,points", ",37,457"),
        ("hours,points", "37,457"),
        ("name,points", "Yhteensä,457"),
        ("name,hours,points", "Średnia,4.6,57.1"),
        ("name,hours,points", "Average,5,57"),
        ("name,hours,points", "Toplam,37,457\nOrtalama,4.63,57.13\nMax,8,82\nMin,1,35"),
        ("name,hours,points", "Lowest,1,35\nHighest,8,82\nCount,8,8\nAll,37,457"),
        ("code,hours,points", "Maximum,8,82"),
        ("code,hours,points", "All,37,457\nPass rate,50%,75%"),
        ("id,hours,points", "9,37,457"),
        ("id,hours,points", "36,37,457"),
        ("id,name,hours,points", ",Suma,37,457\n,Promedio,4.6,57.1"),
        ("id,hours,points,result", "Всего,37,457,"),
        ("club,hours,points,result", "both,37,457,all\nboth,4.6,57.1,all"),
        ("name,hours,result", "Total,40,"),
        ("name,hours,result", "Geprüft von,,der Schulleitung"),
        ("name,hours,result", "\nSigned,,Kim"),
        ("name,hours,result", "Confidential"),
        (
            "hours,result",
            "\nSource: a survey, by post\n" + "".join(f"Note {n}\n" for n in range(20)),
        ),
        ("club,sky,result", "end,of,file"),
        ("name,hours,points,result", "\nRows:,8,,"),
    ],
)
def test_summaries_and_notes_below_the_data_are_skipped_and_listed(names, below):
    rows, notices = rows_and_notices(table(names, below=below))
    assert rows == 8
    assert f"Skipped as no part of the data: row {10 + below.startswith(chr(10))}" in notices


@pytest.mark.parametrize(
    ("names", "above"),
    [
        ("club,sky,result", "Antwort,Antwort,Antwort"),
        ("club,result", "Réponse,Réponse"),
        ("club,sky,result", "Verein,Wetter,Ergebnis"),
        ("club,sky,result", "Which club?,How was the sky?,Did you pass?\n{id:1},{id:2},{id:3}"),
        ("name,hours,result", "string,continuous,discrete\nmeta,,class"),
        ("name,hours,points,result", "text,h,of 100,yes or no"),
        ("name,hours,points", "Everyone,37,457"),
    ],
)
def test_further_headers_above_the_data_are_skipped_and_listed(names, above):
    found = examine("t.csv", table(names, above=above))
    assert [column.name for column in found.columns] == names.split(",")
    assert len(found.columns[0].values) == 8
    assert "Skipped as no part of the data: row 2" in " ".join(found.notices)


@pytest.mark.parametrize("end", ["above", "below"])
@pytest.mark.parametrize(
    ("names", "row"),
    [
        ("name,hours,points,result", "Ivy,,,yes"),
        ("name,hours,points,result", "Ivy,,,expelled"),
        ("name,hours,points,result", "Ivy,absent,absent,no"),
        ("name,hours,result", "Ivy,,moved away"),
        ("name,hours,result", "Mary Ann,4,moved away"),
        ("name,hours,result", "Ivy,37,yes"),
        ("name,hours,points", "Max,8,82"),
        ("name,hours,points", "Ivy,5,57"),
        ("name,hours,points", "Ivy,4,457"),
        ("name,hours,points", "Ivy,,57"),
        ("hours,points", "37,90"),
        ("hours,points", ",82"),
        ("hours,result", ",yes\n,no"),
        ("hours,result", ",expelled"),
        ("hours,result", "12 k,expelled\n40 k,expelled"),
        ("hours,result", "absent,expelled\nabsent,expelled"),
        ("hours,result", "37,expelled"),
        ("club,result", "choir,expelled"),
        ("club,sky,result", "choir,fog,yes"),
        ("name,club,result", "Ivy,choir,expelled"),
        ("club,hours,result", "total,4,yes"),
        ("club,hours,points", "average,2,70"),
    ],
)
def test_a_real_row_at_either_end_is_kept_however_unusual(names, row, end):
    rows, notices = rows_and_notices(table(names, **{end: row}))
    assert rows == 8 + len(row.splitlines())
    assert "Skipped" not in notices


@pytest.mark.parametrize("row", ["Max,8,82", "Ivy,5,57", "Pass mark,,50"])
def test_a_row_in_doubt_is_kept_and_pointed_at(row):
    rows, notices = rows_and_notices(table("name,hours,points", below=row))
    assert rows == 9
    assert f"may be a note or a summary: row 10 (“{row.split(',')[0]}”)" in notices


def test_a_total_that_holds_a_usual_class_is_kept_and_pointed_at():
    rows, notices = rows_and_notices(table("name,hours,result", below="Total,37,yes"))
    assert rows == 9
    assert "row 10 (“Total”)" in notices


def test_a_total_with_data_below_it_costs_no_row_and_is_pointed_at():
    rows, notices = rows_and_notices(table("name,hours,points", below="All,37,457\nIvy,4,50"))
    assert rows == 10
    assert "row 10 (“All”)" in notices


def test_half_of_a_short_table_is_not_taken_for_summaries_of_the_other_half():
    rows, notices = rows_and_notices(b"name,mark\nMax,4\nOz,5\nZoe,1\nMary Ann,3\nUma,3\nWes,5\n")
    assert rows == 6
    assert "Skipped" not in notices


def test_the_first_and_the_last_row_can_be_set_either_way():
    raw = table("name,hours,points", above="text,h,of 100", below="Total,37,457")
    found = examine("t.csv", raw)
    assert (found.header, found.first_row, found.last_row) == (1, 3, 10)
    assert rows_and_notices(raw, first_row=2, last_row=11) == (10, "")
    inner = examine("t.csv", raw, first_row=4, last_row=5)
    assert inner.columns[0].values.tolist() == ["Ben", "Cy"]
    assert examine("t.csv", raw, first_row=1).header == 0


def test_a_copy_of_the_header_is_kept_between_rows_that_were_set():
    raw = b"a,b\nx,1\na,b\ny,2\nx,3\n"
    assert rows_and_notices(raw)[0] == 3
    assert rows_and_notices(raw, first_row=2, last_row=5)[0] == 4


def test_a_subtotal_is_pointed_at_like_a_total():
    rows, notices = rows_and_notices(table("name,hours,result", below="Subtotal,12,yes"))
    assert rows == 9
    assert "row 10 (“Subtotal”)" in notices


def test_a_row_of_types_that_holds_a_usual_category_is_kept_and_pointed_at():
    rows, notices = rows_and_notices(b"w,x,y,z\nd,d,d,d\n" + b"p,k,g,d\nq,n,h,e\n" * 4)
    assert rows == 9
    assert "may be a note or a summary: row 2 (“d”)" in notices


@pytest.mark.parametrize("size", [3, 6, 8, 10, 12, 20])
@pytest.mark.slow
def test_clean_tables_of_small_marks_lose_no_row_to_a_chance_sum(size):
    rng = random.Random(size)
    for _ in range(150):
        names = rng.sample([a + b for a in "BDJKLMT" for b in ("an", "ill", "oy")], size)
        rows = "".join(f"{name},{rng.randint(1, 5)},{rng.randint(1, 5)}\n" for name in names)
        found = examine("marks.csv", f"name,hours,mark\n{rows}".encode())
        assert (found.first_row, found.last_row) == (2, size + 1), rows
