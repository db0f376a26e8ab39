"""A lesson's page: its settings beside the player."""

import streamlit as st

from treeviz.ui import widgets
from treeviz.ui.session import Session, change_setting, tell_tab


def lesson_page(name: str) -> None:
    session = Session.current()
    visit, session.shelf.refusal = session.visit, ""
    with session.working("Growing trees…"):
        session.arrive(name)
        if not session.holding and (controls := visit.controls()):
            with st.sidebar:
                widgets.draw(controls, change_setting)
                st.container(key="about").text(visit.data.about if visit.data else "")
        view = None if session.holding else visit.view()
    tell_tab(session, view)
