"""Homework: a different table for each student, with a key and a file for marking."""

import re
import shlex
from dataclasses import dataclass, field
from itertools import islice
from secrets import randbelow

from treeviz.analysis.trace import IMPURITIES
from treeviz.practice.worksheets import csvs, fair, paper
from treeviz.practice.worksheets.series import Sheet, series

CRITERIA, KINDS = tuple(IMPURITIES), tuple(fair.KINDS)
MOST_STUDENTS = 500
SECRET = 10**9  # a student who has treeviz could try all the seeds that are much smaller
LONGEST_TITLE = 40
MAKER = "worksheet"  # of the folder, as its hidden list is named


@dataclass(frozen=True)
class Homework:
    students: int
    seed: int = field(default_factory=lambda: SECRET + randbelow(9 * SECRET))
    criterion: str = "gini"
    kind: str = "numbers"
    title: str = ""

    def __post_init__(self) -> None:
        if not 1 <= self.students <= MOST_STUDENTS:
            raise ValueError(f"A set is for 1 to {MOST_STUDENTS} students, not {self.students}.")
        words = re.findall(r"[^\s\x00-\x1f\x7f-\x9f\ud800-\udfff]+", self.title)
        object.__setattr__(self, "title", " ".join(words))  # one line that can be printed
        if len(self.title) > LONGEST_TITLE:
            raise ValueError(
                f"A title has at most {LONGEST_TITLE} characters, not {len(self.title)}."
            )

    @property
    def command(self) -> str:
        given = {name: str(value) for name, value in vars(self).items() if value != ""}
        options = " ".join(f"--{name} {shlex.quote(value)}" for name, value in given.items())
        return f"treeviz worksheet {options} -o FOLDER"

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
            "sheets.html": paper.for_students(sheets, self.title),
            "key.html": paper.for_teacher(sheets, self.title, self.command),
            "answers.csv": csvs.answers(sheets),
            **{f"tables/{sheet.number:03}.csv": csvs.table(sheet.table) for sheet in sheets},
        }
