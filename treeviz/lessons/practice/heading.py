"""What stands before an answer: the topics with the student's scores, and the question."""

from treeviz.lessons.practice.options import CRITERION
from treeviz.player import Html, tag
from treeviz.practice.exercises import LAST, TOPICS, Exercise, Which
from treeviz.practice.exercises.record import Record, counted, score

LATEST = 8  # answers that have a dot each


def button(label: str, pick: str, look: str = "", **attributes: str | None) -> Html:
    return tag(f"button.{look}", label, type="button", data_pick=pick, **attributes)


def topics(which: Which, record: Record) -> Html:
    def topic(name: str) -> Html:
        attempts, title = counted(record, name), TOPICS[name].title
        tally = score(record, name)
        dots = [tag("i.unaided" if each.unaided else "i.aided") for each in attempts[-LATEST:]]
        dots += [tag("i")] * (LATEST - len(dots))
        meaning = tag("span.unseen", " right at the first try") if tally else ""
        parts = tag("b", title), " ", tag("small", tally), meaning, tag("span.dots", *dots)
        return tag(
            "button",
            *parts,
            type="button",
            data_pick=f"topic:{name}",
            data_reveal="" if name == which.topic else None,
            aria_current="true" if name == which.topic else None,
        )

    return tag("nav.topics", *map(topic, TOPICS), aria_label="Topics")


def place(which: Which) -> str:
    topic = TOPICS[which.topic]
    of = f" of {topic.last}" if topic.last < LAST else ""
    return f"{topic.title}, exercise {which.number}{of}"


def question(which: Which, exercise: Exercise) -> Html:
    criteria = [
        button(label, f"criterion:{name}", aria_pressed=str(name == which.criterion).lower())
        for name, label in CRITERION.choices.items()
    ]
    switch = tag("span.switch", *criteria, role="group", aria_label=CRITERION.label)
    return tag(
        "div.asking",
        tag("div.place", place(which), switch if which.criterion else ""),
        tag("p.setting", exercise.setting),
        tag("p.question", exercise.question, id="question", role="heading", aria_level=2),
        tag("p.unseen", exercise.described) if exercise.described else "",
        data_reveal="",
    )
