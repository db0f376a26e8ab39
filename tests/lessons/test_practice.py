import json
import re
import subprocess
import sys

import pytest

import treeviz
from tests.scenes import caption, scene_of, visiting
from treeviz.practice.exercises import TOPICS, Which, exercise
from treeviz.practice.exercises.answers import Quantity

LINK = "/practice?topic=gain&n=3"
TASK = exercise(Which.of("gain", 3, "gini"))
RIGHT = f"typed:{TASK.answer.right.exact:.3f}"
DIAGNOSIS, MISTAKE = TASK.answer.mistakes[0]
WRONG = f"typed:{MISTAKE.exact:.3f}"


def after(*picks, link=LINK):
    visit = visiting(link)
    for pick in picks:
        visit.pick(pick, 0)
    return visit


def html(visit, panel):
    return scene_of(visit).panels[panel].blocks[0]["html"]


def scores(visit):
    return dict(re.findall(r"<b>([\w ]+)</b> <small>(\d+ of \d+)", html(visit, "topics")))


def reloaded(visit, link=None):
    again = visiting(link or f"/{visit.page}?{visit.link}")
    again.recall(json.loads(json.dumps(visit.memo())))
    return again


def test_wrong_answers_bring_the_diagnosis_then_the_hint_then_the_solution():
    assert caption(scene_of(after(WRONG))) == f"Not quite. {DIAGNOSIS}"
    assert TASK.hint in caption(scene_of(hinted := after(WRONG, "typed:7")))
    assert TASK.working not in html(hinted, "answer")
    assert TASK.working in html(after(WRONG, "typed:7", "typed:8"), "answer")


@pytest.mark.parametrize(
    ("picks", "score"),
    [
        ([RIGHT], "1 of 1"),
        ([RIGHT, RIGHT, WRONG, "hint", "solution"], "1 of 1"),
        (["typed:", "typed:half", "n3", RIGHT], "1 of 1"),
        ([WRONG, RIGHT], "0 of 1"),
        (["hint", RIGHT], "0 of 1"),
        (["hint", "solution", RIGHT], "0 of 1"),
        ([WRONG, "topic:ideas", "topic:gain", RIGHT], "0 of 1"),
        ([WRONG, "next", "hint"], "0 of 2"),
        (["typed:half", "next", "next"], None),
    ],
)
def test_the_score_counts_what_was_right_at_once_and_unaided(picks, score):
    assert scores(after(*picks)).get("Gain") == score


def test_the_same_wrong_answer_twice_is_one_try():
    assert after(WRONG, WRONG).view() == after(WRONG).view()


def test_no_undo_or_default_or_reload_or_link_gives_a_second_first_try():
    visit = visiting(LINK)
    visit.go("grow")
    visit.change("max_depth", 2)
    visit.go("practice")
    visit.pick("solution", 0)
    visit.undo()
    visit.go("grow")
    visit.undo()
    visit.change("defaults")
    visit = reloaded(reloaded(visit), LINK)
    visit.pick(RIGHT, 0)
    assert scores(visit) == {"Gain": "0 of 1"}


def test_a_link_names_the_exercise_and_holds_nothing_of_the_student():
    visit = after(RIGHT, "next", WRONG)
    assert visit.link == "topic=gain&n=4"
    assert reloaded(visit).view() == visit.view()
    assert scores(visiting(f"/practice?{visit.memo()[-1]}")) == {}


def test_other_pages_links_leave_the_exercise_out_and_it_is_still_there_after_a_reload():
    visit = after(RIGHT, "next", "criterion:entropy")
    link = visit.link
    visit.go("grow")
    assert visit.link == "crit=entropy"
    visit = reloaded(visit)
    visit.go("practice")
    assert visit.link == link
    assert "topic=gain" in link


