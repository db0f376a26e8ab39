"""The Worksheets page: set homework, look at any sheet or its key, and download it all.

The seed gives the key away, so the settings are kept in the tab's memo and not in the address.
"""

from dataclasses import replace
from typing import Any

import streamlit as st

from treeviz.figures import text
from treeviz.files import zipped
from treeviz.lessons.common.settings import Control
from treeviz.practice.worksheets import (
    CRITERIA,
    KINDS,
    LONGEST_TITLE,
    MAKER,
    MOST_STUDENTS,
    Homework,
    paper,
)
from treeviz.ui import widgets
from treeviz.ui.session import Session, tell_tab

ABOUT = (
    "Homework with a different table for each student. All are the same amount of work, and each "
    "has one right tree."
)
CONTENTS = """
- **sheets.html** holds everyone’s sheet, one to a page.
- **key.html** works every candidate at every node.
- **answers.csv** has a row for each sheet, for marking.
- **tables** has each sheet’s table as a CSV file.
"""
SEED = (
    "The seed makes the same sheets again, and their key, so keep it secret. It is noted on the "
    "last page of key.html, in the command that also adds a latecomer. Give new homework a new "
    "seed."
)
MOST_SEED = 2**53 - 1  # that a browser's field holds exactly


def worksheets_page() -> None:
    session = Session.current()
    session.arrive()
    homework = session.homework = session.homework or Homework(students=30)
    left, right = st.columns([2, 3], gap="large")
    with left:
        st.subheader("Worksheets", anchor=False)
        st.markdown(ABOUT)
        _settings(homework)
        with st.container():
            _download(homework)
        st.markdown(CONTENTS)
    with right:
        _preview(homework)
    tell_tab(session)


def _settings(homework: Homework) -> None:
    criteria = {name: text.CRITERIA[name].capitalize() for name in CRITERIA}
    kinds = {name: name.capitalize() for name in KINDS}
    title = Control("title", "Title", "text", homework.title, blank="Decision trees")
    numbers = [
        Control("students", "Students", "number", homework.students, bounds=(1, MOST_STUDENTS, 1)),
        Control("seed", "Seed", "number", homework.seed, bounds=(0, MOST_SEED, 1)),
    ]
    menus = [
        Control("criterion", "Criterion", "menu", homework.criterion, criteria),
        Control("kind", "Kind of table", "menu", homework.kind, kinds),
    ]
    widgets.widget(title, _change, max_chars=LONGEST_TITLE)
    for row in menus, numbers:
        widgets.draw([replace(control, narrow=True) for control in row], _change)
    st.markdown(SEED)


def _change(name: str, value: Any) -> None:
    session = Session.current()
    session.homework = session.homework and replace(session.homework, **{name: value})


def _download(homework: Homework) -> None:
    """In two steps, since a download clicked straight after typing misses what was typed."""
    place, (made, archive) = st.empty(), st.session_state.get("made", (None, b""))
    if made != homework and place.button("Make the sheets", type="primary", width="stretch"):
        with Session.current().working("Making the sheets…"):
            made, archive = st.session_state.made = homework, zipped(homework.files(), MAKER)
    if made == homework:
        label = f"Download {text.count(homework.students, 'sheet')} with the key"
        place.download_button(
            label, archive, "worksheets.zip", on_click="ignore", type="primary", width="stretch"
        )
    if homework.warning:
        st.warning(homework.warning)


def _preview(homework: Homework) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        number = st.number_input("Preview of sheet", 1, homework.students, width=160)
        shows_key = st.toggle("Show its key")
    sheets = replace(homework, students=number).sheets()[-1:]
    page = (paper.for_teacher if shows_key else paper.for_students)(sheets, homework.title)
    st.container(key="worksheet_preview").iframe(page, height=600)
