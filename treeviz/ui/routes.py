"""The files that the app serves beside Streamlit's own. Each route works under any base path."""

import gzip
from importlib.metadata import version
from typing import NamedTuple
from weakref import WeakValueDictionary

from starlette.datastructures import MutableHeaders
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from treeviz.player import page, plotly_gzip
from treeviz.ui.shelf import Upload
from treeviz.ui.spreadsheet import to_csv

PLOTLY_FILE = f"plotly-{version('plotly')}.min.js"
EMPTY_PAGE = "empty-lesson.html"
MOST_KEPT = 3 << 20  # bytes of a file that fit in a tab's storage

# By their secrets. Nothing is stored for a download, so a table is served only while it is held.
_tables: WeakValueDictionary[str, Upload] = WeakValueDictionary()


class TablePaths(NamedTuple):
    understood: str
    original: str | None  # if it is small enough for a tab to keep


def table_paths(upload: Upload) -> TablePaths:
    """Where the one who is told them can fetch an upload."""
    _tables[upload.secret] = upload
    stem = f"table-{upload.secret}"
    return TablePaths(f"{stem}.csv", f"{stem}.raw" if len(upload.raw) <= MOST_KEPT else None)


def _table(request: Request) -> Response:
    upload = _tables.get(request.path_params["secret"])
    if not upload or not upload.dataset:
        return Response("This table is no longer held.", 404)
    content = to_csv(upload.dataset) if request.path_params["form"] == "csv" else upload.raw
    headers = {"Cache-Control": "no-store", "Content-Disposition": "attachment"}
    return Response(content, 200, headers, "application/octet-stream")


def _plotly(request: Request) -> Response:
    headers = {"Cache-Control": "public, max-age=31536000, immutable", "Vary": "Accept-Encoding"}
    if "gzip" not in request.headers.get("accept-encoding", ""):
        return Response(gzip.decompress(plotly_gzip()), 200, headers, "text/javascript")
    return Response(plotly_gzip(), 200, headers | {"Content-Encoding": "gzip"}, "text/javascript")


def _empty_page(request: Request) -> Response:
    return Response(page(), 200, {"Cache-Control": "no-cache"}, "text/plain")


def _announcing_plotly(app: ASGIApp) -> ASGIApp:
    """Have the browser fetch Plotly while Streamlit's page starts, and not only after that."""

    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_link(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                if headers.get("content-type", "").startswith("text/html"):
                    headers.append("Link", f"<{PLOTLY_FILE}>; rel=preload; as=script")
            await send(message)

        await app(scope, receive, send_with_link)

    return answer


MIDDLEWARE = [Middleware(_announcing_plotly)]
ROUTES = [
    Route(f"/{{base:path}}{PLOTLY_FILE}", _plotly),
    Route(f"/{{base:path}}{EMPTY_PAGE}", _empty_page),
    Route("/{base:path}table-{secret}.{form}", _table),
]
