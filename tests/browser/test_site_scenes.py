"""The site's Python, with its 32-bit integers and its own logarithms, against this one.

Both hear the same messages, drawn from what each answer offers. SITE_STEPS=100 takes a longer walk.
"""

import json
import os
import random
import re
from collections import Counter
from itertools import product

import numpy as np
import pandas as pd
import pytest

import treeviz
from tests.drive import Visitor, published
from treeviz import lessons
from treeviz.datasets import available
from treeviz.lessons.common.data import DATA, DRAWN
from treeviz.lessons.practice.options import TOPIC
from treeviz.site import host
from treeviz.visit import DEFAULTS, Visit

USUAL_STEPS = 12
STEPS = int(os.environ.get("SITE_STEPS", USUAL_STEPS))
LARGE = "kinds", "prices"
NEVER_DRAWN = {"faceoff", *LARGE}  # the site lacks the one, and the others have their own tests
CATCH_WORKER = """
window.Worker = class extends Worker {
  constructor(...given) { super(...given); window.worker = this; }
};
"""
POST = """messages => {
  window.reply = new Promise((done) => { worker.onmessage = ({ data }) => done(data); });
  worker.postMessage({ messages });
}"""


def openings():
    """Each lesson of each page and each of Practice's topics: its link, and the lesson."""
    for page, (first, *_) in lessons.PAGES.items():
        choosers = [each for each in first.options if each in (*first.above, TOPIC)]
        for query in product(*([f"{o.key}={value}" for value in o.choices] for o in choosers)):
            visit = Visit()
            visit.open(link := f"/{page}?{'&'.join(query)}")
            yield link, lessons.lesson(page, visit.settings)


LESSONS = dict(openings())
# The demonstrations grow up to 100 trees each, so a short run leaves most to the small tables.
ON_LARGE_TABLES = [
    (table, link)
    for link, lesson in LESSONS.items()
    for table in LARGE
    if lesson.data not in ("", DRAWN) and (STEPS > USUAL_STEPS or not lesson.above or "xor" in link)
]


def large_tables():
    """Few rules decide the targets, so that trees stay small while their sums pass 2³¹."""
    rng, rows = np.random.default_rng(0), 100_000
    weight, town = rng.normal(size=rows).round(2), rng.integers(40, size=rows)
    seen = pd.Timestamp("2001-01-01") + pd.to_timedelta(rng.integers(10**9, size=rows), "s")
    X = pd.DataFrame({"weight": weight, "town": [f"town {k}" for k in town], "seen": seen})
    X = X.mask(rng.random(X.shape) < 0.03)
    is_rare, codes = X.weight > 0.8, np.where(X.town.isna(), 0, town)
    kind = np.where(is_rare, [f"kind {k % 13}" for k in codes], "common")
    price = 1000.25 * is_rare + 77.5 * (codes % 3) + 9 * (X.seen > "2020")
    return dict(zip(LARGE, [X.assign(kind=kind), X.assign(price=price)], strict=True))


class Twins:
    """The worker of a site's page, and a Visit here."""

    def __init__(self, page, tables):
        self.page, self.visit = page, Visit(tables=tables)

    def send(self, message):
        """The answer, which must be the same from both."""
        messages = json.dumps([message])
        self.page.evaluate(POST, messages)
        here = host.reply(self.visit, messages, lambda: True)
        there = self.page.evaluate("reply")
        where = f"after {message} on /{self.visit.page}?{self.visit.link}"
        assert "answer" in there, f"{there} {where}"
        # A piece at a time, since pytest would take minutes to show how two Scenes differ.
        for start in range(0, len(here) + 1, 200):
            assert there["answer"][start : start + 200] == here[start : start + 200], where
        return json.loads(here)

    def open(self, link):
        return self.send({"open": link, "memo": [""]})  # which forgets earlier tests' answers

    def walk(self, link, steps, kept):
        """Open a link and act at random, on all but the `kept` options. Yields each answer."""
        rng, made = random.Random(link), Counter()
        yield (answer := self.open(link))
        for _ in range(steps):
            moves = dict([*changes(answer, rng), *clicks(answer, rng)])
            names = [name for name in moves if name not in [o.name for o in (*kept, DEFAULTS)]]
            if not names:
                return
            name = min(names, key=lambda name: made[name] + rng.random())  # so all get a turn
            made[name] += 1
            yield (answer := self.send(moves[name]))


def changes(answer, rng):
    for control in answer["controls"]:
        yield control["name"], {"change": control["name"], "value": value_for(control, rng)}


