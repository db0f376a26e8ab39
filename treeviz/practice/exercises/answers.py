"""Reading what a student answers, and judging it: a number that they type, or a choice."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations
from typing import Literal, NamedTuple

LONGEST = 40  # characters of an answer
HALF = 0.0005 + 1e-9  # of the third decimal, which is the last that is asked for
NEAR = 0.002  # a miss by no more is put down to rounding too early

DECIMAL = r"\d+[.,]?\d*|[.,]\d+"
NUMBER = re.compile(rf"([-+]?)(?:(\d+)&)?({DECIMAL})(?:/({DECIMAL}))?(%?)")
SIGNS = str.maketrans("\u2212\u2013\u2014\u2044\u2215÷\uff05", "---///%")
UNREAD = "That is not a number that can be read. Write it like 0.125, 0,125 or 1/8."
TOO_FEW = "That has too few digits to tell. Give three decimals."
TOO_EARLY = "That is close, so you may have rounded too early. Keep three decimals at each step."


class Verdict(NamedTuple):
    kind: Literal["right", "wrong", "again"]  # "again" is neither, and is not counted
    reply: str = ""


def read(typed: str) -> tuple[float, int | None] | None:
    """The number, and how many decimals it was given to: None for a fraction, which is exact."""
    mixed = re.sub(r"^(\s*[-+]?\s*\d+)\s+(?=\d+\s*/)", r"\1&", typed.translate(SIGNS))  # 1 1/2
    found = NUMBER.fullmatch("".join(mixed.replace(",", ".").split()))
    if not found or "&" in typed or len(typed) > LONGEST:
        return None
    sign, whole, above, below, percent = found.groups()
    if below and not Fraction(below):
        return None
    value = int(whole or 0) + Fraction(above) / Fraction(below or 1)
    decimals = len(above.partition(".")[2])
    if percent:
        value, decimals = value / 100, decimals + 2
    number = -float(value) if sign == "-" else float(value)
    return number, None if below else decimals


@dataclass(frozen=True)
class Result:
    """What one method gives, and the range that it gives when each step may be rounded."""

    exact: float
    low: float
    high: float

    @classmethod
    def of(cls, exact: float, *rounded: float) -> "Result":
        # The last decimal may also be cut off instead of rounded.
        reach = [exact - 0.00049, exact + 0.00049, *rounded]
        return cls(exact, min(reach) - HALF, max(reach) + HALF)

    def holds(self, value: float, slack: float = 0) -> bool:
        return self.low - slack <= value <= self.high + slack

    def rounds_to(self, value: float, decimals: int | None) -> bool:
        """Whether the value is this result to fewer than three decimals."""
        if decimals is None or decimals >= 3:
            return False
        # Whoever types 0 or 1 for an impurity means it, and has not rounded 0.3 or 0.7.
        if decimals == 0 and abs(value) <= 1:
            decimals = 1
        return self.holds(value, 0.5 * 10.0**-decimals)


class Bounds(NamedTuple):
    """An answer lies from 0 to `most`, and these say why."""

    most: float
    if_negative: str
    if_more: str

    def reply(self, value: float) -> str:
        if value < 0:
            return self.if_negative
        return self.if_more if value > self.most + HALF else ""


@dataclass(frozen=True)
class Quantity:
    """An answer that is a number."""

    right: Result
    mistakes: Sequence[tuple[str, Result]]  # each diagnosis, and what that mistake gives
    rough: Result  # what the right method gives if steps keep only two decimals
    bounds: Bounds

    chance = 0.0  # that a blind guess is right

    @property
    def guess(self) -> float:
        """The one that would be right."""
        return self.right.exact

    def judge(self, typed: str) -> Verdict:
        if not (number := read(typed)):
            return Verdict("again", UNREAD if typed.strip() else "Type a number first.")
        value, decimals = number
        if self.right.holds(value):
            return Verdict("right")
        if self.right.rounds_to(value, decimals):
            return Verdict("again", TOO_FEW)
        found = {said for said, result in self.mistakes if result.holds(value)}
        rough = not found and self.rough.holds(value, 0.005 if decimals == 2 else 0)
        if decimals and (rough or self.right.holds(value, NEAR)):
            return Verdict("again", TOO_EARLY)
        if not found and decimals == 2:
            found = {said for said, result in self.mistakes if result.rounds_to(value, decimals)}
        return Verdict("wrong", found.pop() if len(found) == 1 else self.bounds.reply(value))

    @property
    def is_fair(self) -> bool:
        """Whether the answer and each mistake can be told from all the others."""
        pairs = combinations([("", self.right), *self.mistakes], 2)
        are_apart = all(
            one == other or max(a.low - b.high, b.low - a.high) > 2 * NEAR
            for (one, a), (other, b) in pairs
        )
        return are_apart and all(
            self.judge(f"{round(result.exact + 1e-9, 3):g}").reply == said  # such as 0.5 for 0.500
            for said, result in self.mistakes
        )


class Choice(NamedTuple):
    id: str  # that of its node, if it can also be picked in the picture
    label: str
    reply: str  # to whoever picks it


@dataclass(frozen=True)
class Choices:
    """An answer that is one of a few."""

    choices: Sequence[Choice]
    right: str

    @property
    def chance(self) -> float:
        """That a blind guess is right."""
        return 1 / len(self.choices)

    @property
    def guess(self) -> float:
        """The one that would be right: a place among the choices."""
        return [choice.id for choice in self.choices].index(self.right)

    def judge(self, id: str) -> Verdict:
        for choice in self.choices:
            if choice.id == id:
                return Verdict("right" if id == self.right else "wrong", choice.reply)
        return Verdict("again")
