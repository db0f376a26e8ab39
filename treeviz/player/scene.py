"""A Scene: pictures, one slider, and the notches at which each mark shows.

Text is plain, and the player escapes it, unless it is `Html`. Colours are names from the Scene's
palette, and sizes are for 13 px type: the player picks light or dark and scales them to the screen.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, is_dataclass
from typing import Any, Literal

from treeviz.player.markup import Html

Span = Sequence[int]
"""The notches from the first number up to, but not including, the second."""

Mark = dict[str, Any]

ALWAYS: Span = (0, 1_000_000)


def mark(x: Any, y: Any, on: Span = ALWAYS, **more: Any) -> Mark:
    """A point, or a path if x and y are lists; it may carry `text`, a `tip` and an `id`.

    A point with a `scale` is that many times the size of its trace's marker.
    In a filled trace, two points are the corners of a box or, given a `width`, a stroke's ends.
    At a step forward, such a mark may grow from its first point along the axes that it `enters` by
    ("x", "y" or "xy"), and shrink to its second along those that it `exits` by.
    """
    return {"x": x, "y": y, **more} if on is ALWAYS else {"x": x, "y": y, "on": on, **more}


def note(head: str, text: str = "", on: Span = ALWAYS, **more: Any) -> Mark:
    """A line of a Notes panel: a bold head, then text.

    It may carry a bold `tail`, an `id`, a `color` and a `bar` from 0 to 1, or be `code`.
    """
    return {"head": head, "text": text, "on": on, **more}


def block(html: Html, on: Span = ALWAYS) -> Mark:
    """A part of a Blocks panel."""
    return {"html": html, "on": on}


@dataclass
class Chart:
    """A Plotly figure whose traces are filled, at each notch, from the marks that show."""

    title: str
    layout: dict[str, Any]
    layers: list[dict[str, Any]] = field(default_factory=list)
    cards: list[Mark] = field(default_factory=list)
    bars: dict[str, list[tuple[str, float]]] = field(default_factory=dict)  # under cards, by id
    hangs: bool = False  # from y = 1, and is stretched until its lowest card is near y = 0
    opens: bool = False  # whether a click on it opens the Working
    # Where each notch lies on one axis, so that dragging across the picture moves the slider.
    drag: dict[Literal["x", "y"], Sequence[float | None]] = field(default_factory=dict)

    def draw(
        self,
        trace: dict[str, Any],
        marks: Iterable[Mark],
        when: Literal["always", "hovered", "lit"] = "always",
    ) -> None:
        """Add a scatter trace above the others. Lit marks are the hovered one and its chain."""
        if shown := [m for m in marks if "on" not in m or m["on"][0] < m["on"][1]]:
            self.layers.append({"trace": trace, "marks": shown, "when": when})

    def card(
        self,
        x: float,
        y: float,
        wordings: Sequence[tuple[str, str]],
        on: Span = ALWAYS,
        fill: str = "paper",
        line: str = "clear",
        **more: Any,
    ) -> None:
        """Add a label, which takes the first (bold, plain) wording that overlaps no other.

        If none fits it is left out or, given a `dot` size, drawn as a dot, which may be `solid`.
        It may carry an `id`, a `zoom` box [x0, x1, y0, y1], a `side` (dx, dy) of its point on
        which to stand, and the id of a card that it `needs`: it has no words while that has none.
        A dot that comes `first` has the first pick of the room, and a label that must stay
        `within` [x0, x1] takes no wider wording. One that finds no room at its point may stand
        `beside` the card of that id. One that `enters` slides out of the card that it needs.
        """
        if on[0] < on[1]:
            unique = list(dict.fromkeys(wordings))
            self.cards.append(mark(x, y, on, wordings=unique, fill=fill, line=line, **more))


@dataclass
class Notes:
    """A panel of text: a list down the page, or chips `across` it."""

    title: str
    notes: list[Mark]
    across: bool = False


@dataclass
class Blocks:
    """A panel of tables, formulas and other markup, in the largest type that fits.

    A click on an element with `data-pick` is reported like that of a mark. So is a form with one,
    when it is sent: as its id, a colon and the text of its field. When a block appears, an
    element with `data-focus` takes the keyboard ("all" also selects its text), and one with
    `data-reveal` is scrolled into view. A button's `aria-keyshortcuts` works inside its panel, and
    a link's `data-to` is placed by the host, as a `Link` is.
    """

    title: str
    blocks: list[Mark]
    fitted: bool = True  # if not, the type keeps its size and the panel is as tall as it needs


@dataclass(frozen=True)
class Working:
    """The arithmetic behind a Scene's figures: a panel that opens, and shows one sheet at a time.

    Its thousands of lines have few shapes. So a shape is typeset once, as a form with the blanks
    {0}, {1} and so on, and a line is the number of its form and then what fills the blanks.
    """

    grid: str  # the Scene's while this is open; it has the area "working", and may drop panels
    figures: Sequence[Mapping[str, str]]  # by notch: words of the caption, and the sheets they open
    sheets: Mapping[str, tuple[str, Sequence[int]]]  # a title and lines, by a mark's id or another
    lines: Sequence[Sequence[int | str]]
    forms: Sequence[Html]


Panel = Chart | Notes | Blocks


@dataclass(frozen=True)
class Aside:
    """Panels that a tab or a click brings up where no Python listens, as in a saved file.

    They stand in for the Scene's own of the same name. One that is named by a mark's id opens at
    a click on that mark.
    """

    tab: str  # the label of its button, which several may share
    grid: str  # the Scene's while this is open; it may drop panels
    panels: Mapping[str, Panel]
    # So that the Scene's panels need no copies: their new titles, by name, and by id the changes
    # to their cards. A card gives way to one copy for each set of changes.
    titles: Mapping[str, str] = field(default_factory=dict)
    cards: Mapping[str, Sequence[Mark]] = field(default_factory=dict)
    story: "Story | None" = None  # if it has none, the Scene's goes on from the same notch


@dataclass(frozen=True)
class Slider:
    label: str
    values: Sequence[str]
    start: int = 0
    skip: str = ""  # the label of a button that goes on to the next of the `landmarks`
    landmarks: Sequence[int] = ()


@dataclass(frozen=True)
class Story:
    """What the slider walks through while an aside is open. Its fields stand in for the Scene's."""

    guide: str
    slider: Slider
    captions: Sequence[tuple[str, str]]
    focus: Sequence[str] = ()

    @classmethod
    def still(cls, guide: str, head: str, text: str) -> "Story":
        """One with a single caption, and so no slider."""
        return cls(guide, Slider("", [""]), [(head, text)])


