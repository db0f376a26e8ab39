"""What a student has done: their attempt at each exercise, and how it counts."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from treeviz.practice.exercises import TOPICS, Which
from treeviz.practice.exercises.answers import LONGEST, Choices, Quantity

HINT, SOLUTION = 1, 2  # how much help has been given


@dataclass(frozen=True)
class Attempt:
    given: str | None = None  # the last answer, even if it could not be read
    wrong: tuple[str, ...] = ()
    help: int = 0
    right: bool = False

    @property
    def is_over(self) -> bool:
        return self.right or self.help == SOLUTION

    @property
    def counts(self) -> bool:
        return self.right or bool(self.wrong or self.help)

    @property
    def unaided(self) -> bool:
        """Whether it was right at the first try, with no hint."""
        return self.right and not (self.wrong or self.help)

    def answered(self, answer: Quantity | Choices, given: str) -> "Attempt":
        """A second wrong answer brings the hint, and a third the solution. Repeats do not count."""
        given = given[: LONGEST + 1]
        kind = answer.judge(given).kind
        if self.is_over or (kind == "again" and isinstance(answer, Choices)):
            return self
        if kind != "wrong" or given in self.wrong:
            return replace(self, given=given, right=kind == "right")
        help = self.help + 1 if self.wrong else self.help
        return Attempt(given, (*self.wrong, given), help)

    def helped(self, help: int) -> "Attempt":
        return self if self.is_over else replace(self, help=max(help, self.help))


Record = Mapping[Which, Attempt]  # in the order begun


def counted(record: Record, topic: str) -> list[Attempt]:
    return [each for which, each in record.items() if which.topic == topic and each.counts]


def score(record: Record, topic: str) -> str:
    """Such as "3 of 5", or nothing before the first."""
    attempts = counted(record, topic)
    return f"{sum(each.unaided for each in attempts)} of {len(attempts)}" if attempts else ""


def first_open(record: Record, start: Which) -> int:
    """The number of the first exercise from `start` on that is not over; if all are, its own."""
    for step in range(TOPICS[start.topic].last):
        which = Which.of(start.topic, start.number + step, start.criterion)
        if not record.get(which, Attempt()).is_over:
            return which.number
    return start.number


def is_finished(record: Record, topic: str) -> bool:
    return sum(each.is_over for each in counted(record, topic)) >= TOPICS[topic].last


def least_tried(record: Record, other_than: str) -> str:
    others = (topic for topic in TOPICS if topic != other_than)
    return min(others, key=lambda topic: len(counted(record, topic)))


def resumed(record: Record, topic: str, criterion: str) -> int:
    """The number at which to take a topic up again."""
    first = Which.of(topic, 1, criterion)
    begun = [which for which in record if replace(which, number=1) == first]
    return first_open(record, begun[-1] if begun else first)
