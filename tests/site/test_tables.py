import pytest

from tests.lessons.test_walk import AWKWARD
from treeviz import files
from treeviz.datasets import Dataset
from treeviz.site import tables
from treeviz.visit import Visit


def test_names_in_links_are_plain_and_differ_from_each_other_and_from_ours():
    given = [
        "Marks 2027.xlsx",
        "marks_2027.csv",
        "marks-2027.csv",
        "Iris.csv",
        "upload",
        "Ærø.csv",
        "?",
    ]
    named = tables.named(Dataset.of(name, {"x": [0, 1]}, ["a", "b"]) for name in given)
    assert list(named) == [
        "marks-2027",
        "marks_2027",
        "marks-2027-2",
        "iris-2",
        "upload-2",
        "ærø",
        "table",
    ]
    for name, data in named.items():
        visit = Visit(tables=named)
        visit.open(f"/?data={name}")
        assert (visit.data, visit.notices) == (data, [])


@pytest.mark.parametrize("kind", AWKWARD)
def test_a_packed_table_gives_the_same_scenes(kind, tmp_path):
    own = {"own": AWKWARD[kind]}
    files.save_folder(tmp_path, tables.packed(own), "test")
    before, after = Visit(tables=own), Visit(tables=tables.unpacked(str(tmp_path)))
    for page in "grow", "read":
        for visit in before, after:
            visit.open(f"/{page}?data=own")
        assert before.view() == after.view()
        assert before.controls() == after.controls()
