"""HTML in which text stays text: whatever is not already `Html` is escaped."""

from html import escape

EMPTY = {"br", "input", "meta"}  # elements that have no end tag


class Html(str):
    """Markup that is safe to show. Make it with `tag` and `join`, never from a user's text."""


def join(*parts: str) -> Html:
    return Html("".join(p if isinstance(p, Html) else escape(p, quote=False) for p in parts))


def tag(element: str, /, *children: str, **attributes: str | float | None) -> Html:
    """`tag("td.lit", name, data_pick=id)`: classes follow dots, and None is no attribute."""
    name, *classes = element.split(".")
    given = {"class": " ".join(classes).strip() or None} | attributes
    start = name + "".join(
        f' {key.replace("_", "-")}="{escape(str(value))}"'
        for key, value in given.items()
        if value is not None
    )
    return Html(f"<{start}>" if name in EMPTY else f"<{start}>{join(*children)}</{name}>")
