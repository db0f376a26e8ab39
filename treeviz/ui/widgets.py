"""A Visit's controls as Streamlit's widgets."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby
from typing import Any
from zlib import crc32

import streamlit as st

from treeviz.lessons.common.settings import Control
from treeviz.ui.internals import release_old_widgets

# Streamlit keeps a callback after its widget has gone, so this must hold nothing of the visitor's.
Change = Callable[[str, Any], None]

NO_MARKDOWN = re.compile(r"[^\W_]+([ _'-][^\W_]+)*")
WIDGETS: dict[str, Callable[..., Any]] = {
    "menu": st.selectbox,
    "radio": st.radio,
    "several": st.multiselect,
    "switch": st.toggle,
    "number": st.number_input,
    "text": st.text_input,
}
CLEARABLE: dict[str, dict[str, None]] = {"menu": {"index": None}, "number": {"value": None}}


@dataclass
class OnPage:
    """What is known of one page's widgets, by their keys. Each page has widgets of its own."""

    title: str = ""
    values: dict[str, Any] = field(default_factory=dict)  # as last shown or sent
    sent: set[str] = field(default_factory=set)  # changed by the visitor since they were drawn


def open_page(title: str) -> None:
    if _on_page().title != title:
        st.session_state.on_page = OnPage(title)


def forget() -> None:
    """Drop the choices and the values of all earlier widgets."""
    _on_page().values.clear()
    _on_page().sent.clear()
    release_old_widgets()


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
    _show(key, control.value)
    if not NO_MARKDOWN.fullmatch(control.label):  # a label may be one of the user's own names
        st.text(control.label)
        more["label_visibility"] = "collapsed"
    if choices:
        more |= {"options": list(choices), "format_func": choices.get}
    if control.bounds:
        more |= zip(("min_value", "max_value", "step"), control.bounds, strict=True)
    if control.blank:
        more |= {"placeholder": control.blank} | CLEARABLE.get(control.kind, {})
    more |= {"on_change": partial(_changed, change, name, key), "help": control.help or None}
    WIDGETS[control.kind](control.label, key=key, **more)


def _show(key: str, value: Any) -> None:
    """A widget that has just sent this very value may be ahead of it already: leave it alone."""
    page = _on_page()
    if key not in page.sent or page.values[key] != value:
        st.session_state[key] = page.values[key] = value
    page.sent.discard(key)


def _changed(change: Change, name: str, key: str) -> None:
    """After a run that was cut short, Streamlit also reports widgets that nobody has touched."""
    page, value = _on_page(), st.session_state[key]
    if value != page.values.get(key, value):
        page.values[key] = value
        page.sent.add(key)
        change(name, value)


def _on_page() -> OnPage:
    page: OnPage = st.session_state.setdefault("on_page", OnPage())
    return page
