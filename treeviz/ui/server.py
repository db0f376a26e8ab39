"""The app's pages, and how it is served."""

import gc
import tomllib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, Literal

import streamlit as st

from treeviz.lessons import PAGES
from treeviz.lessons.menu import FIRST, menu
from treeviz.ui.internals import stop_address_lookup, stop_keeping_sent_messages
from treeviz.ui.lesson_page import lesson_page
from treeviz.ui.privacy import lifespan
from treeviz.ui.routes import MIDDLEWARE, ROUTES
from treeviz.ui.widgets import open_page
from treeviz.ui.worksheets_page import worksheets_page
from treeviz.visit import HOME


def data_page() -> None:
    from treeviz.ui import data_page  # and with it pandas, for which no lesson should wait

    data_page.data_page()


HERE = Path(__file__).parent
STYLE = f"<style>{(HERE / 'app.css').read_text('utf-8')}</style>"
# Not a :has() in app.css, which would search the whole page at each step of a slider.
ROOM_FOR_OFFER = "<style>.stAppToolbar nav { margin-right: 12.5rem }</style>"
ICON = (HERE / "icon.svg").read_text("utf-8")
SIDEBAR_WIDTH = 250  # pixels
DRAW: dict[str, Callable[[], None]] = {  # each page, by its name in the address
    **{name: partial(lesson_page, name) for name in PAGES},
    "data": data_page,
    "worksheets": worksheets_page,
}

stop_address_lookup()
stop_keeping_sent_messages()
# A Scene is many small objects, and the collections that they set off need not walk every module.
gc.freeze()


def main() -> None:
    # Streamlit folds the sidebar by the screen's width alone, and a phone on its side is wide.
    is_phone = "Mobi" in st.context.headers.get("User-Agent", "")
    sidebar: Literal["collapsed"] | int = "collapsed" if is_phone else SIDEBAR_WIDTH
    st.set_page_config(page_icon=ICON, layout="wide", initial_sidebar_state=sidebar)
    st.html(STYLE)
    pages = {
        name: st.Page(draw, title=name.title(), url_path=name, default=name == HOME)
        for name, draw in DRAW.items()
    }
    groups = {head: [pages[name] for name in names] for head, names in menu(pages).items()}
    page = st.navigation(groups, position="top", expanded=True)
    st.set_page_config(page_title=f"{page.title} · treeviz")
    open_page(page.title)
    offer = st.container(key="offer")  # on every page, so that the player keeps its place below
    if page.title == pages[HOME].title:
        offer.page_link(pages[FIRST[0]], label=FIRST[1])
        st.html(ROOM_FOR_OFFER)
    page.run()


def serve(host: str, port: int | None) -> None:
    """Run the app with the settings that `streamlit run app.py` gets from the checkout."""
    folders = HERE.parent / "config", HERE.parents[1] / ".streamlit"  # in a wheel, in a checkout
    file = next(path for folder in folders if (path := folder / "config.toml").exists())
    config = dict(_dotted(tomllib.loads(file.read_text("utf-8"))))
    config |= {"server.address": host} | ({"server.port": port} if port else {})
    st.App(main, routes=ROUTES, middleware=MIDDLEWARE, lifespan=lifespan).run(config=config)


def _dotted(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _dotted(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value
