"""One exercise at a time: the topics, the question, what it is about, and the answer."""

from itertools import pairwise

from treeviz.datasets import Dataset
from treeviz.lessons.common.lesson import Lesson
from treeviz.lessons.common.settings import Changes, Settings
from treeviz.lessons.practice import answering, heading
from treeviz.lessons.practice.options import CRITERION, NUMBER, RECORD, TOPIC
from treeviz.player import Blocks, Html, Panel, Scene, Slider, block
from treeviz.practice import exercises
from treeviz.practice.exercises import TOPICS, Exercise, Which
from treeviz.practice.exercises.answers import Choices
from treeviz.practice.exercises.record import HINT, SOLUTION, Attempt, first_open, resumed

ON_RECORD = (
    "A topic's score counts answers that were right at the first try, with no hint. It lasts as "
    "long as this browser tab: no link holds it, and no server saves it."
)


def scene(data: Dataset, settings: Settings) -> Scene:
    which, exercise, attempt = _open(settings)

    def panel(html: Html) -> Blocks:
        return Blocks("", [block(html)], fitted=False)

    panels: dict[str, Panel] = {
        "topics": panel(heading.topics(which, settings[RECORD])),
        "question": panel(heading.question(which, exercise)),
    }
    if exercise.table:
        is_sorted = attempt.is_over and exercise.sorted_table
        panels["table"] = panel(exercise.sorted_table if is_sorted else exercise.table)
    if exercise.chart:
        panels["picture"] = exercise.chart
    panels["answer"] = panel(answering.card(which, exercise, settings[RECORD]))
    lit = exercise.lit if attempt.is_over else ()
    has_choices = isinstance(exercise.answer, Choices)
    return Scene(
        guide=TOPICS[which.topic].about,
        slider=Slider("", [""]),
        captions=[answering.spoken(which, exercise, settings[RECORD])],
        panels=panels,
        grid=_grid(exercise),
        footnotes=[ON_RECORD],
        focus=lit[:1],
        chains=dict(pairwise(lit)),
        picks="Click an answer, or press its key." if has_choices else "Enter checks your answer.",
    )


def _grid(exercise: Exercise) -> str:
    if exercise.chart:
        table = '"topics picture table" auto' if exercise.table else ""
        rows = f'"topics question question" auto {table} "topics picture answer" 1fr'
        return f"{rows} / auto 6fr 5fr"
    if exercise.table:
        return '"topics question question" auto "topics table answer" 1fr / auto auto 1fr'
    return '"topics question" auto "topics answer" 1fr / auto 1fr'


def act(data: Dataset, settings: Settings, id: str, notch: int) -> Changes:
    which, exercise, attempt = _open(settings)
    record, (verb, _, value) = settings[RECORD], id.partition(":")
    match verb:
        case "topic" if value in TOPICS and value != which.topic:
            return {TOPIC: value, NUMBER: resumed(record, value, settings[CRITERION])}
        case "criterion" if value in CRITERION.choices and value != which.criterion:
            return {CRITERION: value, NUMBER: resumed(record, which.topic, value)}
        case "next":
            following = Which.of(which.topic, which.number + 1, which.criterion)
            return {NUMBER: first_open(record, following)}
        case "hint" | "solution":
            now = attempt.helped(HINT if verb == "hint" else SOLUTION)
        case "typed":
            now = attempt.answered(exercise.answer, value)
        case _:  # a choice, or a node of the picture
            now = (
                attempt.answered(exercise.answer, id)
                if isinstance(exercise.answer, Choices)
                else attempt
            )
    return {} if now == attempt else {RECORD: {**record, which: now}}


def _open(settings: Settings) -> tuple[Which, Exercise, Attempt]:
    which = Which.of(settings[TOPIC], settings[NUMBER], settings[CRITERION])
    return which, exercises.exercise(which), settings[RECORD].get(which, Attempt())


LESSON = Lesson("Practice", "", scene, picked=(TOPIC, NUMBER, CRITERION), work=(RECORD,), act=act)
