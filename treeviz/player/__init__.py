"""The Scene, and the player that shows one in a browser. Nothing here knows about trees."""

from treeviz.player.page import page, plotly_gzip, script, stylesheet
from treeviz.player.scene import ALWAYS, Action, Chart, Mark, Notes, Scene, Slider, Span, mark, note

__all__ = [
    "ALWAYS",
    "Action",
    "Chart",
    "Mark",
    "Notes",
    "Scene",
    "Slider",
    "Span",
    "mark",
    "note",
    "page",
    "plotly_gzip",
    "script",
    "stylesheet",
]
