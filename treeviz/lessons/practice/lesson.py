"""One exercise at a time: the topics, the question, what it is about, and the answer."""

from itertools import pairwise

from treeviz.datasets import Dataset
from treeviz.lessons.common.lesson import Lesson
from treeviz.lessons.common.settings import Changes, Settings
from treeviz.lessons.practice import answering, heading
from treeviz.lessons.practice.options import CRITERION, NUMBER, RECORD, TOPIC
from treeviz.player import Blocks, Html, Panel, Scene, Slider, block
from treeviz.practice.exercises import TOPICS, Exercise, Which, exercise
from treeviz.practice.exercises.answers import Choices
from treeviz.practice.exercises.record import HINT, SOLUTION, Attempt, first_open, resumed

ON_RECORD = (
    "A topic's score counts answers that were right at the first try, with no hint. It lasts as "
    "long as this browser tab: no link holds it, and no server saves it."
)


def scene(data: Dataset, settings: Settings) -> Scene:
    which, task, attempt = _open(settings)

    def panel(html: Html) -> Blocks:
        return Blocks("", [block(html)], fitted=False)

    panels: dict[str, Panel] = {
        "topics": panel(heading.topics(which, settings[RECORD])),
        "question": panel(heading.question(which, task)),
    }
    if task.table:
        panels["table"] = panel((attempt.is_over and task.sorted_table) or task.table)
    if task.chart:
        panels["picture"] = task.chart
    panels["answer"] = panel(answering.card(which, task, settings[RECORD]))
    lit, chosen = task.lit if attempt.is_over else (), isinstance(task.answer, Choices)
    return Scene(
        guide=TOPICS[which.topic].about,
        slider=Slider("", [""]),
        captions=[answering.spoken(which, task, settings[RECORD])],
        panels=panels,
        grid=_grid(task),
        footnotes=[ON_RECORD],
        focus=lit[:1],
        chains=dict(pairwise(lit)),
        picks="Click an answer, or press its key." if chosen else "Enter checks your answer.",
    )


def _grid(task: Exercise) -> str:
    if task.chart:
        table = '"topics picture table" auto' if task.table else ""
        rows = f'"topics question question" auto {table} "topics picture answer" 1fr'
        return f"{rows} / auto 6fr 5fr"
    if task.table:
        return '"topics question question" auto "topics table answer" 1fr / auto auto 1fr'
    return '"topics question" auto "topics answer" 1fr / auto 1fr'


def act(data: Dataset, settings: Settings, id: str, notch: int) -> Changes:
    which, task, attempt = _open(settings)
    record, (verb, _, value) = settings[RECORD], id.partition(":")
    match verb:
        case "topic" if value in TOPICS and value != which.topic:
            return {TOPIC: value, NUMBER: resumed(record, value, settings[CRITERION])}
        case "criterion" if value in CRITERION.choices and value != which.criterion:
            return {CRITERION: value, NUMBER: resumed(record, which.topic, value)}
        case "next":
            return {
                NUMBER: first_open(record, Which.of(which.topic, which.number + 1, which.criterion))
            }
        case "hint" | "solution":
            now = attempt.helped(HINT if verb == "hint" else SOLUTION)
        case "typed":
            now = attempt.answered(task.answer, value)
        case _:  # a choice, or a node of the picture
            now = attempt.answered(task.answer, id) if isinstance(task.answer, Choices) else attempt
    return {} if now == attempt else {RECORD: {**record, which: now}}


def _open(settings: Settings) -> tuple[Which, Exercise, Attempt]:
    which = Which.of(settings[TOPIC], settings[NUMBER], settings[CRITERION])
    return which, exercise(which), settings[RECORD].get(which, Attempt())


LESSON = Lesson("Practice", "", scene, picked=(TOPIC, NUMBER, CRITERION), work=(RECORD,), act=act)
