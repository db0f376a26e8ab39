"""Generated exercises against an independent student, who now and then makes a known mistake."""

import re
import statistics
from collections import Counter
from fractions import Fraction
from functools import partial

import pytest

from tests.practice.exercises import student
from tests.practice.exercises.student import branches, gain, rows_of, targets, to_three, to_two
from treeviz.practice.exercises import (
    TOPICS,
    Which,
    by_hand,
    depth,
    exercise,
    pruning,
    splits,
    trees,
)
from treeviz.practice.exercises.answers import Quantity
from treeviz.practice.exercises.ideas import IDEAS
from treeviz.practice.stories import STORIES
from treeviz.visit import Visit

MEASURES = {"gini": student.gini, "entropy": student.entropy, "": student.variance}
CRITERIA = "gini", "entropy"


def many(topic, count, criterion=""):
    return (exercise(Which.of(topic, number, criterion)) for number in range(1, count + 1))


def typed(value, decimals=3):
    return f"{float(value):.{decimals}f}"


def check_number(task, exact, careful, rough, mistakes):
    """Every honest way to write the answer is right, and each mistake gets its own diagnosis."""
    judge = task.answer.judge
    written = [typed(exact), typed(exact, 6), *map(typed, careful), f"{typed(100 * exact, 1)}%"]
    assert {judge(each) for each in written} == {("right", "")}
    assert {judge(typed(exact, decimals)).kind for decimals in (1, 2)} <= {"right", "again"}
    assert {judge(typed(exact + miss)).kind for miss in (-0.1, 0.1)} == {"wrong"}
    for value in rough:  # costs no try, unless a mistake gives the same
        kind, reply = judge(typed(value))
        assert kind != "wrong" or any(
            said == reply and abs(value - other) < 0.003 for said, other in mistakes
        )
    assert abs(float(re.findall(r"\d+(?:\.\d+)?", task.conclusion)[-1]) - exact) < 0.0051
    assert {said for said, _ in mistakes} == {said for said, _ in task.answer.mistakes}
    for said, value in mistakes:
        assert judge(typed(value)) == judge(typed(value).rstrip("0")) == ("wrong", said)


def check_choice(task, scores, mistakes):
    """The label with the best score alone is right, and a mistake's reply is at its own choice."""
    verdicts = {each.label: task.answer.judge(each.id) for each in task.answer.choices}
    best = sole_best(scores)
    assert [label for label, (kind, _) in verdicts.items() if kind == "right"] == [best]
    assert [label for label, (_, reply) in verdicts.items() if not reply] == [best]
    for said, label in mistakes.items():
        given = [each for each, (_, reply) in verdicts.items() if reply == said]
        assert given == ([] if label == best else [label])
    return best


def sole_best(scores):
    (best,) = (key for key in scores if scores[key] > max(scores.values()) - 1e-9)
    return best


def other_measures(criterion):
    return {
        "gini": {by_hand.NOT_GINI: student.entropy},
        "entropy": {
            by_hand.LN: partial(student.entropy, base=2.718281828459045),
            by_hand.LOG10: partial(student.entropy, base=10),
            by_hand.NOT_ENTROPY: student.gini,
        },
        "": {
            by_hand.SAMPLE: lambda y: statistics.variance(map(Fraction, y)) if y[1:] else 0,
            by_hand.DEVIATION: lambda y: statistics.pstdev(map(int, y)),
        },
    }[criterion]


@pytest.mark.parametrize("criterion", CRITERIA)
def test_an_impurity_is_marked_as_a_student_would_find_it(criterion):
    for task in many("impurity", 300, criterion):
        y, measure = targets(rows_of(task.table)), MEASURES[criterion]
        mistakes = [(said, other(y)) for said, other in other_measures(criterion).items()]
        if criterion == "gini":
            mistakes += [(by_hand.SQUARES, 1 - measure(y))]
            mistakes += [(by_hand.MINORITY, 1 - max(student.shares(y)))]
        else:
            mistakes += [(by_hand.NO_MINUS, -measure(y))]
        check_number(task, measure(y), [measure(y, to_three)], [measure(y, to_two)], mistakes)


