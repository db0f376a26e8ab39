"""Which exercise is open, which a link holds, and the student's record, which it does not."""

import json
from dataclasses import astuple, replace

from treeviz.lessons.common import growing
from treeviz.lessons.common.options import Choice, Number
from treeviz.lessons.common.settings import Option, must_be
from treeviz.practice.exercises import LAST, TOPICS, Which
from treeviz.practice.exercises.record import Attempt, Record


class RecordOption(Option[Record]):
    def parse(self, text: str) -> Record:
        try:
            return {
                Which(*which): Attempt(given, tuple(wrong), help, right)
                for which, (given, wrong, help, right) in json.loads(text)
            }
        except (ValueError, TypeError):
            raise must_be("a record of answers", text) from None

    def spell(self, value: Record) -> str:
        pairs = [(astuple(which), astuple(attempt)) for which, attempt in value.items()]
        return json.dumps(pairs, separators=(",", ":"))


TOPIC = Choice("topic", "topic", "Topic", "impurity", {k: each.title for k, each in TOPICS.items()})
NUMBER = Number("exercise", "n", "Exercise", 1, 1, LAST)
# Each of these has hints and likely mistakes of its own. Under any other, the default applies.
TAUGHT = {name: growing.FOR_CLASSES[name] for name in ("gini", "entropy")}
CRITERION = replace(
    growing.CRITERION,
    choices=TAUGHT,
    applies=lambda data, settings: settings[growing.CRITERION] in TAUGHT,
)
RECORD = RecordOption("record", "record", "Record", {})
