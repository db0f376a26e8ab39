"""One palette, and the Plotly layouts and traces that every picture starts from."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from treeviz.cart import Table
from treeviz.cart.arrays import Floats, Ints
from treeviz.figures import text
from treeviz.figures.numbers import apart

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


def _mix(color: str, paper: str, share: float) -> str:
    parts = [(int(color[i : i + 2], 16), int(paper[i : i + 2], 16)) for i in (1, 3, 5)]
    return "#" + "".join(f"{round(share * a + (1 - share) * b):02x}" for a, b in parts)


def _with_tints(name: str, pair: tuple[str, str], share: float) -> dict[str, tuple[str, str]]:
    tint = (_mix(pair[0], PAPER[0], share), _mix(pair[1], PAPER[1], share + 0.06))
    return {name: pair, f"{name}-tint": tint}


PALETTE = {
    "paper": PAPER,
    "clear": ("rgba(0,0,0,0)", "rgba(0,0,0,0)"),
    "ink": ("#1c2230", "#f0f2f6"),
    "muted": ("#586174", "#a6aebd"),
    "edge": ("#a3abba", "#636d80"),
    "faint": ("#dce0e8", "#2d3442"),
    "ghost": ("#d9dde6", "#343c4c"),
    "card": ("#f3f5f9", "#1a1f2a"),
    "accent": ("#5b3fd6", "#a996ff"),
    "glow": ("#e4defb", "#352c62"),
    "veil": ("rgba(91,63,214,0.16)", "rgba(169,150,255,0.22)"),
    "haze": ("rgba(88,97,116,0.16)", "rgba(166,174,189,0.2)"),
    "ring": ("rgba(28,34,48,0.75)", "rgba(240,242,246,0.8)"),
    "checked": ("#c62828", "#ff6b6b"),
    "checked-veil": ("rgba(198,40,40,0.35)", "rgba(255,107,107,0.45)"),
    "newest": ("#f07800", "#ff9a2e"),
    "flag": ("#f0cf00", "#ffe838"),
    "flag-tint": ("#fff06a", "#3a3505"),  # under words, which are white in the dark
}
for _index, _pair in enumerate(CLASSES):
    PALETTE |= _with_tints(f"class{_index}", _pair, 0.27)
for _index, _shade in enumerate(SHADES):
    PALETTE |= _with_tints(f"shade{_index}", (_shade, _mix(_shade, "#ffffff", 0.85)), 0.42)


@dataclass(frozen=True)
class Paint:
    """Which colour stands for which target value: one a class, or one a band of numbers."""

    names: Sequence[str]
    colors: Sequence[str]
    edges: Floats | None = None

    @classmethod
    def of(cls, table: Table) -> "Paint":
        if table.classes is not None:
            names = [text.name(name, 40) for name in table.class_names]
            return cls(names, [f"class{k % len(CLASSES)}" for k in range(len(names))])
        shares = np.arange(1, len(SHADES)) / len(SHADES)
        edges = np.unique(np.quantile(table.y, shares, method="higher"))
        if len(edges) > 1 and edges[0] == table.y.min():  # the band below it would be empty
            edges = edges[1:]
        labels = apart(edges)
        names = [f"< {labels[0]}", *(f"{a} to {b}" for a, b in pairwise(labels)), f"≥ {labels[-1]}"]
        spread = np.linspace(0, len(SHADES) - 1, len(names)).round().astype(int)
        return cls(names, [f"shade{k}" for k in spread], edges)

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
        return text.name(self.names[group], 24) if len(self.names) <= len(CLASSES) else ""


def line(color: str, width: float = 2, dash: str = "solid", name: str = "") -> Style:
    return {"mode": "lines", "line": {"color": color, "width": width, "dash": dash}, "name": name}


def area(color: str, name: str = "") -> Style:
    return {"mode": "none", "fill": "toself", "fillcolor": color, "name": name}


def dots(
    color: str,
    size: float | Sequence[float] = 8,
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
        "title": {"text": text.name(title, 36), "standoff": 9, "font": {"size": 14}},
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
