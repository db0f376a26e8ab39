"""The Data page: see the lessons' rows, bring a table, and correct how it was understood."""

import gc
import html
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

import streamlit as st

from treeviz.datasets import Dataset
from treeviz.datasets.reader import (
    MOST_BYTES,
    MOST_CLASSES,
    MOST_COLUMNS,
    MOST_ROWS,
    counted,
    quoted,
)
from treeviz.ui import preview, privacy, widgets
from treeviz.ui.corrections import column_change, column_editor, corrections
from treeviz.ui.internals import release_uploads
from treeviz.ui.routes import table_paths
from treeviz.ui.session import Session, change_setting, tell_tab
from treeviz.ui.shelf import Shelf, Upload
from treeviz.visit import ask_again

LIMITS = (
    f"CSV or other delimited text, a workbook or ARFF, up to {MOST_BYTES >> 20} MB, "
    f"{MOST_ROWS:,} rows, {MOST_COLUMNS} columns and {MOST_CLASSES} classes. "
    "No other visitor can see your table."
)
NOTICES_IN_VIEW = 4


@dataclass
class Form:
    """What the page's widgets have asked for, and the keys that renew them."""

    change: tuple[str, Any] | None = None
    files: int = 0  # a new key empties the uploader
    edits: int = 0  # a new key clears the column editor


def data_page() -> None:
    session, form = Session.current(), _form()
    with session.working("Reading the table…"):
        session.arrive()
        _apply(session, form)
    if not session.holding:
        with st.container(key="data_page"):
            _page(session, form)
    tell_tab(session)


def _form() -> Form:
    form: Form = st.session_state.setdefault("form", Form())
    return form


def _ask(name: str, value: Any) -> None:
    _form().change = name, value


def _apply(session: Session, form: Form) -> None:
    shelf, change = session.shelf, form.change
    if not change:
        return
    match change:
        case "file", key if file := st.session_state.get(key):
            privacy.empty_when_gone(session.id)
            shelf.add(file.name, file.getvalue())
            release_uploads()
            form.files += 1
        case "forget", _:
            session.shelf = shelf = Shelf()
            session.visit.bring(None)
            widgets.forget()
            gc.collect()
        case "back", _:
            shelf.go_back()
        case "afresh", _:
            shelf.clear_corrections()
        case "columns", edits if shelf.shown:
            column_change(shelf, edits)
        case name, value if name != "file":
            shelf.correct({name: value})
    form.change = None
    if change[0] != "columns" or shelf.refusal:
        form.edits += 1
    session.use_shelf()


def _page(session: Session, form: Form) -> None:
    shelf, visit = session.shelf, session.visit
    intro, drop = st.columns([3, 2] if shelf.shown else 2, vertical_alignment="center")
    intro.subheader("Bring your own table", anchor=False)
    intro.markdown(LIMITS)
    key = f"data_file_{form.files}"
    drop.container(key="data_file" if shelf.shown else "data_drop").file_uploader(
        "Your table", key=key, label_visibility="collapsed", on_change=_ask, args=("file", key)
    )
    if shelf.refusal:
        st.container(key="data_refusal").text(shelf.refusal)
    chosen = visit.data is visit.upload
    _status(shelf, chosen)
    if shelf.shown and (chosen or shelf.shown is not shelf.in_use):
        _upload(shelf.shown, form)
    elif visit.data:
        _built_in(session, visit.data)


def _status(shelf: Shelf, chosen: bool) -> None:
    upload = shelf.shown
    if upload and upload.dataset:
        rows, features = upload.dataset.X.shape
        size = f"{counted(rows, 'row')} and {counted(features, 'feature')}"
        tone, words = "ready", f"{quoted(upload.survey.name)} is ready for the lessons: {size}."
        if not chosen:
            words = f"{quoted(upload.survey.name)} is kept. Choose it under Data to use it again."
    elif upload:
        tone = "problem"
        words = f"{quoted(upload.survey.name)} cannot be used yet. {upload.problem}"
    elif shelf.awaited:
        tone, words = "problem", ask_again(shelf.awaited["name"])
    else:
        return
    with st.container(key=f"data_{tone}", horizontal=True, vertical_alignment="center"):
        st.text(words, width="stretch")
        if upload and upload.corrections:
            st.button("Clear my corrections", on_click=_ask, args=("afresh", None))
        if upload and upload.dataset:
            name = html.escape(f"{PurePath(upload.survey.name).stem} as understood.csv")
            link = f'href="{table_paths(upload).understood}" download="{name}"'
            st.html(f'<a class="data-save" {link}>Download as CSV</a>', width="content")
        if shelf.in_use and upload is not shelf.in_use:
            st.button("Back to the table in use", on_click=_ask, args=("back", None))
        else:
            st.button("Forget this table", on_click=_ask, args=("forget", None))


def _upload(upload: Upload, form: Form) -> None:
    notices = upload.dataset.notices if upload.dataset else upload.survey.notices
    if notices:
        with st.container(key="data_notices"):
            st.text("\n".join(notices[:NOTICES_IN_VIEW]))
            if rest := notices[NOTICES_IN_VIEW:]:
                st.expander(counted(len(rest), "more notice"), type="compact").text("\n".join(rest))
    with st.container(horizontal=True, key="data_corrections"):
        for control, width in corrections(upload):
            widgets.widget(control, _ask, width=width)
    left, right = st.columns(2)
    with left:
        st.markdown("**Columns** · tick those to use, and double-click a type to change it")
        column_editor(upload, f"data_columns_{form.edits}", _ask)
    with right:
        st.markdown("**First rows** · as they were understood")
        preview.first_rows({column.name: column.values for column in upload.survey.columns})


def _built_in(session: Session, data: Dataset) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        widgets.widget(session.visit.data_menu, change_setting, width=260)
        st.text(f"{data.about} The lessons predict the last column.", width="stretch")
    preview.all_rows(data)
