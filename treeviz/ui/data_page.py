"""The Data page: upload a table, see what was understood, and correct it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import pandas as pd
import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from treeviz.cart import plain
from treeviz.datasets import Dataset, TableError, Task, default_task
from treeviz.datasets.reader import examine
from treeviz.datasets.reader.columns import KINDS, Column
from treeviz.datasets.reader.delimited import SEPARATORS
from treeviz.datasets.reader.grid import MOST_BYTES, MOST_CLASSES, MOST_COLUMNS, MOST_ROWS
from treeviz.datasets.reader.numbers import MARKS
from treeviz.datasets.reader.survey import Survey
from treeviz.datasets.reader.wording import counted, quoted

Use = Callable[[Dataset | None], None]

LIMITS = (
    f"CSV, TSV, delimited text or XLSX, up to {MOST_BYTES >> 20} MB, {MOST_ROWS:,} rows, "
    f"{MOST_COLUMNS} columns and {MOST_CLASSES} classes. "
    "Your table stays in memory for this visit, and no other visitor can see it."
)
FIRST_ROWS = 50
ROW_HEIGHT, ROWS_IN_VIEW = 30, 11
# Streamlit's alerts read Markdown, so users' text goes in plain containers that look like them.
STYLE = """<style>
.st-key-data_ready, .st-key-data_problem, .st-key-data_refusal, .st-key-data_notices {
  padding: 0.5rem 0.9rem; border-radius: 0.4rem; gap: 0.2rem;
  border-left: 4px solid var(--tone); background: color-mix(in srgb, var(--tone) 12%, transparent);
  --tone: #d6334a;
}
.st-key-data_ready { --tone: #12996b; }
.st-key-data_notices { --tone: #3b82d6; max-height: 12rem; overflow-y: auto; }
.st-key-data_page { gap: 0.7rem; }
.st-key-data_drop section {
  min-height: 36vh; flex-direction: column; align-items: center; justify-content: center;
  border: 2px dashed #8f78f5; background: color-mix(in srgb, #8f78f5 8%, transparent);
}
.st-key-data_drop section > * { flex: none; align-self: center; }
.st-key-data_drop section::before { content: "Drop a table here"; font-size: 1.6rem; }
</style>"""


@dataclass(frozen=True)
class Upload:
    """A file, the user's corrections, and what comes of them: a dataset or a problem."""

    raw: bytes
    found: Survey
    reading: dict[str, Any] = field(default_factory=dict)  # the arguments of `examine`
    target: str | None = None
    task: Task | None = None
    use: dict[str, bool] = field(default_factory=dict)
    dataset: Dataset | None = None
    problem: str = ""

    def corrected(self, change: dict[str, Any]) -> "Upload":
        """Raises TableError if the file cannot be read that way."""
        match change:
            case {"target": name}:
                return replace(self, target=name, task=None)
            case {"task": task}:
                return replace(self, task=task)
            case {"use": use, "types": types}:
                if not types:
                    return replace(self, use=self.use | use)
                reading = self.reading | {"types": self.reading.get("types", {}) | types}
                return replace(self._read(reading), use=self.use | use)
            case {"decimal": _}:
                return self._read(self.reading | change)
        # Another sheet, header or separator makes other columns, so choices about them lapse.
        kept: dict[str, Any] = {} if "sheet" in change else self.reading | {"types": {}}
        fresh = replace(self._read(kept | change), use={}, task=None)
        names = [column.name for column in fresh.found.columns]
        return fresh if self.target in names else replace(fresh, target=None)

    def settled(self) -> "Upload":
        try:
            dataset = self.found.dataset(self.target, self.task, self.use)
        except TableError as error:
            return replace(self, dataset=None, problem=str(error))
        return replace(self, dataset=dataset, problem="")

    def _read(self, reading: dict[str, Any]) -> "Upload":
        return replace(self, found=examine(self.found.name, self.raw, **reading), reading=reading)


@dataclass
class Desk:
    """One visitor's state on this page."""

    shown: Upload | None = None
    in_use: Upload | None = None  # the last that gave a dataset
    change: dict[str, Any] | None = None  # asked for by a widget, and not yet made
    refusal: str = ""
    files: int = 0  # a new key empties the uploader
    tables: int = 0  # a new key clears the column editor


def data_page(use: Use) -> None:
    """Draw the page. `use` is told each time the lessons' table changes."""
    desk: Desk = st.session_state.setdefault("data_desk", Desk())
    st.html(STYLE)
    with st.container(key="data_page"):
        if desk.shown:
            intro, drop = st.columns([3, 2], vertical_alignment="center")
        else:
            intro, drop = st.container(), st.container(key="data_drop")
        intro.subheader("Bring your own table", anchor=False)
        intro.markdown(LIMITS)
        key = f"data_file_{desk.files}"
        file = drop.file_uploader("Your table", key=key, label_visibility="collapsed")
        status = st.container()
        if file or desk.change:
            with status, st.spinner("Reading the table…"):
                _update(desk, file, use)
            if file:
                _release_uploads()
                st.rerun()
        with status:
            _status(desk, use)
        if desk.shown:
            _controls(desk, desk.shown)
            _preview(desk, desk.shown)
        else:
            _welcome()


def _update(desk: Desk, file: Any, use: Use) -> None:
    upload, change, refusal = desk.shown, desk.change or {}, ""
    try:
        if file:
            raw = file.getvalue()
            upload = Upload(raw, examine(file.name, raw)).settled()
        elif upload:
            upload = upload.corrected(change).settled()
    except TableError as error:
        refusal = f"{quoted(file.name)} was not read." if file else "Nothing was changed."
        refusal += f" {error}"
    desk.change, desk.refusal = None, refusal
    desk.files += bool(file)
    desk.tables += bool(refusal) or "use" not in change
    desk.shown = upload
    if upload and upload.dataset and upload is not desk.in_use:
        desk.in_use = upload
        use(upload.dataset)


def _release_uploads() -> None:
    """Streamlit would keep every file, even a forgotten one, until the visit ends."""
    if context := get_script_run_ctx():
        context.uploaded_file_mgr.remove_session_files(context.session_id)


def _status(desk: Desk, use: Use) -> None:
    def forget() -> None:
        st.session_state.data_desk = Desk(files=desk.files, tables=desk.tables)
        use(None)

    def go_back() -> None:
        desk.shown, desk.refusal, desk.tables = desk.in_use, "", desk.tables + 1

    if desk.refusal:
        st.container(key="data_refusal").text(desk.refusal)
    if not desk.shown:
        return
    data = desk.shown.dataset
    key = "data_ready" if data else "data_problem"
    with st.container(key=key, horizontal=True, vertical_alignment="center"):
        if data:
            size = f"{counted(len(data.y), 'row')} and {counted(data.X.shape[1], 'feature')}"
            st.text(f"{quoted(data.name)} is ready for every lesson: {size}.", width="stretch")
        else:
            problem = f"{quoted(desk.shown.found.name)} cannot be used yet. {desk.shown.problem}"
            st.text(problem, width="stretch")
        if desk.in_use and not data:
            st.button("Back to the table in use", key="data_back", on_click=go_back)
        else:
            st.button("Forget this table", key="data_forget", on_click=forget)


def _controls(desk: Desk, upload: Upload) -> None:
    def bound(name: str, value: object) -> dict[str, Any]:
        """Arguments for a widget that shows `value` and asks for a change."""

        def ask() -> None:
            desk.change = {name: st.session_state[key]}

        key = f"data_{name}"
        st.session_state[key] = value
        return {"key": key, "on_change": ask}

    def choose(
        label: str, name: str, value: object, options: Sequence[Any], words: Any = str
    ) -> None:
        st.selectbox(label, options, format_func=words, width=170, **bound(name, value))

    found, target = upload.found, upload.found.target(upload.target)
    with st.container(horizontal=True):
        names = [column.name for column in found.columns]
        st.selectbox("Target", names, width=320, **bound("target", target.name))
        task = upload.task or default_task(target.values)
        choose("Predict as", "task", task, ["classes", "regression"])
        if found.sheet is not None:
            choose("Sheet", "sheet", found.sheet, found.sheets)
        else:
            choose("Separator", "separator", found.separator, list(SEPARATORS), SEPARATORS.get)
        choose("Decimal mark", "decimal", found.decimal, list(MARKS), MARKS.get)
        st.number_input("Header row (0 for none)", 0, width=170, **bound("header", found.header))


def _preview(desk: Desk, upload: Upload) -> None:
    if notices := upload.dataset.notices if upload.dataset else upload.found.notices:
        st.container(key="data_notices").text("\n".join(notices))
    left, right = st.columns(2)
    with left:
        st.markdown("**Columns** · tick those to use, and double-click a type to change it")
        _column_editor(desk, upload)
    with right:
        dates = any(column.kind == "date" for column in upload.found.columns)
        st.markdown(f"**First rows** · as they were understood{', with dates as years' * dates}")
        rows = pd.DataFrame({column.name: _first_cells(column) for column in upload.found.columns})
        st.dataframe(rows, hide_index=True, placeholder="", **_height(len(rows)))


def _column_editor(desk: Desk, upload: Upload) -> None:
    columns, target = upload.found.columns, upload.found.target(upload.target)
    left_out = upload.found.left_out(target, upload.use)
    roles = {name: f"left out: {reason}" for name, reason in left_out.items()}
    roles[target.name] = "target"
    frame = pd.DataFrame(
        {
            "Use": column.name not in left_out,
            "Column": column.name,
            "Type": column.kind,
            "Missing": len(column.values) - column.filled,
            "Role": roles.get(column.name, "feature"),
        }
        for column in columns
    )
    key = f"data_columns_{desk.tables}"

    def ask() -> None:
        def edits(heading: str) -> dict[str, Any]:
            rows = st.session_state[key]["edited_rows"].items()
            cells = ((int(at), row[heading]) for at, row in rows if heading in row)
            return {columns[at].name: new for at, new in cells if new != frame[heading][at]}

        use, types = edits("Use"), edits("Type")
        if target.name in use:
            del use[target.name]
            desk.refusal = "The target is always used. Choose another target first."
            desk.tables += 1
        if use or types:
            desk.change = {"use": use, "types": types}

    st.data_editor(
        frame,
        key=key,
        on_change=ask,
        hide_index=True,
        disabled=["Column", "Missing", "Role"],
        column_config={
            "Use": st.column_config.CheckboxColumn(width=62),
            "Column": st.column_config.TextColumn(width=205),
            "Type": st.column_config.SelectboxColumn(options=KINDS, required=True, width=90),
            "Missing": st.column_config.NumberColumn(width=65),
            "Role": st.column_config.TextColumn(width=205),
        },
        **_height(len(frame)),
    )


def _first_cells(column: Column) -> pd.Series:
    """As text, because the grid would round numbers to four decimals."""
    return column.values[:FIRST_ROWS].map(plain, na_action="ignore").astype("str")


def _height(rows: int) -> dict[str, Any]:
    return {"row_height": ROW_HEIGHT, "height": min(rows, ROWS_IN_VIEW) * ROW_HEIGHT + 36}


def _welcome() -> None:
    steps = {
        ":material/upload_file: Drop in the file as it was saved": "One row for each case, one "
        "column for each feature. Text, gaps, title rows and decimal commas are all fine.",
        ":material/fact_check: Check what was understood": "Choose the column to predict. "
        "Identifiers and free text are left out, and you can correct every reading.",
        ":material/account_tree: Open any lesson": "Watch a tree grow on your rows, see where "
        "it overfits, and read its rules.",
    }
    for card, (title, text) in zip(st.columns(3, border=True), steps.items(), strict=True):
        card.markdown(f":primary[**{title}**]\n\n{text}")
