import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

import treeviz
from tests.drive import ROOT
from tests.scenes import build, scene_of, showing, table, visiting
from treeviz.lessons.tour import STOPS
from treeviz.player import Chart, Notes

LASTING_NAMES = (
    "questions stump next-leaf last-step gain impurity by-hand greedy rules overfitting shuffles "
    "pruning one-row vote diagonal extrapolation boosting when history reading"
)


@pytest.fixture(scope="module")
def tour():
    return build("tour")


def on_show(panel, notch):
    if isinstance(panel, Chart):
        groups = [panel.cards, *(layer["marks"] for layer in panel.layers)]
    else:
        groups = [panel.notes if isinstance(panel, Notes) else panel.blocks]
    return [
        repr({k: mark[k] for k in mark if k != "on"})
        for marks in groups
        for mark in showing(marks, notch)
    ]


def test_the_stops_cover_the_slider_and_each_takes_a_few_presses(tour):
    assert [n for part in tour.parts for n in range(*part.on)] == list(range(len(tour.captions)))
    assert all(2 <= len(range(*part.on)) <= 4 for part in tour.parts)
    assert len(tour.slider.values) == len(tour.focus) == len(tour.captions)


def test_no_stop_loses_its_name():
    assert set(LASTING_NAMES.split()) <= set(STOPS)


def test_every_stop_has_a_picture_while_it_asks_and_one_right_answer(tour):
    for part in tour.parts:
        choices = part.question.choices
        assert 2 <= len(set(choices)) == len(choices) <= 4
        assert set(part.withheld) < set(part.panels)
        for notch in range(*part.on):
            assert all(on_show(panel, notch) for panel in part.panels.values()), part.name


def test_every_stop_has_its_claims_tested():
    tested = Path(__file__).with_name("test_claims.py").read_text("utf-8")
    assert set(re.findall(r'says\(\s*"([\w-]+)"', tested)) == set(STOPS)


def test_no_opening_caption_holds_the_right_answer(tour):
    for part in tour.parts:
        right = re.escape(part.question.choices[part.question.right])
        assert not re.search(rf"\b{right}\b", " ".join(tour.captions[part.on[0]])), part.name


def test_each_link_opens_the_same_picture_in_its_own_lesson(tour):
    for part in (part for part in tour.parts if part.subject):
        for notch, link in enumerate(part.links, part.on[0]):
            visit = visiting(link.to)
            scene, at = scene_of(visit), int(link.to.rpartition("at=")[2])
            assert scene.subject == part.subject
            assert not visit.notices
            for name in set(part.panels) & set(scene.panels):
                assert on_show(part.panels[name], notch) == on_show(scene.panels[name], at)


def test_the_first_tree_is_in_plain_words(tour):
    first = tour.parts[0]
    shown = [*on_show(first.panels["game"], 0), *first.tips.values(), *tour.captions[0]]
    assert "flipper length (mm)" in shown[0]
    assert not re.search("_|missing", " ".join(shown))


@pytest.mark.slow
def test_the_visitors_settings_and_table_change_nothing(tour):
    own = table(age=range(20), y=["a", "b"] * 10)
    for visit in visiting("/tour?data=xor&seed=3&depth=1"), visiting("/tour?data=upload", own):
        assert scene_of(visit).to_json() == tour.to_json()
        assert not visit.controls()
        assert not visit.view().private


def test_the_tour_refuses_data_in_one_line():
    with pytest.raises(ValueError, match="brings its own data"):
        treeviz.show([[1], [2], [3]], ["a", "b", "a"], lesson="tour")


WITHOUT = """
import sys
sys.modules.update(dict.fromkeys(["pandas", "pyarrow", "sklearn", "scipy", "plotly", "streamlit"]))
from treeviz.lessons.common import lesson
from treeviz.visit import Visit

rest = [name for name in lesson.installed() if name != "pima"]
lesson.installed = lambda: rest
print(Visit("tour").view().scene)
"""


def test_the_tour_runs_on_numpy_alone_and_without_pima():
    done = subprocess.run([sys.executable, "-c", WITHOUT], capture_output=True, text=True)
    assert not done.stderr
    assert [part["name"] for part in json.loads(done.stdout)["parts"]] == list(STOPS)
    assert not re.search("pima|glucose", done.stdout, re.IGNORECASE)


def test_the_manual_lists_the_stops_as_they_are(tour):
    """On a failure, the printed rows can be pasted into the manual."""
    app, rows = "http://localhost:8501", []
    for number, part in enumerate(tour.parts, 1):
        link = part.links[0]
        address = link and app + link.to.replace("/grow?", "/?")
        lesson = f"[{link.label.split()[-1]}]({address})" if link else ""
        stop = f"[{part.title}]({app}/tour?stop={part.name})"
        answer = part.question.choices[part.question.right]
        rows.append(f"| {number} | {stop} | {part.question.text} | {answer} | {lesson} |")
    print(*rows, sep="\n")
    manual = (ROOT / "docs/teaching.md").read_text("utf-8")
    assert re.findall(r"^\| \d+ \| .*", manual, re.MULTILINE) == rows