@pytest.mark.parametrize("criterion", MEASURES)
@pytest.mark.slow
def test_a_gain_is_marked_as_a_student_would_find_it(criterion):
    for task in many("gain" if criterion else "regression", 400, criterion):
        rows, measure = rows_of(task.table), MEASURES[criterion]
        (question,) = re.findall("“(.*)”", task.question)
        parts, before = branches(rows, question), measure(targets(rows))
        mistakes = {said: gain(parts, other) for said, other in other_measures(criterion).items()}
        mistakes |= {
            by_hand.UNWEIGHTED: before - sum(map(measure, parts)) / len(parts),
            by_hand.ADDED: before - sum(map(measure, parts)),
            by_hand.CHILDREN: student.left_in(parts, measure),
            by_hand.BACKWARDS: -gain(parts, measure),
        }
        if "≤" in question:
            mistakes[by_hand.WRONG_SIDE] = gain(branches(rows, question, strictly=True), measure)
        if not criterion:
            mistakes[by_hand.UNDIVIDED] = len(rows) * gain(parts, measure)
        careful, rough = (
            [gain(parts, each, keep) for each in (measure, partial(measure, keep=keep))]
            for keep in (to_three, to_two)
        )
        check_number(task, gain(parts, measure), careful, rough, mistakes.items())


@pytest.mark.parametrize("criterion", CRITERIA)
@pytest.mark.slow
def test_the_best_split_beats_every_other_cut_of_the_table(criterion):
    traps = 0
    for task in many("best", 150, criterion):
        rows, measure = rows_of(task.table), MEASURES[criterion]
        parts = {each.label: branches(rows, each.label) for each in task.answer.choices}
        gains = {label: gain(each, measure) for label, each in parts.items()}
        equally = sole_best({label: -sum(map(measure, each)) for label, each in parts.items()})
        worst = sole_best({label: -each for label, each in gains.items()})
        best = check_choice(task, gains, {splits.IF_EQUAL: equally, splits.WORST: worst})
        cuts = {f"{name} ≤ {row[name]}" for row in rows for name in list(row)[:-1]}
        assert sum(gain(branches(rows, cut), measure) > gains[best] - 0.01 for cut in cuts) == 1
        traps += equally != best
    assert 50 < traps < 100


def test_a_row_ends_where_the_picture_sends_it_even_from_a_threshold():
    traps = 0
    for task in many("row", 300):
        (row,), root = rows_of(task.table), student.tree_in(task.chart)
        leaf, slip = student.leaf_of(root, row), student.leaf_of(root, row, strictly=True)
        check_choice(task, {leaf: 1}, {by_hand.WRONG_SIDE: slip})
        traps += slip != leaf
    assert 100 < traps < 200


@pytest.mark.parametrize("criterion", CRITERIA)
def test_the_next_leaf_has_the_highest_weighted_gain(criterion):
    for task in many("next", 100, criterion):
        table = [list(row.values()) for row in rows_of(task.table)]
        gains = {leaf: Fraction(gain) for leaf, _, gain in table if "pure" not in gain}
        weighted = {leaf: int(rows) * gains.get(leaf, 0) for leaf, rows, _ in table}
        check_choice(task, weighted, {trees.TOP_GAIN: sole_best(gains)})
        drawn = [(leaf.head, leaf.note.split()[0]) for leaf in student.tree_in(task.chart).leaves()]
        assert drawn == [(leaf, rows) for leaf, rows, _ in table]


@pytest.mark.slow
def test_the_weakest_link_and_its_alpha_follow_from_the_picture():
    for task in many("pruning", 150):
        links = student.links(student.tree_in(task.chart))
        rows = int(re.findall(r"\d+", task.setting)[0])
        alphas = {name: Fraction(saved, rows * (size - 1)) for name, (saved, size) in links.items()}
        weakest = sole_best(scores := {name: -alpha for name, alpha in alphas.items()})
        saved, size = links[weakest]
        if "α" in task.question:
            mistakes = [(pruning.OTHER_LINK, alphas[name]) for name in links if name != weakest]
            mistakes += [(pruning.ALL_LEAVES, saved / rows / size)]
            mistakes += [(pruning.IN_ROWS, saved / (size - 1))]
            if size > 2:
                mistakes += [(pruning.WHOLE_SAVING, saved / rows)]
            check_number(task, alphas[weakest], [], [to_two(saved / rows) / (size - 1)], mistakes)
        else:
            (least, name), (next_least, _), *_ = sorted((s, n) for n, (s, _) in links.items())
            check_choice(
                task, scores, {pruning.LEAST_SAVED: name if least < next_least else weakest}
            )


