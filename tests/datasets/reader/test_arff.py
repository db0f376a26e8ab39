import pytest

from treeviz.datasets import TableError
from treeviz.datasets.reader import examine, read_table

BIRDS = r"""% Seen in spring, by us

@RELATION 'garden birds'
@attribute 'wing span' NUMERIC % in cm
@attribute "ring"	{0, 1, NA}
% @attribute gone real
@attribute seen date "yyyy-MM-dd"
@attribute kind{'Ross\'s gull', "50%, or so", '?'}

@DATA
21.125, 1, 2020-03-01, 'Ross\'s gull'
% none on Monday
?,0,"2020-03-03","50%, or so" % far off
30,NA,?,'?'
12,?,2020-03-05,'?'
"""


def test_names_values_gaps_and_comments_are_read_as_weka_reads_them():
    data = read_table(BIRDS.encode(), use={"seen": True})
    assert data.X["wing span"].fillna(0).tolist() == [21.125, 0, 30, 12]
    assert data.X.ring.astype("str").fillna("").tolist() == ["1", "0", "NA", ""]
    assert data.X.seen.dt.day.fillna(0).tolist() == [1, 3, 0, 5]
    assert data.y.tolist() == ["Ross's gull", "50%, or so", "?", "?"]


def test_rows_keep_their_line_numbers_and_other_settings_do_not_apply():
    found = examine("birds.arff", BIRDS.encode())
    assert (found.first_row, found.last_row, found.notices) == (11, 15, [])
    assert found.header is found.separator is found.decimal is found.sheet is None
    assert len(read_table(BIRDS.encode(), first_row=13, last_row=14).y) == 2


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("30,NA,?,'?'", "{0 30, 1 NA}", "Sparse"),
        ("NUMERIC", "relational", "“relational” of “wing span”"),
        ("@DATA", "", "@data line"),
        ("30,NA", "30,1,NA", "Row 14 has more cells"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(old, new, cause):
    with pytest.raises(TableError, match=cause):
        read_table(BIRDS.replace(old, new).encode())
