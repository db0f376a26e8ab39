"""The usual kinds of option. A lesson that needs another kind defines it beside itself."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, TypeVar, cast

from treeviz.datasets import Dataset
from treeviz.figures.shortening import short_names
from treeviz.lessons.common.settings import Control, Option, Settings, must_be

NUMBER = r"-?\d+(?:\.\d+)?(?:e[-+]?\d{1,3})?"
PATH = r"r[yn]{0,64}"  # the root, then the answers that lead to a node
MENU_LETTERS = 21  # as many as fit in the sidebar

N = TypeVar("N", bound=float | None)


class Switch(Option[bool]):
    def parse(self, text: str) -> bool:
        word = text.strip().lower()
        if word not in ("0", "1", "false", "true"):
            raise must_be("0 or 1", text)
        return word in ("1", "true")

    def spell(self, value: bool) -> str:
        return str(int(value))

    def controls(self, data: Dataset, settings: Settings) -> list[Control]:
        return [Control(self.name, self.label, "switch", settings[self])]


@dataclass(frozen=True, eq=False)
class Number(Option[N]):
    """A number from `least` to `most`, whole if `step` is. Given a `blank`, it may be None."""

    least: float
    most: float
    step: float = 1
    blank: str = ""
    narrow: bool = False

    def parse(self, text: str) -> N:
        word, whole = text.strip().lower(), isinstance(self.step, int)
        if self.blank and word == "none":
            return cast(N, None)
        digits = r"\d{1,12}" if whole else NUMBER
        if re.fullmatch(digits, word) and self.least <= float(word) <= self.most:
            return cast(N, int(word) if whole else float(word))
        allowed = f"a {'whole number' if whole else 'number'} from {self.least:,} to {self.most:,}"
        raise must_be(f"{allowed}, or none" if self.blank else allowed, text)

    def spell(self, value: N) -> str:
        return "none" if value is None else f"{value:.15g}"

    def controls(self, data: Dataset, settings: Settings) -> list[Control]:
        return [
            Control(
                self.name,
                self.label,
                "number",
                settings[self],
                bounds=(self.least, self.most, self.step),
                blank=self.blank,
                help=self.help,
                narrow=self.narrow,
            )
        ]


@dataclass(frozen=True, eq=False)
class Choice(Option[str]):
    choices: Mapping[str, str]  # values and their labels
    kind: Literal["menu", "radio"] = "menu"

    def parse(self, text: str) -> str:
        if (word := text.strip().lower()) not in self.choices:
            raise must_be(f"one of {', '.join(filter(None, self.choices))}", text)
        return word

    def controls(self, data: Dataset, settings: Settings) -> list[Control]:
        return [Control(self.name, self.label, self.kind, settings[self], self.choices)]


class Node(Option[str]):
    """A node by its path, which stays the same when the tree grows elsewhere."""

    def parse(self, text: str) -> str:
        if not re.fullmatch(PATH, text):
            raise must_be("r for the root, then y or n for each answer", text)
        return text


class FeatureName(Option[str]):
    """A feature by its label, or "" to leave the choice to the lesson."""

    def parse(self, text: str) -> str:
        return text

    def menu(self, chosen: str, labels: list[str]) -> list[Control]:
        """A menu shows only how a name begins, so those that begin alike are cut elsewhere."""
        begin_alike = len({name[:MENU_LETTERS] for name in labels}) < len(set(labels))
        shown = short_names(labels, MENU_LETTERS) if begin_alike else labels
        choices = dict(zip(labels, shown, strict=True))
        return [Control(self.name, self.label, "menu", chosen, choices)]
