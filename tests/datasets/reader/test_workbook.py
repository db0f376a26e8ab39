import io
from datetime import date
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
import xlwt
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableRow
from odf.text import P
from openpyxl import Workbook

import treeviz
from treeviz.datasets import TableError
from treeviz.datasets.reader import examine, read_table

ROWS = [["x", "y"], [1, "a"], [2, "b"]]
SHEET = "xl/worksheets/sheet1.xml"


def workbook(**sheets):
    book, file = Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def xls(rows, *strays):
    book, file = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("data")
    cells = [(r, c, cell) for r, row in enumerate(rows) for c, cell in enumerate(row)]
    for place in [*cells, *strays]:
        sheet.write(*place)
    book.save(file)
    return file.getvalue()


def ods(rows, **repeats):
    """`repeats` are set on each row."""
    book, table, file = OpenDocumentSpreadsheet(), Table(name="data"), io.BytesIO()
    for row in rows:
        table.addElement(line := TableRow(**repeats))
        for value in row:
            if isinstance(value, str):
                line.addElement(cell := TableCell(valuetype="string"))
                cell.addElement(P(text=value))
            else:
                line.addElement(TableCell(valuetype="float", value=value))
    book.spreadsheet.addElement(table)
    book.write(file)
    return file.getvalue()


def edited(old, new, **more):
    """The small workbook with part of its sheet's XML replaced, and `more` parts under xl/."""
    file = io.BytesIO()
    with ZipFile(io.BytesIO(workbook(data=ROWS))) as source, ZipFile(file, "w", ZIP_DEFLATED) as to:
        parts = {name: source.read(name) for name in source.namelist()}
        assert old in parts[SHEET]
        parts[SHEET] = parts[SHEET].replace(old, new)
        for name, part in (parts | {f"xl/{name}.xml": xml for name, xml in more.items()}).items():
            to.writestr(name, part)
    return file.getvalue()


def with_row(xml, **more):
    return edited(b"</sheetData>", xml + b"</sheetData>", **more)


def test_a_sheet_reads_like_its_csv():
    rows = [
        [],
        [None, "Survey"],
        [None, "when", "size", "typed", "member", 2024],
        [None, date(2024, 1, 5), 1.234, "1,5", True, 1],
        [None, date(2024, 2, 5), "#N/A", "2,5", False, 2],
    ]
    data = read_table(workbook(data=rows), use={"when": True})
    csv = b"when,size,typed,member,2024\n2024-01-05,1.234,1.5,TRUE,1\n2024-02-05,,2.5,FALSE,2"
    assert data.X.equals(read_table(csv, use={"when": True}).X)
    assert (data.y.name, data.y.tolist()) == ("2024", [1, 2])
    assert "row 2 (“Survey”)" in " ".join(data.notices)


def test_the_first_sheet_with_a_table_is_read_unless_another_is_named():
    raw = workbook(Cover=[["Our survey"]], Spring=ROWS, Autumn=[*ROWS, [3, "c"]])
    assert "Read the sheet “Spring”. To read “Cover”, “Autumn”," in examine("t", raw).notices[0]
    assert len(read_table(raw, sheet="autumn ").y) == 3
    with pytest.raises(TableError, match=r"no sheet “Winter”\. Choose from “Cover”"):
        read_table(raw, sheet="Winter")


def test_one_table_saved_in_each_usual_way_gives_the_same_rules():
    rows = [["Größe", "sky", "y"], [1.125, "grey day", "a"], [2.5, "sun", "a"]]
    rows += [[1.5, "grey day", "b"], [3.25, "grey day", "b"], [4, "sun", "a"], [0.5, "sun", "a"]]

    def text(separator, cell=str, start=0):
        return "".join(separator.join(map(cell, row)) + "\r\n" for row in rows[start:])

    arff = "@relation t\n@attribute Größe real\n@attribute sky string\n@attribute y {a,b}\n@data\n"
    files = [
        text(",").encode(),
        text(";").replace(".", ",").encode("cp1252"),
        text("\t").encode("utf-16"),
        (arff + text(",", repr, 1)).encode(),
        workbook(data=rows),
        xls(rows),
        ods(rows),
    ]
    (rules,) = {treeviz.fit(data.X, data.y).rules() for data in map(read_table, files)}
    assert "Größe ≤ 1.3" in rules
    assert "sky is" in rules


@pytest.mark.parametrize("name", ["Read me", "Liesmich"])
def test_a_sheet_of_notes_gives_way_to_the_table(name):
    notes = [["column", "meaning"], ["x", "the size"], ["y", "the kind"], ["version", 2]]
    assert examine("t", workbook(**{name: notes, "Sheet2": [*ROWS, [3, "a"]]})).sheet == "Sheet2"


def test_formulas_with_no_saved_values_are_named():
    raw = workbook(data=[["x", "y", "twice"], [1, "a", "=2*A2"], [2, "b", "=2*A3"]])
    assert "“twice”, formulas have no saved values" in " ".join(read_table(raw).notices)
    with pytest.raises(TableError, match="no saved values"):
        read_table(raw, "twice")


def test_formulas_give_their_saved_values():
    row = (
        b'<row r="4"><c r="A4"><f>A2+6</f><v>7</v></c><c r="B4" t="str"><f>B2</f><v>a</v></c></row>'
    )
    assert read_table(with_row(row)).X.x.tolist() == [1, 2, 7]


def test_older_and_open_workbooks_that_would_fill_the_memory_are_refused():
    for raw in xls(ROWS, (65535, 255, 1)), ods([[1] * 400], numberrowsrepeated=200_000):
        with pytest.raises(TableError, match=r"too large|is larger"):
            read_table(raw)


def test_far_cells_that_are_only_formatted_do_no_harm():
    assert len(read_table(with_row(b'<row r="1048576"><c r="XFD1048576" s="0"/></row>')).y) == 2


@pytest.mark.parametrize(
    "xml",
    [
        b'<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>',
        b"<row><c t='n' r = 'xfd1048576'><v>1</v></c></row>",
        b'<row r="1048576">' + b"<c/>" * 16000 + b"<c><v>1</v></c></row>",
    ],
    ids=["far cell", "other spelling", "no address"],
)
def test_a_sheet_that_would_fill_the_memory_is_refused(xml):
    with pytest.raises(TableError, match="stray cells"):
        read_table(with_row(xml))


def test_a_long_text_used_in_many_cells_is_refused():
    texts = b"<sst><si><t>" + b"a" * 2**20 + b"</t></si></sst>"
    with pytest.raises(TableError, match=r"too large|text is larger"):
        read_table(with_row(b'<row><c t="s"><v>0</v></c></row>' * 300, sharedStrings=texts))


def test_the_size_limit_holds_for_the_unpacked_workbook():
    with pytest.raises(TableError, match=r"Unpacked.*50 MB"):
        read_table(with_row(b" " * 50 * 2**20))


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        (workbook(data=ROWS)[:-40], "damaged"),
        (workbook(data=[]), "no table"),
        (b"\xd0\xcf\x11\xe0" + bytes(600), "damaged or has a password"),
    ],
    ids=["cut short", "empty", "old"],
)
def test_a_workbook_that_cannot_be_read_says_why(raw, cause):
    with pytest.raises(TableError, match=cause):
        read_table(raw)


def test_a_few_figures_give_way_to_a_full_table():
    table = [["x", "y"], *([row, row % 2] for row in range(20))]
    assert examine("t", workbook(Front=[["Year", 2024], ["Rows", 20]], Back=table)).sheet == "Back"
