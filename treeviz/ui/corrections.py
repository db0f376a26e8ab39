"""The Data page's controls for correcting how a file is read."""

from collections.abc import Iterator, Mapping
from typing import Any

import pandas as pd
import streamlit as st

from treeviz.datasets import default_task
from treeviz.datasets.reader import ENCODINGS, KINDS, MARKS, SEPARATORS
from treeviz.lessons.common.settings import Control
from treeviz.ui.preview import height
from treeviz.ui.shelf import Shelf, Upload, names
from treeviz.ui.widgets import Change

LAST_ROW = 2_000_000


def corrections(upload: Upload) -> Iterator[tuple[Control, int]]:
    """Those that apply to this kind of file, each with its width in pixels."""
    survey, given = upload.survey, upload.corrections
    if upload.dataset:
        task = upload.dataset.task
    else:
        task = given.get("task") or default_task(survey.target(upload.target).values)
    menus: list[tuple[str, str, str | None, Any, int]] = [
        ("target", "Target", upload.target, names(survey), 200),
        ("task", "Predict as", task, ["classes", "regression"], 120),
        ("sheet", "Sheet", survey.sheet, survey.sheets, 200),
        ("encoding", "Encoding", survey.encoding, ENCODINGS, 275),
        ("separator", "Separator", survey.separator, SEPARATORS, 120),
        ("decimal", "Decimal mark", survey.decimal, MARKS, 110),
    ]
    for name, label, value, choices, width in menus:
        if value is not None:
            labels = choices if isinstance(choices, Mapping) else {c: c for c in choices}
            yield Control(name, label, "menu", value, labels), width
    rows = [
        ("header", "Header row", survey.header, "The row that names the columns; 0 for none.", 125),
        ("first_row", "First row", survey.first_row, "The first row of data.", 125),
        ("last_row", "Last row", survey.last_row, "The last row of data.", 160),
    ]
    for name, label, number, about, width in rows:
        if number is not None:
            about += " Rows are numbered as in a spreadsheet. Empty this to have it found again."
            bounds = 0, LAST_ROW, 1
            field = Control(name, label, "number", number, bounds=bounds, blank="find", help=about)
            yield field, width


def column_editor(upload: Upload, key: str, change: Change) -> None:
    left_out = upload.left_out
    roles = {name: f"left out: {reason}" for name, reason in left_out.items()}
    roles[upload.target] = "target"
    frame = pd.DataFrame(
        {
            "Use": column.name not in left_out,
            "Column": column.name,
            "Type": column.kind,
            "Missing": len(column.values) - column.filled,
            "Role": roles.get(column.name, "feature"),
        }
        for column in upload.survey.columns
    )
    st.data_editor(
        frame,
        key=key,
        on_change=_edited,
        args=(change, key),
        hide_index=True,
        disabled=["Column", "Missing", "Role"],
        column_config={
            "Use": st.column_config.CheckboxColumn(width=62),
            "Column": st.column_config.TextColumn(width=190),
            "Type": st.column_config.SelectboxColumn(options=list(KINDS), required=True, width=120),
            "Missing": st.column_config.NumberColumn(width=65),
            "Role": st.column_config.TextColumn(width=190),
        },
        **height(len(frame)),
    )


def _edited(change: Change, key: str) -> None:
    change("columns", st.session_state[key]["edited_rows"])


def column_change(shelf: Shelf, edits: dict[Any, dict[str, Any]]) -> None:
    """Correct the shown table by the editor's cells, which come by row and heading."""
    if not (upload := shelf.shown):
        return
    columns, given = names(upload.survey), upload.corrections

    def edited(heading: str) -> dict[str, Any]:
        return {columns[int(at)]: row[heading] for at, row in edits.items() if heading in row}

    if edited("Use").get(upload.target) is False:
        shelf.refusal = "The target is always used. Choose another target first."
    else:
        use, types = given.get("use", {}) | edited("Use"), given.get("types", {}) | edited("Type")
        shelf.correct({"use": use, "types": types})
