"""One palette, and the Plotly layouts and traces that every picture starts from."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from treeviz.cart import Table
from treeviz.cart.arrays import Floats, Ints
from treeviz.figures import text
from treeviz.figures.numbers import apart
from treeviz.player import Chart, mark

Style = dict[str, Any]

PAPER = ("#ffffff", "#0e1117")

# Targets are never orange (the newest cut), yellow (what the words point to) or red (the folds).
# These are after Okabe and Ito's and Paul Tol's colour-blind-safe sets.
CLASSES = [
    ("#0072b2", "#4aa8ea"),
    ("#cc4f8e", "#f08fbe"),
    ("#009e73", "#2fcfa0"),
    ("#7a4b2a", "#c19a7a"),
    ("#4b2fa0", "#9a86f0"),
    ("#3fb4d8", "#a4e4f7"),
    ("#882255", "#c9588f"),
    ("#116b33", "#5aa861"),
    ("#7d8590", "#aab2bd"),
    ("#aa44cc", "#d98cf2"),
    ("#0b5f66", "#5f9ea6"),
    ("#1d2733", "#f2f4f7"),
]
SYMBOLS = [
    *("circle", "square", "diamond", "triangle-up", "triangle-down", "cross", "x"),
    *("star", "pentagon", "hourglass", "bowtie", "triangle-left", "triangle-right"),
]
SHADES = ["#61207f", "#4a48a8", "#2f70b8", "#2196b4", "#17ab94", "#3cc468", "#8fe08a"]

# On paper, a class's regions are also hatched, with one of these filled paths in each square tile.
HATCH_TILE = 8
_RISING = "M0 7.4L7.4 0H8v.6L.6 8H0zM0 0h.6L0 .6zM8 8h-.6L8 7.4z"
_FALLING = "M0 0h.6L8 7.4V8h-.6L0 .6zM8 0v.6L7.4 0zM0 8v-.6L.6 8z"
_UPRIGHT, _LEVEL = "M3.6 0h.8v8h-.8z", "M0 3.6h8v.8H0z"
HATCHES = [
    _RISING,
    "M1 2a1 1 0 0 0 2 0a1 1 0 0 0-2 0M5 6a1 1 0 0 0 2 0a1 1 0 0 0-2 0",  # dots
    _FALLING,
    _UPRIGHT,
    _RISING + _FALLING,
    _LEVEL,
    _UPRIGHT + _LEVEL,
    "M2 2h4v4H2z",  # squares
    "M0 1.5h4v1H0zM4 5.5h4v1H4z",  # dashes
    "M4 1.5L7 6.5H1z",  # triangles
    "M0 5L4 1L8 5v1.2L4 2.2L0 6.2z",  # zigzags
    "M1.5 0h1v4h-1zM5.5 4h1v4h-1z",  # rain
]
CLASS_GREYS = ["#000000", "#7a7a7a", "#404040"]  # in turn; symbols tell the rest apart


class Color(NamedTuple):
    light: str
    dark: str
    grey: str  # in a black-and-white picture
    hatch: str = ""  # of an area in a saved picture, so that it needs no colour
    dash: str = ""  # of a curve there


def _mix(color: str, paper: str, share: float) -> str:
    parts = [(int(color[i : i + 2], 16), int(paper[i : i + 2], 16)) for i in (1, 3, 5)]
    return "#" + "".join(f"{round(share * a + (1 - share) * b):02x}" for a, b in parts)


def _with_tints(name: str, color: Color, share: float) -> dict[str, Color]:
    light, dark = _mix(color.light, PAPER[0], share), _mix(color.dark, PAPER[1], share + 0.06)
    grey = PAPER[0] if color.hatch else _mix(color.grey, PAPER[0], 0.8 * share)
    return {name: color, f"{name}-tint": Color(light, dark, grey, color.hatch)}


PALETTE = {
    "paper": Color(*PAPER, "#ffffff"),
    "clear": Color("rgba(0,0,0,0)", "rgba(0,0,0,0)", "rgba(0,0,0,0)"),
    "ink": Color("#1c2230", "#f0f2f6", "#000000"),
    "muted": Color("#586174", "#a6aebd", "#444444"),
    "edge": Color("#a3abba", "#636d80", "#999999"),
    "faint": Color("#dce0e8", "#2d3442", "#dddddd"),
    "ghost": Color("#d9dde6", "#343c4c", "#dddddd"),
    "card": Color("#f3f5f9", "#1a1f2a", "#f4f4f4"),
    "accent": Color("#5b3fd6", "#a996ff", "#555555", dash="9px,4px"),
    "glow": Color("#e4defb", "#352c62", "#e2e2e2"),
    "veil": Color("rgba(91,63,214,0.16)", "rgba(169,150,255,0.22)", "rgba(0,0,0,0.18)"),
    "haze": Color("rgba(88,97,116,0.16)", "rgba(166,174,189,0.2)", "rgba(0,0,0,0.08)"),
    "checked": Color("#c62828", "#ff6b6b", "#222222", dash="2px,3px"),
    "checked-veil": Color("rgba(198,40,40,0.35)", "rgba(255,107,107,0.45)", "rgba(0,0,0,0.3)"),
    "newest": Color("#f07800", "#ff9a2e", "#000000"),
    "flag": Color("#f0cf00", "#ffe838", "#bbbbbb"),
    "flag-tint": Color("#fff06a", "#3a3505", "#d4d4d4"),  # under words, which are white in the dark
}
# A residual's sign. These are the two ends of the shades of a number.
PALETTE |= _with_tints("above", Color("#0d9470", "#4fd6a4", "#000000"), 0.16)
PALETTE |= _with_tints("below", Color("#7a2d9c", "#c48ae6", "#7a7a7a"), 0.16)
for _index, (_pair, _hatch) in enumerate(zip(CLASSES, HATCHES, strict=True)):
    _grey = CLASS_GREYS[_index % len(CLASS_GREYS)]
    PALETTE |= _with_tints(f"class{_index}", Color(*_pair, _grey, _hatch), 0.27)
for _index, _shade in enumerate(SHADES):
    _grey = _mix("#000000", "#c4c4c4", 1 - _index / (len(SHADES) - 1))
    PALETTE |= _with_tints(
        f"shade{_index}", Color(_shade, _mix(_shade, "#ffffff", 0.85), _grey), 0.42
    )


@dataclass(frozen=True)
class Paint:
    """Which colour stands for which target value: one a class, or one a band of numbers."""

    names: Sequence[str]
    colors: Sequence[str]
    edges: Floats | None = None

    @classmethod
    def of(cls, table: Table) -> "Paint":
        return (
            cls.of_numbers(table.y) if table.classes is None else cls.of_classes(table.class_names)
        )

    @classmethod
    def of_classes(cls, classes: Sequence[str]) -> "Paint":
        names = text.short_names(classes, 40)
        return cls(names, [f"class{k % len(CLASSES)}" for k in range(len(names))])

    @classmethod
    def of_numbers(cls, y: Floats) -> "Paint":
        shares = np.arange(1, len(SHADES)) / len(SHADES)
        edges = np.unique(np.quantile(y, shares, method="higher"))
        if len(edges) > 1 and edges[0] == y.min():  # the band below it would be empty
            edges = edges[1:]
        labels = apart(edges)
        names = [f"< {labels[0]}", *(f"{a} to {b}" for a, b in pairwise(labels)), f"≥ {labels[-1]}"]
        spread = np.linspace(0, len(SHADES) - 1, len(names)).round().astype(int)
        return cls(names, [f"shade{k}" for k in spread], edges)

    @property
    def regression(self) -> bool:
        return self.edges is not None

    def group(self, values: ArrayLike) -> Ints:
        if self.edges is None:
            return np.asarray(values, dtype=np.intp)
        return np.asarray(np.searchsorted(self.edges, values, side="right"))

    def color(self, value: float) -> str:
        return self.colors[int(self.group(value))]

    def symbol(self, group: int) -> str:
        return SYMBOLS[group % len(SYMBOLS) if self.edges is None else 0]

    def legend(self, group: int) -> str:
        """A legend has room for as many names as there are colours; hovers give the rest."""
        return text.short_names(self.names, 24)[group] if len(self.names) <= len(CLASSES) else ""


def line(color: str, width: float = 2, dash: str = "solid", name: str = "") -> Style:
    return {"mode": "lines", "line": {"color": color, "width": width, "dash": dash}, "name": name}


def area(color: str, name: str = "") -> Style:
    return {"mode": "none", "fill": "toself", "fillcolor": color, "name": name}


def dots(
    color: str,
    size: float = 8,
    symbol: str = "circle",
    name: str = "",
    rim: tuple[str, float] = ("paper", 0.8),
) -> Style:
    edge = {"color": rim[0], "width": rim[1]}
    marker = {"color": color, "size": size, "symbol": symbol, "opacity": 1, "line": edge}
    return {"mode": "markers", "marker": marker, "name": name}


def words(color: str = "ink", position: str = "middle center") -> Style:
    font = {"color": color}
    return {"mode": "text", "textposition": position, "textfont": font, "cliponaxis": False}


def add_key(chart: Chart, style: Style) -> None:
    """A legend entry with no marks of its own."""
    chart.draw(style, [mark(None, None)])


def divider(along: str, at: float) -> Style:
    """A dotted line across a whole chart, at a value of its x or its y axis."""
    other = "y" if along == "x" else "x"
    ends = {f"{along}0": at, f"{along}1": at, f"{other}0": 0, f"{other}1": 1}
    return {"type": "line", f"{other}ref": "paper", "line": line("muted", 1, "dot")["line"], **ends}


def axis(
    low: float,
    high: float,
    title: str = "",
    ticks: dict[float, str] | None = None,
    grid: bool = False,
) -> Style:
    """An axis with a fixed range, so that nothing moves under the slider. No ticks hides it."""
    return {
        "type": "linear",
        "range": [low, high],
        "visible": ticks is not None,
        "title": {"text": title, "standoff": 9, "font": {"size": 14}},
        "tickvals": list(ticks or ()),
        "ticktext": list((ticks or {}).values()),
        "tickfont": {"color": "muted", "size": 13},
        "showgrid": grid,
        "gridcolor": "faint",
        "showline": True,
        "linecolor": "edge",
        "zeroline": False,
        "automargin": True,
    }


def layout(across: Style, up: Style) -> Style:
    titles = across["title"], up["title"]
    titles[0]["text"], titles[1]["text"] = text.short_names((each["text"] for each in titles), 36)
    legend = {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom", "itemsizing": "constant"}
    return {
        "xaxis": across,
        "yaxis": up,
        "margin": {"l": 2, "r": 8, "t": 4, "b": 2},
        "paper_bgcolor": "paper",
        "plot_bgcolor": "paper",
        "showlegend": True,
        "legend": legend
        | {"traceorder": "grouped", "tracegroupgap": 0, "font": {"size": 13}, "bgcolor": "clear"},
    }
