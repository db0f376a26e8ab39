"""Homework: a different table for each student, with a key and a file for marking."""

import re
from dataclasses import dataclass, field
from itertools import islice
from secrets import randbelow

from treeviz.analysis.trace import IMPURITIES
from treeviz.practice.worksheets import csvs, fair, paper
from treeviz.practice.worksheets.series import Sheet, series

CRITERIA, KINDS = tuple(IMPURITIES), tuple(fair.KINDS)
MOST_STUDENTS = 500
SECRET = 10**9  # a student who has treeviz could try all the seeds that are much smaller
COMMAND = "treeviz worksheet --students {} --seed {} --criterion {} --kind {}"


@dataclass(frozen=True)
class Homework:
    students: int
    seed: int = field(default_factory=lambda: SECRET + randbelow(9 * SECRET))
    criterion: str = "gini"
    kind: str = "numbers"

    def __post_init__(self) -> None:
        if not 1 <= self.students <= MOST_STUDENTS:
            raise ValueError(f"A set is for 1 to {MOST_STUDENTS} students, not {self.students}.")

    @classmethod
    def of(cls, key: str) -> "Homework | None":
        """The homework that the text of a key belongs to."""
        choices = (f"({'|'.join(each)})" for each in (CRITERIA, KINDS))
        found = re.search(COMMAND.format(r"(\d+)", r"(\d+)", *choices), key)
        return cls(int(found[1]), int(found[2]), found[3], found[4]) if found else None

    @property
    def command(self) -> str:
        return COMMAND.format(self.students, self.seed, self.criterion, self.kind)

    @property
    def warning(self) -> str:
        advice = (
            "A student who guesses the seed can print the key. For marked work, use ten digits."
        )
        return advice if self.seed < SECRET else ""

    def sheets(self) -> list[Sheet]:
        return list(islice(series(self.seed, self.criterion, self.kind), self.students))

    def files(self) -> dict[str, str]:
        """The text of each file, by its path in the folder."""
        sheets = self.sheets()
        return {
            "sheets.html": paper.for_students(sheets),
            "key.html": paper.for_teacher(sheets, self.command),
            "answers.csv": csvs.answers(sheets),
            **{f"tables/{sheet.number:03}.csv": csvs.table(sheet.table) for sheet in sheets},
        }
