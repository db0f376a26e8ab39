"""One table, saved in many ways, is the same table."""

import pandas as pd
import pytest

from treeviz.datasets import TableError
from treeviz.datasets.reader import ENCODINGS, examine, read_table

HEADER = "height,city,income,result\n"
BODY = "1.72,Málaga,3120.5,yes\n1.8,New York,,no\n1.65,Málaga,-98,no\n1.9,New York,7,yes\n"
CLEAN = HEADER + BODY
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")
EXPECTED = pd.DataFrame(
    {
        "height": [1.72, 1.8, 1.65, 1.9],
        "city": ["Málaga", "New York"] * 2,
        "income": [3120.5, None, -98, 7],
        "result": ["yes", "no", "no", "yes"],
    }
)


def whole(text, **options):
    data = read_table(text.encode() if isinstance(text, str) else text, **options)
    return pd.concat([data.X, data.y], axis=1)


def lines(change, text=CLEAN):
    return "".join(f"{change(line)}\n" for line in text.splitlines())


def quote(line):
    return ",".join(f'"{cell}"' for cell in line.split(","))


SAVED = {
    "clean": CLEAN,
    "Excel's UTF-8": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "Excel's Unicode text": CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
    "European Excel": EUROPEAN.encode("cp1252"),
    "tabs and decimal commas": EUROPEAN.replace(";", "\t"),
    "quoted decimal commas": lines(quote).replace(".", ","),
    "old Mac": CLEAN.replace("\n", "\r").replace("á", "a\u0301"),
    "doubled line ends": CLEAN.replace("\n", "\r\r\n"),
    "bars": CLEAN.replace(",", "|"),
    "Markdown": lines(lambda x: f"| {x} |", HEADER + "---,---,---,---\n" + BODY).replace(",", "|"),
    "padding": CLEAN.replace(",", " ,\xa0"),
    "padding before quotes": lines(quote).replace(",", ", "),
    "R's write.csv": f'"",{HEADER}'
    + "".join(f'"{n}",{x}\n' for n, x in enumerate(BODY.splitlines(), 1)),
    "R's write.table": '"height" "city" "income" "result"\n"1" 1.72 "Málaga" 3120.5 "yes"\n'
    '"2" 1.8 "New York" NA "no"\n"3" 1.65 "Málaga" -98 "no"\n"4" 1.9 "New York" 7 "yes"\n',
    "separator line": "sep=;\n" + EUROPEAN,
    "title": "Survey, spring\n\n" + CLEAN,
    "title with many commas": "Data by A, B, C, D and E\n\n" + CLEAN,
    "title from a spreadsheet": "Survey;;;\n;;;\n" + EUROPEAN,
    "export details": "Exported:,2024-01-05\nRows,4\n\n" + CLEAN,
    "comments": "# by Al, Bo, Cy, Di\n# in May, June, July, August\n" + CLEAN,
    "group names": "Body,,Money,\n" + CLEAN,
    "units": HEADER + "m,,EUR,\n" + BODY,
    "units everywhere": HEADER + "(m),(name),(EUR),(y/n)\n" + BODY,
    "dashes for units": HEADER + "-,,-,\n" + BODY,
    "total": CLEAN + "Total,,3029.5,\n",
    "footnote": CLEAN + "\nSource: our survey\n",
    "header repeated": CLEAN.replace("1.65", HEADER + "1.65"),
    "empty rows": "\n" + CLEAN.replace("no\n", "no\n,,,\n  \n") + ",,,\n" * 300,
    "empty columns": lines(lambda line: f",{line},,"),
    "separator after data only": HEADER + BODY.replace("\n", ",\n"),
    "line break in a cell": CLEAN.replace("New York", '"New\nYork"'),
    "single quotes": lines(quote).replace('"', "'"),
    "padding after quotes": lines(quote).replace(",", " ,"),
    "code fence": f"```csv\n{CLEAN}```\n",
}


@pytest.mark.parametrize("way", SAVED)
def test_every_way_of_saving_gives_the_same_table(way):
    pd.testing.assert_frame_equal(whole(SAVED[way]), EXPECTED)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_symbols_survive_every_encoding(encoding):
    table = whole("°C±½,€™µ\n1,×\n2,¿é?\n".encode(encoding))
    assert table.to_dict("list") == {"°C±½": [1, 2], "€™µ": ["×", "¿é?"]}


@pytest.mark.parametrize(
    ("encoding", "word"), [("cp1250", "Žďár"), ("cp1251", "Омск"), ("cp932", "東京")]
)
def test_a_guessed_encoding_is_named_until_it_is_set(encoding, word):
    raw = f"x,y\n1,{word}\n".encode(encoding)
    assert "read as Western European" in read_table(raw).notices[0]
    data = read_table(raw, encoding=encoding)
    assert (data.y.tolist(), data.notices) == ([word], ())


def test_the_encoding_is_reported_by_its_key_in_the_menu():
    for key in ENCODINGS:
        assert examine("t", "x,y\n1,a\n".encode(key), encoding=key.upper()).encoding == key


