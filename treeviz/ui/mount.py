"""The browser's side of the app, as a Streamlit component."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st

from treeviz.player import script, stylesheet
from treeviz.ui.internals import CONNECTION
from treeviz.ui.routes import EMPTY_PAGE, PLOTLY_FILE
from treeviz.visit import HOME

KEY = "player"

Message = dict[str, Any]  # as tab.js sends them


@cache
def _component() -> Callable[..., object]:
    js = script(
        *(Path(__file__).with_name(name).read_text("utf-8") for name in ("tab.js", "mount.js"))
    )
    return st.components.v2.component("player", css=stylesheet(), js=js, isolate_styles=False)


def mount(receive: Callable[[str, list[Message]], None], **data: Any) -> None:
    def heard() -> None:
        if post := st.session_state[KEY].get("post"):
            receive(post["to"], post["messages"])

    fixed = {"plotly": PLOTLY_FILE, "emptyPage": EMPTY_PAGE, "connection": CONNECTION, "home": HOME}
    # In a list, since Streamlit imports pandas to search a dict for DataFrames.
    _component()(key=KEY, data=[fixed | data], on_post_change=heard)
