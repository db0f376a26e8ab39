"""What every exercise is made of."""

from dataclasses import dataclass

from treeviz.player import Chart, Html
from treeviz.practice.exercises.answers import Choices, Quantity

NOTHING = Html()


@dataclass(frozen=True)
class Exercise:
    # What the student sees from the start.
    setting: str
    question: str

    # What they see only when it is due.
    answer: Quantity | Choices
    hint: str
    conclusion: str  # the answer, in a sentence
    working: Html = NOTHING

    # What the question is about.
    table: Html = NOTHING
    chart: Chart | None = None
    described: str = ""  # the chart, for those who cannot see it
    lit: tuple[str, ...] = ()  # the ids that the solution lights up in the chart, the chief first
    sorted_table: Html = NOTHING  # takes the table's place beside the solution

    formulas: tuple[str, ...] = ()  # terms of the glossary, which are shown for free
    lesson: str = ""  # a link to the lesson that shows the idea, if not the topic's own
