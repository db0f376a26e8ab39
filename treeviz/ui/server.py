"""The app's pages and routes, and how it is served."""

import gc
import gzip
import tomllib
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import streamlit as st
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from treeviz.lessons import LESSONS
from treeviz.player import plotly_gzip
from treeviz.ui.data_page import data_page
from treeviz.ui.lesson_page import lesson_page
from treeviz.ui.mount import PLOTLY_FILE
from treeviz.ui.privacy import forget_when_gone, lifespan
from treeviz.ui.visit import Visit

HERE = Path(__file__).parent
STYLE = f"<style>{(HERE / 'app.css').read_text('utf-8')}</style>"
ICON = (HERE / "icon.svg").read_text("utf-8")

# A Scene is many small objects, and the collections that they set off need not walk every module.
gc.freeze()


def main() -> None:
    st.set_page_config(page_icon=ICON, layout="wide", initial_sidebar_state=250)
    st.html(STYLE)
    pages = [
        st.Page(
            partial(lesson_page, name),
            title=name.title(),
            url_path=name,
            default=name == "grow",
        )
        for name in LESSONS
    ]
    pages.append(st.Page(_data, title="Data", url_path="data"))
    page = st.navigation(pages, position="top")
    st.set_page_config(page_title=f"{page.title} · treeviz")
    page.run()


def _data() -> None:
    visit = Visit.current()
    forget_when_gone()
    data_page(visit.use_upload)
    visit.write_link()


def _plotly(request: Request) -> Response:
    headers = {"Cache-Control": "public, max-age=31536000, immutable", "Vary": "Accept-Encoding"}
    if "gzip" not in request.headers.get("accept-encoding", ""):
        return Response(gzip.decompress(plotly_gzip()), 200, headers, "text/javascript")
    return Response(plotly_gzip(), 200, headers | {"Content-Encoding": "gzip"}, "text/javascript")


ROUTES = [Route(f"/{{base:path}}{PLOTLY_FILE}", _plotly)]  # under any server.baseUrlPath


def serve(host: str, port: int | None) -> None:
    """Run the app with the settings that `streamlit run app.py` gets from the checkout."""
    folders = HERE.parent / "config", HERE.parents[1] / ".streamlit"  # in a wheel, in a checkout
    file = next(path for folder in folders if (path := folder / "config.toml").exists())
    config = dict(_dotted(tomllib.loads(file.read_text("utf-8"))))
    config |= {"server.address": host} | ({"server.port": port} if port else {})
    st.App(main, routes=ROUTES, lifespan=lifespan).run(config=config)


def _dotted(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _dotted(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value
