"""The site's HTML. Each page carries its opening pictures, so that it plays before Python loads."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from treeviz.datasets import Dataset
from treeviz.figures.theme import PALETTE
from treeviz.lessons import PAGES
from treeviz.lessons.menu import FIRST, menu
from treeviz.player import Html, join, tag
from treeviz.site.host import answer
from treeviz.visit import HOME, Visit

ASSETS = "assets"
APP_PAGES = "data", "worksheets"  # a link to one of these is told where it is
IN_THE_APP = (
    "Uploading a table, worksheets and the face-off with scikit-learn are in the treeviz app."
)
LOADING = (
    "Loading… If this stays, the site is incomplete, or this browser is too old or runs no scripts."
)
COLORS = "paper", "card", "faint", "edge", "muted", "ink", "accent", "glow"


def all_pages(own: dict[str, Dataset], addresses: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """By path. `addresses` has the address of each asset."""
    for name in PAGES:
        ready = json.dumps(_ready_made(name, own), separators=(",", ":"))
        yield f"{name}/index.html", _lesson(name, "../", ready, addresses)
        if name == HOME:
            yield "index.html", _lesson(name, "./", ready, addresses)
    for name in APP_PAGES:
        words = tag("p.site-why", IN_THE_APP, " ", tag("a", "Go to the lessons.", href="../"))
        yield f"{name}/index.html", _page(name, "../", addresses, words)


def colors() -> str:
    """The palette as CSS: light or dark as the computer is, unless the visitor has chosen."""
    light, dark = (
        f"color-scheme:{scheme};" + "".join(f"--{name}:{PALETTE[name][k]};" for name in COLORS)
        for k, scheme in enumerate(["light", "dark"])
    )
    return (
        f":root{{{light}}}:root.dark{{{dark}}}"
        f"@media (prefers-color-scheme:dark){{:root:not(.light){{{dark}}}}}"
    )


def _ready_made(page: str, own: dict[str, Dataset]) -> list[dict[str, Any]]:
    """The answer that opens each of a page's lessons, with the change that chooses it."""
    changes: list[tuple[str, Any]] = [("", None)]
    if len(PAGES[page]) > 1:
        chooser = Visit(page).controls()[0]
        changes = [(chooser.name, value) for value in chooser.choices]
    answers = []
    for name, value in changes:
        visit = Visit(page, tables=own)
        visit.change(name, value)
        visit.history.clear()
        answers.append(answer(visit) | {"change": name, "value": value})
    return answers


def _lesson(name: str, root: str, ready: str, addresses: Mapping[str, str]) -> str:
    asset = {file: f"{root}{ASSETS}/{address}" for file, address in addresses.items()}
    body = join(
        tag(
            "header",
            tag("b.site-name", "treeviz"),
            tag("button.site-fold", "Settings", type="button"),
            tag("nav", *_menu(root), aria_label="Lessons"),
            tag("p.site-status", aria_live="polite"),
            tag("a.site-offer", FIRST[1], href=f"{root}{FIRST[0]}/", data_page=FIRST[0]),
            tag(
                "button.site-theme",
                type="button",
                title="Light or dark",
                aria_label="Light or dark",
            ),
        ),
        tag(
            "aside",
            tag("div.site-controls"),
            tag("p.site-about"),
            tag(
                "p.site-elsewhere", IN_THE_APP, " ", tag("a", "Credits", href=asset["credits.txt"])
            ),
            aria_label="Settings",
        ),
        tag("main", tag("p.site-why.site-loading", LOADING, role="alert")),
        tag("script", Html(ready.replace("<", "\\u003c")), type="application/json", id="ready"),
    )
    scripts = (tag("script", src=asset[file], defer="") for file in ("plotly.js", "site.js"))
    return _page(name, root, addresses, body, *scripts)


def _menu(root: str) -> Iterator[Html]:
    for head, names in menu(PAGES).items():
        links = [tag("a", n.title(), href=f"{root}{n}/", data_page=n) for n in names]
        if head and len(links) > 1:
            yield tag("details", tag("summary", head), tag("div", *links))
        else:
            yield from links


def _page(name: str, root: str, addresses: Mapping[str, str], body: Html, *head: Html) -> str:
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{name.title()} · treeviz</title>
<link rel="icon" href="{root}{ASSETS}/{addresses["icon.svg"]}">
<link rel="stylesheet" href="{root}{ASSETS}/{addresses["site.css"]}">
{join(*head)}
<body class="site" data-page="{name}" data-home="{HOME}">
{body}
</body>
</html>
"""
