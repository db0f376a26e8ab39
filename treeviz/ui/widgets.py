"""A Visit's controls as Streamlit's widgets."""

import re
from collections.abc import Callable
from functools import partial
from itertools import groupby
from typing import Any
from zlib import crc32

import streamlit as st

from treeviz.lessons.common.settings import Control

# Streamlit keeps a callback after its widget has gone, so this must hold nothing of the visitor's.
Change = Callable[[str, Any], None]

UNSENT = object()
NO_MARKDOWN = re.compile(r"[^\W_]+([ _'-][^\W_]+)*")


def open_page(title: str) -> None:
    """Each page has widgets of its own, which have yet to be told their values."""
    if st.session_state.get("page") != title:
        st.session_state.page = title
        _sent().clear()


def draw(controls: list[Control], change: Change) -> None:
    folds = {"": st.container()}
    for (fold, narrow), alike in groupby(controls, lambda control: (control.fold, control.narrow)):
        if fold not in folds:
            folds[fold] = st.expander(fold, key=f"fold {fold}")
        row = list(alike)
        places = folds[fold].columns(len(row), gap="xsmall") if narrow else [folds[fold]] * len(row)
        for place, control in zip(places, row, strict=True):
            with place:
                widget(control, change)


def widget(control: Control, change: Change, **more: Any) -> None:
    """A widget that always shows the control's value, and hands a new one to `change`."""
    name, choices = control.name, control.choices
    key = f"{name} {crc32(repr((control.label, choices)).encode())}"
    if control.kind == "button":
        st.button(control.label, key, on_click=change, args=(name, None), width="stretch")
        return
    # A widget that has just sent this value may be ahead of it already, so it is left alone.
    if _sent().pop(key, UNSENT) != control.value:
        st.session_state[key] = control.value
    if not NO_MARKDOWN.fullmatch(control.label):  # a label may be one of the user's own names
        st.text(control.label)
        more["label_visibility"] = "collapsed"
    if choices:
        more |= {"options": list(choices), "format_func": choices.get}
    if control.bounds:
        more |= zip(("min_value", "max_value", "step"), control.bounds, strict=True)
    if control.blank:
        more |= {"placeholder": control.blank} | CLEARABLE.get(control.kind, {})
    on_change = partial(_changed, change, name, key)
    WIDGETS[control.kind](
        control.label, key=key, on_change=on_change, help=control.help or None, **more
    )


def _changed(change: Change, name: str, key: str) -> None:
    value = _sent()[key] = st.session_state[key]
    change(name, value)


def _sent() -> dict[str, Any]:
    sent: dict[str, Any] = st.session_state.setdefault("sent", {})
    return sent


WIDGETS: dict[str, Callable[..., Any]] = {
    "menu": st.selectbox,
    "radio": st.radio,
    "several": st.multiselect,
    "switch": st.toggle,
    "number": st.number_input,
    "text": st.text_input,
}
CLEARABLE: dict[str, dict[str, None]] = {"menu": {"index": None}, "number": {"value": None}}
