"""What a stop of the tour is made of: another lesson's picture, some words, and a question."""

import re
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import NamedTuple
from urllib.parse import urlencode

from treeviz.lessons.common.building import build
from treeviz.lessons.common.glossary import terms_in
from treeviz.lessons.common.settings import Settings
from treeviz.lessons.on_data import PAGES, chosen
from treeviz.player import Link, Panel, Part, Question, excerpt


class SourceLesson:
    """A lesson as a link opens it, whatever the visitor has set. `values` are by name."""

    def __init__(self, page: str, **values: object) -> None:
        options = {option.name: option for each in PAGES[page] for option in each.options}
        given = {options[name]: str(value) for name, value in values.items()}
        settings = Settings({option: option.parse(text) for option, text in given.items()})
        lesson = chosen(PAGES[page], settings)
        self.page, self.query = page, {o.key: o.spell(settings[o]) for o in given}
        self.data, self.settings = lesson.prepare(settings)
        self.scene = build(lesson, self.data, self.settings)

    def panel(self, name: str, title: str) -> Panel:
        return replace(self.scene.panels[name], title=title)

    def link(self, notch: int) -> Link:
        query = urlencode(self.query | {"at": str(notch)})
        return Link(f"Open in {self.page.title()}", f"/{self.page}?{query}")


class Say(NamedTuple):
    """One press of the clicker: a notch of the source, and its caption here."""

    notch: int
    head: str
    text: str


@dataclass(frozen=True)
class Stop:
    title: str
    source: SourceLesson | None
    grid: str  # as a Scene's; it chooses among the source's panels
    opening: Say
    question: Question
    answer: Sequence[Say]
    withheld: Sequence[str] = ()  # panels that are covered until the answer
    panels: Mapping[str, Panel] = field(default_factory=dict)  # more, on the source's notches
    own: Mapping[str, Panel] = field(default_factory=dict)  # more, with a notch for each press
    tips: dict[str, str] = field(default_factory=dict)  # in place of the source's
    lit: bool = False  # whether to light the node that the source lights
    onward: Link | None = None  # offered with the answer

    @property
    def says(self) -> list[Say]:
        return [self.opening, *self.answer]

    @property
    def focus(self) -> list[str]:
        lit = self.source.scene.focus if self.source and self.lit else None
        return [lit[say.notch] if lit else "" for say in self.says]

    def part(self, name: str, first: int) -> Part:
        """The stop, for a slider on which it begins at notch `first`."""
        notches = [say.notch for say in self.says]
        offered = {**(self.source.scene.panels if self.source else {}), **self.panels}
        areas = " ".join(re.findall(r'"(.*?)"', self.grid)).split()
        panels = {
            area: excerpt(each, notches, first) for area, each in offered.items() if area in areas
        }
        panels |= {
            area: excerpt(each, range(len(notches)), first) for area, each in self.own.items()
        }
        said = " ".join([self.question.text, *(f"{say.head} {say.text}" for say in self.says)])
        part = Part(
            name,
            self.title,
            (first, first + len(notches)),
            self.question,
            {area: panels[area] for area in areas},
            self.grid,
            self.withheld,
            links=[None, *(self.onward for _ in self.answer)],
            words=terms_in(said),
        )
        if not self.source:
            return part
        scene = self.source.scene
        return replace(
            part,
            links=[self.source.link(notch) for notch in notches],
            subject=scene.subject,
            tips=self.tips or scene.tips,
            chains=scene.chains,
        )


def one_of(text: str, choices: Sequence[str], right: str) -> Question:
    return Question(text, choices, choices.index(right))


def how_much(text: str, value: float, edges: Sequence[float], form: str = ",") -> Question:
    """A question whose choices are the ranges that `edges` mark off."""
    marks = [format(edge, form) for edge in edges]
    between = (f"{low} to {high}" for low, high in pairwise(marks))
    choices = [f"Under {marks[0]}", *between, f"Over {marks[-1]}"]
    return Question(text, choices, bisect_right(edges, value))


def compared(text: str, value: float, other: float) -> Question:
    """A question on how one score stands against another."""
    right = "The same" if value == other else "Better" if value > other else "Worse"
    return one_of(text, ["Worse", "The same", "Better"], right)
