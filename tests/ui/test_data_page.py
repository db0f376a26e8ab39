import io
import json

import pandas as pd
import pytest
from streamlit.testing.v1 import AppTest

GRADES = b"id;hours;club;grade\n1;3,750;chess;4\n2;950;judo;5\n3;;chess;4\n"


def script():
    import streamlit as st

    from treeviz.ui.data_page import data_page

    used = st.session_state.setdefault("used", [])
    if not st.session_state.get("elsewhere"):
        data_page(used.append)


class Page:
    def __init__(self):
        self.app = AppTest.from_function(script, default_timeout=30).run()

    def upload(self, content, name="grades.csv"):
        return self.act(self.app.file_uploader[0].upload(name, content))

    def choose(self, label, value):
        widgets = [*self.app.selectbox, *self.app.number_input]
        return self.act(next(w for w in widgets if w.label.startswith(label)).set_value(value))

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
        return self.app.session_state.used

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


def test_a_table_is_handed_over_once_and_outlasts_a_page_switch(page):
    page.choose("Target", "club")
    for elsewhere in False, True, False:
        page.app.session_state.elsewhere = elsewhere
        page.app.run()
    assert [data.y.name for data in page.used] == ["grade", "club"]
    assert page.app.selectbox[0].value == "club"
    assert not Page().app.selectbox


def test_corrections_add_up(page):
    page.choose("Predict as", "regression").choose("Decimal mark", ".")
    page.edit(0, Use=True)
    page.edit(0, Type="text")
    data = page.used[-1]
    assert (data.task, data.X.hours[0], data.X.id[0]) == ("regression", 3750, "1")
    assert len(page.used) == 5


def test_the_target_cannot_be_unticked(page):
    page.edit(3, Use=False)
    assert "Choose another target first" in page.text
    assert len(page.used) == 1


def test_a_new_header_row_clears_choices_about_the_old_columns(page):
    page.choose("Target", "club").edit(1, Type="text", Use=False)
    page.choose("Header row", 0)
    assert (page.used[-1].y.name, len(page.used[-1].y)) == ("column 4", 4)


def test_a_correction_that_cannot_be_read_is_undone(page):
    page.choose("Header row", 9)
    assert "Row 9 cannot be the header" in page.text
    assert (page.app.number_input[0].value, len(page.used)) == (1, 1)


def test_a_failed_upload_leaves_the_table_and_its_settings(page):
    page.choose("Target", "club").upload(b"", "empty.csv")
    assert "“empty.csv” was not read. The file is empty." in page.text
    assert (page.app.selectbox[0].value, len(page.used)) == ("club", 2)


NAMES = b"size,name\n" + b"".join(b"%d,n%d\n" % (n % 2, n) for n in range(60))


def test_an_unusable_target_can_be_changed(page):
    assert "limit is 50 classes" in page.upload(NAMES).text
    assert len(page.used) == 1
    assert page.choose("Target", "size").used[-1].y.name == "size"


def test_an_unusable_table_can_be_left_for_the_one_in_use(page):
    page.upload(NAMES).click("Back to the table in use")
    assert (page.app.selectbox[0].value, len(page.used)) == ("grade", 1)


def test_another_sheet_can_be_chosen():
    file = io.BytesIO()
    with pd.ExcelWriter(file) as book:
        for name in "first", "second":
            pd.DataFrame({"x": [1, 2], name: [3, 4]}).to_excel(book, sheet_name=name, index=False)
    page = Page().upload(file.getvalue(), "book.xlsx").choose("Sheet", "second")
    assert [data.y.name for data in page.used] == ["first", "second"]


def test_a_forgotten_table_is_gone(page):
    page.click("Forget this table")
    assert page.used[1:] == [None]
    assert not page.app.selectbox


def test_users_text_reaches_no_element_that_reads_markdown():
    page = Page().upload(b"$a$,[a](b)\n1,<b>x</b>\n2,\n", "*z*.csv")
    assert "“*z*.csv”" in page.text
    assert "with no “[a](b)”" in page.text
    app = page.app
    marked = [element.value for element in [*app.markdown, *app.error, *app.info, *app.warning]]
    marked += [widget.label for widget in [*app.selectbox, *app.button]]
    assert not any(typed in text for text in marked for typed in ("$a$", "[a](b)", "*z*"))
