"""Building Scenes and reading what they show, without a browser."""

import re
from dataclasses import replace
from html import unescape

import pandas as pd

from tests.sums import with_exponents
from treeviz import lessons
from treeviz.datasets import Dataset
from treeviz.lessons.common.data import UPLOAD
from treeviz.lessons.common.settings import Settings
from treeviz.visit import Visit

ON_DATA = list(lessons.on_data.PAGES)
VIEWS = [
    *((name, {}) for name in ON_DATA if name != "limits"),
    *(("limits", {"demo": demo}) for demo in lessons.weaknesses.DEMONSTRATIONS),
    *(("read", {"view": view}) for view in ("node", "importance", "faceoff")),
    ("grow", {"all_features": True}),
    ("split", {"all_features": True}),
    *(("split", {"detail": detail}) for detail in ("sides", "measures")),
    ("overfit", {"outcomes": True, "spread": True}),
    ("overfit", {"slider": "min_samples_leaf", "plane": True}),
    ("overfit", {"slider": "min_samples_split", "outcomes": True}),
    ("prune", {"misclassification": True}),
]


def table(**columns):
    """A Dataset whose last column is the target."""
    frame = pd.DataFrame(columns)
    return Dataset.of("table.csv", frame.iloc[:, :-1], frame.iloc[:, -1])


def settings_of(**values):
    """Settings by their names in Python. Text is parsed as in a link."""
    options = {lessons.OPTIONS[name]: value for name, value in values.items()}
    return Settings({o: o.parse(v) if isinstance(v, str) else v for o, v in options.items()})


def prepare(name, data=None, **values):
    """A page's lesson, its data and its Settings."""
    own = data if isinstance(data, Dataset) else None
    settings = settings_of(data=UPLOAD if own else data or "", **values)
    lesson = lessons.lesson(name, settings)
    return lesson, *lesson.prepare(settings, own)


def build(name, data=None, **values):
    return lessons.build(*prepare(name, data, **values))


def visiting(link, upload=None):
    visit = Visit(upload=upload)
    visit.open(link)
    return visit


def scene_of(visit):
    """The Scene that a Visit shows, as objects and not as JSON."""
    return lessons.build(*visit._prepared(visit.settings))


def caption(scene, notch=None):
    return " ".join(scene.captions[scene.slider.start if notch is None else notch])


def showing(marks, notch):
    return [mark for mark in marks if "on" not in mark or mark["on"][0] <= notch < mark["on"][1]]


def layer(chart, name, notch=0):
    """The marks of the trace with this legend name or fill colour."""
    found = [
        e for e in chart.layers if name in (e["trace"].get("name"), e["trace"].get("fillcolor"))
    ]
    return [mark for each in found for mark in showing(each["marks"], notch)]


def nodes(chart, notch):
    """The cards of a diagram's nodes, by id."""
    return {card["id"]: card for card in showing(chart.cards, notch) if "dot" in card}


def lines(notes, notch=0):
    parts = ("head", "text", "tail")
    return [" ".join(filter(None, map(note.get, parts))) for note in showing(notes.notes, notch)]


def markup(blocks, notch=0):
    return "".join(block["html"] for block in showing(blocks.blocks, notch))


def words(html):
    """The text of some markup, with a line for each row of a table."""
    rows = re.sub("<[^>]*>", " ", html.replace("</tr>", "\n")).split("\n")
    return unescape("\n".join(" ".join(row.split()) for row in rows).strip())


def sheet(scene, id):
    """The lines of one sheet of arithmetic as the player fills them: (head, detail, formula)."""
    working, rows = scene.working, []
    for number in working.sheets[id][1]:
        form, head, detail, *numbers = working.lines[number]
        formula = re.search(r'aria-label="([^"]*)"', working.forms[form])[1]
        formula = with_exponents(formula.format("", "", *numbers))
        rows.append((unescape(head), unescape(detail), formula))
    return rows


def with_aside(scene, name=None):
    """A Scene as the player shows it with an aside open: by default, the one that it opens on."""
    aside = scene.asides[name or scene.aside]
    panels = {**scene.panels, **aside.panels}
    for area, title in aside.titles.items():
        panels[area] = replace(panels[area], title=title)
    cards = [
        card | changes
        for card in panels["tree"].cards
        for changes in aside.cards.get(card.get("id"), [{}])
    ]
    panels["tree"] = replace(panels["tree"], cards=cards)
    return replace(scene, panels=panels, **vars(aside.story))