def test_the_depth_to_choose_is_where_the_validation_curve_peaks():
    for task in many("depth", 60):
        curves = student.curves_in(task.chart).items()
        scores = {name: {str(d): y for d, y in enumerate(curve)} for name, curve in curves}
        peaks = {name: sole_best(each) for name, each in scores.items()}
        assert len(set(peaks.values())) == 3
        mistakes = {depth.BY_TRAINING: peaks["training"], depth.BY_TEST: peaks["test"]}
        check_choice(task, scores["validation"], mistakes)


@pytest.mark.parametrize("criterion", CRITERIA)
@pytest.mark.parametrize("topic", TOPICS)
@pytest.mark.slow
def test_no_one_answer_is_right_often_enough_to_be_worth_guessing(topic, criterion):
    answers = [task.answer for task in many(topic, 64, criterion)]
    for some in answers[:16], answers:
        numbers = [each for each in some if isinstance(each, Quantity)]
        for guess in {typed(each.right.exact) for each in numbers}:
            assert sum(each.judge(guess).kind == "right" for each in numbers) <= len(numbers) / 4
        choices = [each for each in some if each not in numbers]
        places = Counter([c.id for c in each.choices].index(each.right) for each in choices)
        assert all(count <= 0.4 * len(choices) for count in places.values())


@pytest.mark.parametrize("criterion", CRITERIA)
@pytest.mark.slow
def test_the_best_splits_do_not_keep_gaining_the_same(criterion):
    gains = Counter(task.conclusion.split()[-1] for task in many("best", 64, criterion))
    assert max(gains.values()) <= 16


def test_a_regression_has_easy_means():
    for task in many("regression", 64):
        rows, (question,) = rows_of(task.table), re.findall("“(.*)”", task.question)
        for y in targets(rows), *branches(rows, question):
            assert 10 * sum(map(int, y)) % len(y) == 0


@pytest.mark.parametrize("topic", ["row", "next", "pruning"])
def test_a_legend_says_what_the_colours_of_leaves_mean(topic):
    (task,) = many(topic, 1, "gini")
    assert {"no", "yes"} <= {layer["trace"].get("name") for layer in task.chart.layers}
    assert any(each.target in task.chart.layout["legend"]["title"]["text"] for each in STORIES)


def test_a_leaf_that_a_row_can_reach_names_the_target():
    for task in many("row", 8):
        (target,) = re.findall("“(.*)”", task.setting)
        notes = {" ".join(leaf.note.split()) for leaf in student.tree_in(task.chart).leaves()}
        assert notes <= {f"{target}: no", f"{target}: yes"}


def test_each_idea_has_a_reply_for_each_choice_and_its_answer_is_not_given_away_by_place():
    places = Counter()
    for idea, task in zip(IDEAS, many("ideas", len(IDEAS)), strict=True):
        right = check_choice(task, {next(iter(idea.replies)): 1}, {})
        assert len({each.reply for each in task.answer.choices}) == 4
        places[[each.label for each in task.answer.choices].index(right)] += 1
    assert len(IDEAS) >= 12
    assert len(places) == 4
    assert max(places.values()) <= 0.4 * len(IDEAS)


def test_every_link_to_a_lesson_opens_a_picture():
    for link in {each.lesson for each in (*IDEAS, *TOPICS.values())} - {""}:
        visit = Visit()
        visit.open(link)
        assert visit.view().series, link
        assert not visit.notices, link


def test_a_link_keeps_its_exercise():
    tasks = (exercise(Which.of(topic, 7, "entropy")) for topic in TOPICS if topic != "ideas")
    assert [task.conclusion for task in tasks] == [
        "The entropy is 0.918.",
        "The information gain is 0.549.",
        "“reviews ≤ 5.5” has the highest information gain, 0.549.",
        "The gain is 1.500.",
        "The row ends up in leaf C, which predicts “occupied: yes”.",
        "Leaf A is next, since it has the highest weighted gain.",
        "Branch C is the weakest link. Its α is 0.021.",
        "Choose depth 2, where the validation score peaks. Then report its test score, 74%.",
    ]
