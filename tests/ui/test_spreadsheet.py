import csv
import io

import pytest

import treeviz
from tests.scenes import table
from treeviz.ui.spreadsheet import to_csv

FORMULAS = ["=1+1", "+A1", "-A1", "@SUM(A1)", " =A1", "\t=A1", "a;=A1", 'a;"=A1', "a\n=A1"]


@pytest.mark.parametrize("separator", ",;\t")
def test_no_cell_can_run_as_a_formula_whatever_a_spreadsheet_splits_at(separator):
    data = table(**{"x": range(9), "=name": FORMULAS, "@y": FORMULAS})
    rows = csv.reader(io.StringIO(to_csv(data).decode("utf-8-sig")), delimiter=separator)
    cells = [cell.strip() for row in rows for cell in row]
    assert sum("A1" in cell for cell in cells) >= 8
    assert [cell for cell in cells if cell.startswith(tuple("=+-@"))] == []


def test_the_file_reads_back_as_the_same_table():
    text = "when;price;town;y\n13.02.2024;-1.234,5;Zürich;a\n14.02.2024;?;;b\n1.3.2024;0,1;Bern;a"
    data = treeviz.read_table(text.encode(), use={"when": True})
    saved = to_csv(data)
    assert saved.decode("utf-8-sig").splitlines()[1] == "2024-02-13,-1234.5,Zürich,a"
    assert treeviz.read_table(saved, use={"when": True}).X.equals(data.X)