def value_for(control, rng):
    choices = [value for value, _ in control["choices"] if value not in NEVER_DRAWN]
    match control["kind"]:
        case "menu" | "radio":
            return rng.choice([each for each in choices if each != control["value"]] or choices)
        case "several":
            return rng.sample(choices, rng.randint(0, len(choices)))
        case "switch":
            return not control["value"]
        case "number":
            least, most, step = control["bounds"]
            return round(least + step * rng.randint(0, min(12, int((most - least) / step))), 9)
        case "text":
            return f"{rng.uniform(0, 8):.1f}"
        case "button":
            return None
    raise AssertionError(f"there is no way to draw a value for {control}")


def clicks(answer, rng):
    """Each button, an answer in each form, and a mark."""
    view = answer["view"]
    text, scene = view["scene"], json.loads(view["scene"])
    ids = {action["id"]: action["id"] for action in scene["actions"] if action["enabled"]}
    picks = re.findall(r'<(\w+)[^>]* data-pick=\\"(.*?)\\"', text)
    for element, id in rng.sample(picks, len(picks)):  # of "topic:a" and "topic:b", any one
        ids[id.partition(":")[0]] = f"{id}:{rng.random():.3f}" if element == "form" else id
    if scene["picks"] and (marks := re.findall(r'"id":"(.*?)"', text)):
        ids["mark"] = rng.choice(marks)
    if scene["pen"]:
        axes = [scene["panels"]["plane"]["layout"][axis]["range"] for axis in ("xaxis", "yaxis")]
        places = " ".join(str(rng.uniform(*ends)) for ends in axes * 9)
        yield "stroke", {"stroke": f"{rng.randrange(2)} {places}", "began": rng.random()}
    for name, id in ids.items():
        notch = rng.randrange(len(scene["captions"]))
        yield f"click {name}", {"pick": id, "notch": notch, "token": view["token"]}


@pytest.fixture(scope="module")
def twins(browser, tmp_path_factory):
    tables, options = {}, []
    for name, frame in large_tables().items():
        frame.to_csv(path := tmp_path_factory.mktemp("tables") / f"{name}.csv", index=False)
        data = treeviz.read_table(path, use={"seen": True})
        tables[name] = data
        options += ["--data", path, "--use", "seen"]
    with published(*options) as site:
        visitor = Visitor(browser)
        visitor.page.add_init_script(CATCH_WORKER)
        visitor.page.goto(site.url)
        yield Twins(visitor.answered().page, tables)
        visitor.close()
    assert visitor.problems == []


@pytest.mark.parametrize("link", LESSONS)
def test_every_lesson_is_the_same_in_the_browser(twins, link):
    lesson = LESSONS[link]
    answers = list(twins.walk(link, STEPS, lesson.above))
    pictures = {each["view"]["token"] for each in answers if each["view"]["series"]}
    assert len(pictures) >= (3 if lesson.data or lesson.work else 1)


@pytest.mark.parametrize(("table", "link"), ON_LARGE_TABLES)
def test_so_it_is_on_a_table_whose_sums_pass_32_bits(twins, table, link):
    kept = [DATA, *LESSONS[link].above]
    first, *_ = twins.walk(f"{link}&data={table}", STEPS // 40, kept)
    assert first["view"]["series"]
    assert f"{table}.csv" in first["view"]["scene"]


@pytest.mark.parametrize("criterion", ["gini", "entropy"])
def test_and_on_every_candidate_of_its_root(twins, criterion):
    answer = twins.open(f"/split?data=kinds&all=1&crit={criterion}")
    assert answer["notices"] == []
    assert all(word in answer["view"]["scene"] for word in ("100,000 rows", "town", "seen"))


@pytest.mark.parametrize("query", ["/split?crit=entropy", "/limits?demo=xor"])
def test_no_last_bit_of_a_logarithm_or_a_matrix_product_shows(twins, query):
    for name in available():
        assert twins.open(f"{query}&data={name}")["view"]["series"]


@pytest.mark.parametrize("name", ["moons", "iris", "penguins", "pima"])
def test_no_last_bit_of_an_exponential_changes_a_boosted_tree(twins, name):
    assert "log loss" in twins.open(f"/boost?data={name}&rate=1&depth=3")["view"]["scene"]


@pytest.mark.parametrize("table", ["breast_cancer", "cars", "kinds"])
def test_a_seed_gives_the_same_random_forest(twins, table):
    answer = twins.open(f"/forest?data={table}&features=2&seed=999999")
    assert "A random forest of 20 trees" in answer["view"]["scene"]
