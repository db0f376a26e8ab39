import io

import pytest

import treeviz
from benchmarks import fuzz
from treeviz.datasets import TableError
from treeviz.datasets.reader import examine, read_table

TABLE = b"hours,Final Grade,club\n1,2,chess\n2,10,judo\n3,-1,None\n4,,chess\n5,2,judo\n"


def test_a_path_bytes_and_open_files_are_read_alike(tmp_path):
    path = tmp_path / "my table.CSV"
    path.write_bytes(TABLE)
    with path.open("rb") as file:
        read = [read_table(s) for s in (path, str(path), file, TABLE, io.StringIO(TABLE.decode()))]
    assert [data.name for data in read] == ["my table.CSV"] * 3 + ["table"] * 2
    assert {tuple(data.y) for data in read} == {("chess", "judo", "None", "chess", "judo")}


def test_the_target_is_found_in_any_case_and_rows_without_it_are_counted():
    data = read_table(TABLE, " final  GRADE")
    assert data.table.class_names == ("-1", "2", "10")
    assert data.X.hours.tolist() == [1, 2, 3, 5]
    assert "Dropped 1 row with no “Final Grade”." in data.notices


def test_notices_come_with_the_most_serious_first():
    raw = b'Title\nid,leak,n,y\n1,p,"1,500",a\n2,q,2,b\n3,p,3,a\n4,q,1,b\n5,q,1,\n6,q,7,b\n'
    starts = [notice.split()[0] for notice in read_table(raw).notices]
    assert starts == ["“leak”", "In", "Skipped", "Dropped", "Left"]


def test_the_code_reads_the_same_table_again(tmp_path, monkeypatch):
    (tmp_path / "it's.csv").write_bytes(TABLE)
    monkeypatch.chdir(tmp_path)
    assert read_table(tmp_path / "it's.csv").code == """treeviz.read_table("it's.csv")"""
    found = examine("it's.csv", TABLE, header=0, first_row=3, types={"column 2": "text"})
    data = found.dataset("column 1", "regression", {"column 3": False})
    again = eval(data.code)
    assert again.X.equals(data.X)
    assert (again.y.tolist(), again.task, again.code) == ([2, 3, 4, 5], "regression", data.code)


def test_an_empty_last_column_is_not_the_target():
    assert read_table(b"x,y,notes\n1,a,\n2,b,\n").y.name == "y"


def test_the_task_can_be_set_either_way():
    assert read_table(TABLE, "hours", task="regression").table.classes is None
    data = read_table(b"x,y\n1,0.5\n2,1.5\n", task="classes")
    assert list(treeviz.fit(data.X, data.y).predict(data.X)) == [0.5, 1.5]


@pytest.mark.parametrize(
    ("leak", "y"), [("1 2 8 9", "a a b b"), ("p q p q", "a b a b"), ("1 2 4 3", "9.5 7 1 2")]
)
def test_a_column_that_gives_the_answer_away_is_pointed_out_and_kept(leak, y):
    rows = zip("1342", leak.split(), y.split(), strict=True)
    data = read_table(("x,leak,y\n" + "\n".join(map(",".join, rows))).encode())
    assert "leak" in data.X
    assert data.notices[0].startswith("“leak” alone predicts “y” perfectly")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"target": "mark"}, "no column “mark”. Choose from “hours”, “Final Grade”, “club”"),
        ({"task": "regression"}, "“club” holds text"),
        ({"task": "ranking"}, "classes or regression"),
        ({"sheet": "a"}, "not a workbook"),
        ({"header": 99}, "Row 99"),
        ({"header": -1}, "header row must be a whole number from 0"),
        ({"first_row": "2"}, "first row must be a whole number"),
        ({"last_row": 0}, "last row must be a whole number from 1"),
        ({"last_row": 7}, "ends at row 6"),
        ({"first_row": 4, "last_row": 3}, "not below the last row"),
        ({"first_row": 2, "header": 2}, "below the header"),
        ({"encoding": "klingon"}, "no encoding “klingon”"),
        ({"encoding": "hex"}, "no encoding “hex”"),
        ({"encoding": "utf-32"}, "not in the encoding “utf-32”"),
        ({"decimal": ";"}, "point or a comma"),
        ({"separator": "::"}, "separator must be"),
        ({"types": {"club": "colour"}}, "no type “colour”"),
        ({"types": {"club": "number"}, "target": "club"}, "no values"),
        ({"use": {"hours": False, "final grade": False}}, "No column is left"),
    ],
)
def test_an_impossible_request_names_its_cause(options, cause):
    with pytest.raises(TableError, match=cause):
        read_table(TABLE, **options)


def test_a_file_that_cannot_be_opened_is_named(tmp_path):
    for path in tmp_path / "absent.csv", tmp_path:
        with pytest.raises(TableError, match=f"Cannot read .*{path.name}"):
            read_table(path)


def wide(columns):
    return b"\n".join(b",".join([cell] * columns) for cell in (b"x", b"1"))


def classes(count):
    return b"x,y\n" + b"".join(b"1,c%d\n" % number for number in range(count))


@pytest.mark.parametrize(
    ("make", "limit", "cause"),
    [
        (lambda rows: b"x,y\n" + b"1,a\n" * rows, 200_000, "200,000 rows"),
        (wide, 500, "500 columns"),
        (classes, 50, "50 classes"),
    ],
)
def test_a_table_at_a_limit_is_read_and_one_past_it_is_refused(make, limit, cause):
    data = read_table(make(limit))
    assert limit in (len(data.y), data.X.shape[1] + 1)
    with pytest.raises(TableError, match=cause):
        read_table(make(limit + 1))


def test_a_file_past_the_size_limit_is_refused():
    with pytest.raises(TableError, match="50 MB"):
        read_table(bytes(50 * 2**20 + 1))


@pytest.mark.slow
def test_damaged_files_are_read_or_refused_with_a_cause():
    assert {fuzz.attempt(seed) for seed in range(300)} == {"read", "refused"}


def test_text_with_a_few_numbered_words_gets_no_notice():
    rows = "".join(f"{school},{k % 2}\n" for k, school in enumerate(["BA", "MA", "9th"] * 4))
    assert read_table(f"school,y\n{rows}".encode()).notices == ()


def test_a_type_that_no_cell_fits_is_the_reason_given():
    notices = read_table(TABLE, "hours", types={"club": "number"}).notices
    assert any("“chess” in row 2 is not a number" in notice for notice in notices)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"source": [[1, 2]]}, "not list"),
        ({"use": ["club"]}, "use must"),
        ({"types": "text"}, "types must"),
    ],
)
def test_an_argument_of_the_wrong_kind_is_named(arguments, cause):
    with pytest.raises(TableError, match=cause):
        read_table(**{"source": TABLE} | arguments)


@pytest.mark.parametrize("target", [None, "Passed"])
def test_a_column_that_is_left_out_is_never_kept_as_the_target(target):
    with pytest.raises(TableError, match="“passed” is the target, so it cannot be left out"):
        read_table(b"hours,passed\n1,no\n2,no\n3,yes\n", target, use={"PASSED": False})
