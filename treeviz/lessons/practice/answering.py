"""Where the student answers, and all that is said back: a verdict, a hint and the solution."""

from treeviz.lessons.practice.heading import button, place
from treeviz.player import Html, join, tag
from treeviz.practice.exercises import TOPICS, Exercise, Which
from treeviz.practice.exercises.answers import LONGEST, Choices, Quantity
from treeviz.practice.exercises.record import Attempt

HEADS = {"right": "Right!", "wrong": "Not quite.", "again": "Not marked."}
UNEXPLAINED = "Check your counts and your sums."


def card(which: Which, task: Exercise, attempt: Attempt) -> Html:
    if isinstance(task.answer, Quantity):
        entry = _field(which, task.answer, attempt)
    else:
        entry = _choices(task.answer, attempt)
    said = [
        tag(f"p.said.{look}", tag("b", head), " ", text)
        for look, head, text in _said(task, attempt)
    ]
    if attempt.is_over:
        link = task.lesson or TOPICS[which.topic].lesson
        steps = [
            button("Next exercise", "next", "main", data_focus=""),
            tag("a", "See it in a lesson", data_to=link, target="_blank", rel="noopener"),
        ]
    else:
        help = button("Show the solution", "solution") if attempt.help else button("Hint", "hint")
        steps = [help, button("Skip", "next")]
    reply = tag("div.reply", *said, tag("div.steps", *steps), data_reveal="" if said else None)
    working = tag("div.working", task.working) if attempt.is_over and task.working else ""
    return tag("div.answering", entry, reply, working)


def spoken(which: Which, task: Exercise, attempt: Attempt) -> tuple[str, str]:
    """The caption, which is not shown, and is what a screen reader announces."""
    if not (said := _said(task, attempt)):
        return f"{place(which)}.", f"{task.setting} {task.question}"
    (_, head, text), *more = said
    return head, " ".join([text, *(f"{head} {text}" for _, head, text in more)])


def _said(task: Exercise, attempt: Attempt) -> list[tuple[str, str, str]]:
    """Each remark's look, head and text."""
    if attempt.right:
        return [("right", HEADS["right"], task.conclusion)]
    said = []
    if attempt.given is not None:
        kind, reply = task.answer.judge(attempt.given)
        if kind == "wrong" or not attempt.is_over:
            said.append((str(kind), HEADS[kind], reply or UNEXPLAINED))
    if attempt.is_over:
        said.append(("help", "Solution.", task.conclusion))
    elif attempt.help:
        said.append(("help", "Hint.", task.hint))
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
