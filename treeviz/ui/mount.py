"""The player as a Streamlit component."""

from collections.abc import Callable
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

import streamlit as st

from treeviz.player import script, stylesheet

PLOTLY_FILE = f"plotly-{version('plotly')}.min.js"
KEY = "player"

Report = dict[str, Any]  # the Scene's token, the notch, whether presenting, and a pick's id


@cache
def _component() -> Callable[..., object]:
    js = script(Path(__file__).with_suffix(".js").read_text("utf-8"))
    return st.components.v2.component("player", css=stylesheet(), js=js, isolate_styles=False)


def mount(hear: Callable[[Report], None], **data: Any) -> None:
    """Show the player. `hear` is told when the slider rests and when a mark is picked."""

    def heard(name: str) -> None:
        if report := st.session_state[KEY].get(name):
            hear(report)

    _component()(
        key=KEY,
        data={"plotly": PLOTLY_FILE, **data},
        on_notch_change=lambda: heard("notch"),
        on_pick_change=lambda: heard("pick"),
    )