@dataclass(frozen=True)
class Action:
    """A button, whose click is reported like that of a mark. It keeps its place when disabled."""

    id: str
    label: str
    enabled: bool


@dataclass(frozen=True)
class Nib:
    """One kind of point that a pen adds."""

    label: str
    color: str
    symbol: str


@dataclass(frozen=True)
class Pen:
    """Lets a chart be drawn on. Its marks that have a `grip` and a `nib` can be moved and erased.

    A stroke is reported, again as it grows, as a tool and places: the number of a nib and where to
    add points, "erase" and where the points are, or "move", where one is and where it goes.
    """

    panel: str
    nibs: Sequence[Nib]
    size: float  # of a point


@dataclass(frozen=True)
class Question:
    text: str
    choices: Sequence[str]  # four at most
    right: int


@dataclass(frozen=True)
class Link:
    label: str
    to: str  # such as "/overfit?at=4"; each host knows where that is


@dataclass(frozen=True)
class Part:
    """A stretch of the slider with pictures of its own. Its fields stand in for the Scene's.

    It asks its question at its first notch, and shows the answer from the next on.
    """

    name: str  # in links
    title: str
    on: Span
    question: Question
    panels: Mapping[str, Panel]
    grid: str
    withheld: Sequence[str] = ()  # the panels that would give the answer away
    links: Sequence[Link | None] = ()  # one for each of its notches
    subject: str = ""
    footnotes: Sequence[str] = ()
    tips: dict[str, str] = field(default_factory=dict)
    chains: dict[str, str] = field(default_factory=dict)
    words: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Scene:
    guide: str
    slider: Slider
    captions: Sequence[tuple[str, str]]  # a headline and its explanation, for each notch
    panels: Mapping[str, Panel]
    grid: str  # a CSS grid-template whose areas are the panels' keys
    title: str = ""
    subject: str = ""  # the data, and what is predicted
    footnotes: Sequence[str] = ()
    warning: str = ""  # a notebook or a saved page shows it at the top, where a host's notices go
    tips: dict[str, str] = field(default_factory=dict)  # by mark id
    chains: dict[str, str] = field(default_factory=dict)  # the next id that lights up with each
    focus: Sequence[str] = ()  # the id that is lit at each notch while nothing is hovered
    picks: str = ""  # if a click reports the mark's id, the guidance on that
    actions: Sequence[Action] = ()
    pen: Pen | None = None
    working: Working | None = None
    asides: Mapping[str, Aside] = field(default_factory=dict)
    aside: str = ""  # the one that is open at first
    words: dict[str, str] = field(default_factory=dict)  # terms and what they mean
    glossary: str = ""  # as Html: what the Words button shows
    # By name: a colour in the light and in the dark, and for paper a grey, a hatching and a dash.
    palette: Mapping[str, Sequence[str]] = field(default_factory=dict)
    parts: Sequence[Part] = ()  # if it has any, they follow one another and cover every notch

    def to_json(self) -> str:
        """JSON that is safe inside a script element."""
        text = json.dumps(
            self, default=_plain, allow_nan=False, check_circular=False, separators=(",", ":")
        )
        return text.replace("</", "<\\/").replace("<!", "\\u003c!")


def _plain(value: Any) -> Any:
    return vars(value) if is_dataclass(value) else value.tolist()