@pytest.mark.parametrize("topic", TOPICS)
def test_a_scene_holds_no_answer_before_it_is_due(topic):
    task, visit = exercise(Which.of(topic, 2, "gini")), visiting(f"/practice?topic={topic}&n=2")
    numeric = isinstance(task.answer, Quantity)
    replies = [each[0] for each in task.answer.mistakes] if numeric else []
    secrets = [task.hint, task.conclusion, task.working, *replies]
    if numeric:
        secrets.append(f"{task.answer.right.exact:.3f}")
    else:
        secrets += [each.reply for each in task.answer.choices]
        buttons = re.findall(r"<button([^>]*aria-keyshortcuts[^>]*)>", html(visit, "answer"))
        assert len({re.sub(r'(pick|shortcuts)="\w+"', "", each) for each in buttons}) == 1
    scene = scene_of(visit)
    assert [each for each in filter(None, secrets) if each in repr(scene)] == []
    assert [*scene.tips, *scene.focus, *scene.chains] == []
    visit.pick("solution", 0)
    assert task.conclusion in caption(scene_of(visit))


def test_what_cannot_be_read_stays_in_the_field_as_text():
    assert 'value="&lt;b&gt;1:2&quot;"' in html(reloaded(after('typed:<b>1:2"')), "answer")


def test_a_node_of_the_picture_is_an_answer_and_any_other_is_none():
    link, task = "/practice?topic=row", exercise(Which.of("row", 1, ""))
    assert after("n0", link=link).view() == visiting(link).view()
    assert scores(after(task.answer.right, link=link)) == {"Follow a row": "1 of 1"}


def test_a_topic_is_taken_up_where_it_was_left_and_a_criterion_has_exercises_of_its_own():
    visit = after(RIGHT, "topic:depth", "topic:gain")
    assert visit.link == "topic=gain&n=4"
    visit.pick("criterion:entropy", 0)
    assert "information gain" in html(visit, "question")
    assert html(after(link=f"{LINK}&crit=entropy"), "table") != html(after(), "table")


def test_the_ideas_come_back_to_a_skipped_one_and_end_with_the_score_and_another_topic():
    visit = after("hint", "topic:ideas", "hint", link="/practice")
    for number in [*range(2, 17), 1]:
        assert "All done" not in caption(scene_of(visit))
        visit.pick("next", 0)
        visit.pick(exercise(Which.of("ideas", number, "")).answer.right, 0)
    assert "All done! You got 15 of 16 right at the first try." in caption(scene_of(visit))
    assert "Next exercise" not in html(visit, "answer")
    assert re.search('data-pick="topic:gain"[^>]*>Go on to Gain<', html(visit, "answer"))


@pytest.mark.parametrize("topic", ["impurity", "gain", "best"])
def test_the_formula_is_shown_without_a_hint(topic):
    for criterion, worked in ("gini", "(3/4)²"), ("entropy", "log₂(3/4)"):
        assert worked in html(visiting(f"/practice?topic={topic}&crit={criterion}"), "answer")


@pytest.mark.parametrize(("topic", "term"), [("depth", "validation"), ("pruning", "alpha")])
def test_the_words_of_an_exercise_are_in_its_glossary(topic, term):
    assert term in scene_of(visiting(f"/practice?topic={topic}")).words


def test_practice_cannot_be_saved_and_says_where_it_is():
    with pytest.raises(ValueError, match="Run treeviz, and open /practice"):
        treeviz.show([[1], [2]], ["a", "b"], lesson="practice")


NUMPY_ALONE = """
import sys
sys.modules.update(dict.fromkeys(["pandas", "pyarrow", "sklearn", "scipy", "plotly", "streamlit"]))
from treeviz.practice.exercises import TOPICS
from treeviz.visit import Visit

visit = Visit("practice")
for topic in TOPICS:
    visit.pick(f"topic:{topic}", 0)
    visit.pick("solution", 0)
print(visit.view().token)
"""


def test_another_process_with_numpy_alone_shows_the_same():
    done = subprocess.run([sys.executable, "-c", NUMPY_ALONE], capture_output=True, text=True)
    picks = (pick for topic in TOPICS for pick in (f"topic:{topic}", "solution"))
    assert done.stdout.strip() == str(after(*picks, link="/practice").view().token), done.stderr
