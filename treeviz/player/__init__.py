"""The Scene, and the player that shows one in a browser. Nothing here knows about trees."""

from treeviz.player.excerpt import excerpt
from treeviz.player.markup import Html, join, tag
from treeviz.player.mathml import powers, typeset
from treeviz.player.page import markup_style, page, plotly_gzip, script, stylesheet
from treeviz.player.scene import (
    ALWAYS,
    Action,
    Aside,
    Blocks,
    Chart,
    Link,
    Mark,
    Notes,
    Panel,
    Part,
    Question,
    Scene,
    Slider,
    Span,
    Working,
    block,
    mark,
    note,
)

__all__ = [
    "ALWAYS",
    "Action",
    "Aside",
    "Blocks",
    "Chart",
    "Html",
    "Link",
    "Mark",
    "Notes",
    "Panel",
    "Part",
    "Question",
    "Scene",
    "Slider",
    "Span",
    "Working",
    "block",
    "excerpt",
    "join",
    "mark",
    "markup_style",
    "note",
    "page",
    "plotly_gzip",
    "powers",
    "script",
    "stylesheet",
    "tag",
    "typeset",
]
