"""Where the student answers, and all that is said back: a verdict, a hint and the solution."""

from treeviz.lessons.common import glossary
from treeviz.lessons.practice.heading import button, place
from treeviz.player import Html, join, tag
from treeviz.practice.exercises import TOPICS, Exercise, Which
from treeviz.practice.exercises.answers import LONGEST, Choices, Quantity
from treeviz.practice.exercises.record import Attempt, Record, is_finished, least_tried, score

HEADS = {"right": "Right!", "wrong": "Not quite.", "again": "Not marked."}
UNEXPLAINED = "Check your counts and your sums."

Remark = tuple[str, str, str]  # a look, a head and a text


def card(which: Which, exercise: Exercise, record: Record) -> Html:
    attempt = record.get(which, Attempt())
    if isinstance(exercise.answer, Quantity):
        entry = _field(which, exercise.answer, attempt)
    else:
        entry = _choices(exercise.answer, attempt)
    said = [
        tag(f"p.said.{look}", tag("b", head), " ", text)
        for look, head, text in _remarks(which, exercise, record)
    ]
    if attempt.is_over:
        link = exercise.lesson or TOPICS[which.topic].lesson
        steps = [
            button(*_onward(which.topic, record), "main", data_focus=""),
            tag("a", "See it in a lesson", data_to=link, target="_blank", rel="noopener"),
        ]
    else:
        help = button("Show the solution", "solution") if attempt.help else button("Hint", "hint")
        steps = [help, button("Skip", "next")]
    reply = tag("div.reply", *said, tag("div.steps", *steps), data_reveal="" if said else None)
    return tag("div.answering", entry, reply, _below(exercise, attempt))


def _onward(topic: str, record: Record) -> tuple[str, str]:
    """The label and the pick of the button that follows a solution."""
    if not is_finished(record, topic):
        return "Next exercise", "next"
    other = least_tried(record, topic)
    return f"Go on to {TOPICS[other].title}", f"topic:{other}"


def _below(exercise: Exercise, attempt: Attempt) -> Html:
    """The formulas, until the working takes their place."""
    if attempt.is_over:
        return tag("div.working", exercise.working) if exercise.working else Html()
    entries = map(glossary.entry, exercise.formulas)
    return tag("dl.formulas", *entries, aria_label="Formulas") if exercise.formulas else Html()


def spoken(which: Which, exercise: Exercise, record: Record) -> tuple[str, str]:
    """The caption, which is not shown, and is what a screen reader announces."""
    if not (said := _remarks(which, exercise, record)):
        return f"{place(which)}.", f"{exercise.setting} {exercise.question}"
    (_, head, text), *more = said
    return head, " ".join([text, *(f"{head} {text}" for _, head, text in more)])


def _remarks(which: Which, exercise: Exercise, record: Record) -> list[Remark]:
    said = _said(exercise, record.get(which, Attempt()))
    if is_finished(record, which.topic):
        tally = score(record, which.topic)
        said.append(("help", "All done!", f"You got {tally} right at the first try."))
    return said


def _said(exercise: Exercise, attempt: Attempt) -> list[Remark]:
    if attempt.right:
        return [("right", HEADS["right"], exercise.conclusion)]
    said = []
    if attempt.given is not None:
        kind, reply = exercise.answer.judge(attempt.given)
        if kind == "wrong" or not attempt.is_over:
            said.append((str(kind), HEADS[kind], reply or UNEXPLAINED))
    if attempt.is_over:
        said.append(("help", "Solution.", exercise.conclusion))
    elif attempt.help:
        said.append(("help", "Hint.", exercise.hint))
    return said


def _field(which: Which, answer: Quantity, attempt: Attempt) -> Html:
    if attempt.is_over:
        given = tag("b", attempt.given or "")
        return tag("p.given", "You answered ", given) if attempt.right or attempt.wrong else Html()
    field = tag(
        "input",
        type="text",
        inputmode="decimal",
        enterkeyhint="go",
        autocomplete="off",
        maxlength=LONGEST,
        name=f"{which.topic} {which.number} {which.criterion}",
        value=attempt.given,
        aria_labelledby="question",
        aria_describedby="decimals",
        data_focus="all" if attempt.given in attempt.wrong else "",
    )
    return tag(
        "form.entry",
        field,
        # A phone's keypad for decimals has no such key.
        tag("button.key", "/", type="button", data_types="/", aria_label="Fraction bar"),
        tag("button.main", "Check"),
        tag("small", "Give three decimals, or a fraction.", id="decimals"),
        data_pick="typed",
    )


def _choices(answer: Choices, attempt: Attempt) -> Html:
    """Each has a key: its label, if they are letters or digits in order, or else a letter."""
    labels = [choice.label for choice in answer.choices]
    named = all(len(label) == 1 for label in labels) and labels == sorted(labels)
    keys = labels if named else "ABCDEF"
    buttons = []
    for key, (id, label, _) in zip(keys, answer.choices, strict=False):
        look = "wrong" if id in attempt.wrong else ""
        if attempt.is_over and id == answer.right:
            look = "right"
        words = label if named else join(tag("kbd", key, aria_hidden="true"), tag("span", label))
        disabled = "" if look or attempt.is_over else None
        buttons.append(button(words, id, look, aria_keyshortcuts=key, disabled=disabled))
    return tag(
        "div.choices.named" if named else "div.choices",
        *buttons,
        role="group",
        tabindex=-1,
        aria_labelledby="question",
        data_focus=None if attempt.is_over else "",
    )