def test_a_header_that_could_be_data_is_pointed_out():
    assert "If that is data" in " ".join(read_table(b"Al,Rome\nBo,Oslo\nCy,Bern\n").notices)
    assert "If that is data" not in " ".join(read_table(CLEAN.encode()).notices)


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        (BODY, 4),
        ("Survey\n\n" + BODY, 4),
        ("1,5;2,5\n3,5;4,5\n", 2),
        ("0,1\n1,0\n1,1\n", 3),
        ("1,2,3\n4,6,5\n9,7,8\n", 3),
        ("1  2.5 a\n 3 4.5  b\n", 2),
        ("?,red,yes\n2,red,no\n3,blue,yes\n", 3),
        ("n.d.,5,1\n2,6,0\n3,7,1\n4,8,0\n5,9,1\n", 5),
        ("sunny,hot,no\nsunny,mild,yes\nrain,hot,no\nrain,mild,yes\n", 4),
    ],
)
def test_a_table_with_no_header_loses_no_row(text, rows):
    data = read_table(text.encode())
    assert len(data.y) == rows
    assert data.y.name.startswith("column ")
    assert "No row names the columns" in " ".join(data.notices)


@pytest.mark.parametrize(
    ("text", "names", "rows"),
    [
        ("sky,play\nfog,maybe\nsun,no\nsun,no\n", ["sky", "play"], 3),
        ("Days\nsky,play\nfog,maybe\nsun,no\nsun,no\n", ["sky", "play"], 3),
        ("Survey, spring\nx,y\n1,a\n2,b\n3,a\n4,b\n", ["x", "y"], 4),
        ("Author,me\nRows,3\n\nx,y\n1,a\n2,b\n3,a\n", ["x", "y"], 3),
        ("0,1,2\n5.5,6,1\n7.5,8,0\n", ["0", "1", "2"], 2),
        ("0,1,y\n5.5,6,1\n7.5,8,0\n", ["0", "1", "y"], 2),
        ("2019,2020,trend\n5,6,up\n8,7,down\n", ["2019", "2020", "trend"], 2),
        ("x,y\nAl,absent\nBo,2\nCy,3\nDi,4\nEd,5\n", ["x", "y"], 4),
        ("a,b,c,y\n1,,,p\n,,,q\n4,5,6,p\n7,8,9,q\n", ["a", "b", "c", "y"], 4),
        ("a,a,a (2),,y\n1,2,3,.5,p\n", ["a", "a (3)", "a (2)", "column 4", "y"], 1),
        ("# x y\n1 2\n3 4\n", ["x", "y"], 2),
        ("# of rooms,y\n1,2\n3,4\n", ["# of rooms", "y"], 2),
        ("Year 9\nfirst name,y\nAl B,p\nJo K,q\nEd M,p\n", ["first name", "y"], 3),
        ("# Made: today\n# by us\nthe x,y\nan a,1\na b,2\n", ["the x", "y"], 2),
        ("a b c\ty\n1 2.5 3\tp\n4 5.5 6\tq\n", ["a", "b", "c", "y"], 2),
        ("a b y\n1,5 2,5 p\n4,5 5,5 q\n", ["a", "b", "y"], 2),
        ("sum\ty\n1 200\tp\n4 500\tq\n", ["sum", "y"], 2),
        ("name,1,2,3\nAl,5,7,1\nBo,6,4,0\n", ["name", "1", "2", "3"], 2),
        ("1st,100m,y\n5,7,1\n6,4,0\n", ["1st", "100m", "y"], 2),
        ("era,y\n'80s,1\n'90s,2\n", ["era", "y"], 2),
        ("tags,y\na;b,1\nc;d,2\n", ["tags", "y"], 2),
        ("first name,y\nAl B,1\nJo K,2\n", ["first name", "y"], 2),
        ("kind,size,y\nmean,1,2\nkind,3,4\ntotal,5,6\nmean,7,8\n", ["kind", "size", "y"], 4),
    ],
)
def test_the_header_is_told_from_titles_and_from_data(text, names, rows):
    table = whole(text)
    assert (list(table), len(table)) == (names, rows)


def test_skipped_rows_are_named():
    notices = read_table(f"Survey\n{CLEAN}Total,,3029.5,\n".encode()).notices
    assert "row 1 (“Survey”), row 7 (“Total”)" in " ".join(notices)


def test_a_short_row_is_kept_and_named():
    data = read_table(CLEAN.replace(",,no", "").encode(), "height")
    assert data.X.result.isna().tolist() == [False, True, False, False]
    assert "from row 3" in " ".join(data.notices)


def test_the_header_and_the_separator_can_be_set():
    assert list(whole("7,9\n1,2\n3,4\n", header=1)) == ["7", "9"]
    assert len(whole("a,b\nc,d\ne,f\n", header=0)) == 3
    assert list(whole("a;b,c\n1;2,3\n", separator=",")) == ["a;b", "c"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (CLEAN.replace("New York,7", "York, New,7"), "Row 5 has more cells"),
        (CLEAN + BODY * 60 + "1,5,Málaga,2,no\n", "Row 246 has more cells"),
        (CLEAN.replace(",no\n1.65", ',"no\n1.65'), "Row 3 has a quotation mark"),
        (CLEAN.replace(",no", ',"no'), "Row 3 has a quotation mark"),
        ("height,y\n1,72,a\n1,8,b\n", "Row 2 has more cells"),
        (HEADER, "no rows of data"),
        (" \n\n", "empty"),
        (",,\n,,\n", "empty"),
        ("height\n1\n2\n", "one column"),
        ('[{"a": 1, "b": 2}]', "JSON"),
        (bytes(range(1, 128)) * 4, "not text"),
        ("Hello all, good news\nWe meet at noon, by the gate\nBring a hat, and water", "sentences"),
        ("See you soon\nwith best wishes\nfrom the school", "sentences"),
    ],
)
def test_what_would_be_misread_is_refused_with_its_cause(text, cause):
    with pytest.raises(TableError, match=cause):
        whole(text)
