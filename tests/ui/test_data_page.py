import io
import json

import pandas as pd
import pytest
from streamlit.testing.v1 import AppTest

GRADES = b"id;hours;club;grade\n1;3,750;chess;4\n2;950;judo;5\n3;;chess;4\n"


def script():
    import streamlit as st

    from treeviz.ui.data_page import data_page

    if not st.session_state.get("elsewhere"):
        data_page()


class Page:
    def __init__(self):
        self.app = AppTest.from_function(script, default_timeout=30).run()

    def upload(self, content, name="grades.csv"):
        return self.act(self.app.file_uploader[0].upload(name, content))

    def field(self, label):
        return next(w for w in [*self.app.selectbox, *self.app.number_input] if w.label == label)

    def choose(self, label, value):
        return self.act(self.field(label).set_value(value))

    def edit(self, row, **cells):
        """AppTest cannot type in the column editor, so this sends what a browser would."""
        states = self.app._tree.get_widget_states()
        edits = {"edited_rows": {row: cells}, "added_rows": [], "deleted_rows": []}
        states.widgets.add(id=self.app.data_editor[0].proto.id, string_value=json.dumps(edits))
        self.app._run(states)
        assert not self.app.exception

    def click(self, label):
        return self.act(next(b for b in self.app.button if b.label == label).click())

    def act(self, widget):
        assert not widget.run().exception
        return self

    @property
    def used(self):
        return self.app.session_state.session.visit.upload

    @property
    def text(self):
        return "\n".join(text.value for text in self.app.text)

    @property
    def columns(self):
        return self.app.data_editor[0].value.set_index("Column")


@pytest.fixture
def page():
    return Page().upload(GRADES)


def test_the_preview_tells_each_columns_type_gaps_and_role(page):
    assert page.columns[["Type", "Missing", "Role"]].to_numpy().tolist() == [
        ["number", 0, "left out: row numbers"],
        ["number", 1, "feature"],
        ["text", 0, "feature"],
        ["number", 0, "target"],
    ]
    assert "“3,750” was read as 3.75" in page.text


def test_a_table_outlasts_a_page_switch_and_is_not_read_again(page):
    data = page.choose("Target", "club").used
    for elsewhere in False, True, False:
        page.app.session_state.elsewhere = elsewhere
        page.app.run()
    assert page.used is data
    assert page.field("Target").value == data.y.name == "club"
    assert Page().used is None


def test_corrections_add_up_and_can_be_cleared(page):
    page.choose("Predict as", "regression").choose("Decimal mark", ".")
    page.edit(0, Use=True)
    page.edit(0, Type="text")
    data = page.used
    assert (data.task, data.X.hours[0], data.X.id[0]) == ("regression", 3750, "1")
    data = page.click("Clear my corrections").used
    assert (data.task, data.X.hours[0], list(data.X)) == ("classes", 3.75, ["hours", "club"])


def test_the_target_cannot_be_unticked(page):
    data = page.used
    page.edit(3, Use=False)
    assert "Choose another target first" in page.text
    assert page.used is data


def test_choices_follow_their_columns_to_another_header_row_and_back(page):
    page.choose("Target", "club").edit(1, Type="text", Use=False)
    for row, target, left_out in (0, "column 3", "column 2"), (1, "club", "hours"):
        data = page.choose("Header row", row).used
        assert data.y.name == target
        assert page.columns.loc[left_out, ["Use", "Type"]].tolist() == [False, "text"]


def test_choices_come_back_after_a_wrong_separator(page):
    page.choose("Target", "club").choose("Separator", ",").choose("Separator", ";")
    assert page.used.y.name == "club"


def test_the_encoding_and_the_first_and_last_rows_can_be_set():
    text = "miasto,x\nŁódź,1\nGdańsk,2\nŁódź,3\nGdańsk,4\nŁódź,5\n"
    page = Page().upload(text.encode("cp1250")).choose("Target", "miasto")
    page.choose("Encoding", "cp1250").choose("First row", 3).choose("Last row", 5)
    assert page.used.y.tolist() == ["Gdańsk", "Łódź", "Gdańsk"]
    assert len(page.choose("Last row", None).used.y) == 4


def test_a_correction_that_cannot_be_read_is_undone(page):
    data = page.used
    page.choose("Header row", 9)
    assert "Nothing was changed" in page.text
    assert page.field("Header row").value == 1
    assert page.used is data


NAMES = b"size,name\n" + b"".join(b"%d,n%d\n" % (n % 2, n) for n in range(60))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "was not read. The file is empty."),
        (b"Dear all, hello again\nWe meet at noon, in the hall\n", "“other.csv”"),
        (b"x,y\n1,a\n", "It has 1 row, and lessons need 3 or more."),
        (NAMES, "50 classes"),
    ],
)
def test_a_file_that_is_no_use_leaves_the_table_and_its_corrections(page, content, cause):
    data = page.choose("Target", "club").used
    page.upload(content, "other.csv")
    assert cause in page.text
    assert "“other.csv” is ready" not in page.text
    assert page.used is data


def test_an_unusable_target_can_be_changed_or_the_table_left(page):
    assert page.upload(NAMES).click("Back to the table in use").field("Target").value == "grade"
    assert page.upload(NAMES).choose("Target", "size").used.y.name == "size"


def test_a_file_that_was_here_before_and_a_new_version_of_it_keep_the_corrections(page):
    page.choose("Target", "club").upload(b"x,y\n1,a\n2,b\n3,a\n", "other.csv")
    assert page.used.y.name == "y"
    assert page.upload(GRADES).used.y.name == "club"
    assert page.upload(GRADES + b"4;7;judo;5\n").used.y.tolist() == ["chess", "judo"] * 2


def test_each_sheet_keeps_its_own_corrections():
    file = io.BytesIO()
    with pd.ExcelWriter(file) as book:
        for name in "first", "second":
            frame = pd.DataFrame({"x": [5, 2, 7], name: [3, 4, 3]})
            frame.to_excel(book, sheet_name=name, index=False)
    page = Page().upload(file.getvalue(), "book.xlsx").choose("Target", "x")
    assert page.choose("Sheet", "second").used.y.name == "second"
    assert page.choose("Sheet", "first").used.y.name == "x"


def test_a_forgotten_table_gives_way_to_the_rows_of_built_in_data(page):
    assert page.click("Forget this table").used is None
    assert page.app.dataframe[0].value.shape == (150, 5)
    assert page.choose("Data", "weather").app.dataframe[0].value.shape == (14, 5)


def test_users_text_reaches_no_element_that_reads_markdown():
    page = Page().upload(b"$a$,[a](b)\n1,<b>x</b>\n2,\n3,z\n4,z\n", "*z*.csv")
    assert "“*z*.csv”" in page.text
    assert "with no “[a](b)”" in page.text
    app = page.app
    marked = [element.value for element in [*app.markdown, *app.error, *app.info, *app.warning]]
    marked += [widget.label for widget in [*app.selectbox, *app.button]]
    assert not any(typed in text for text in marked for typed in ("$a$", "[a](b)", "*z*"))
