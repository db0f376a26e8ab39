import pytest

from treeviz.practice.exercises import by_hand
from treeviz.practice.exercises.answers import TOO_EARLY, read

GINI = by_hand.impurity("aaabb", "gini")  # 12/25
WEATHER = by_hand.gain(["yynnn", "yyyy", "yyynn"], "entropy")  # 0.24675


@pytest.mark.parametrize(
    "typed",
    [
        *("0.48", "0,48", ".48", ",48", "12/25", " 12 / 25 ", "0. 48", "48%", "48,0 %", "+0.480"),
        *("2.4/5", "12\u204425", "0.48\u00a0", "\u0660.\u0664\u0668"),
    ],
)
def test_an_answer_may_be_written_in_many_ways(typed):
    assert GINI.judge(typed).kind == "right"


@pytest.mark.parametrize(
    ("typed", "value"), [("\u22120.5", -0.5), ("- 1/4", -0.25), ("1 1/2", 1.5), ("3.", 3)]
)
def test_signs_and_mixed_numbers_are_read_as_a_person_would(typed, value):
    assert read(typed)[0] == value


@pytest.mark.parametrize(
    "typed",
    ["", " ", "half", "1/0", "0.4.8", "1e9", "nan", "2²", "1½", "1&1/2", "1-0.52", ".", "9" * 400],
)
def test_what_cannot_be_read_is_neither_right_nor_wrong(typed):
    kind, reply = GINI.judge(typed)
    assert kind == "again"
    assert "number" in reply


@pytest.mark.parametrize(
    ("typed", "kind"),
    [
        *((each, "right") for each in ("0.247", "0.246", "0.24675", "24.7%")),
        *((each, "again") for each in ("0.25", "0.2", "25%", "0.244")),
        *((each, "wrong") for each in ("0.3", "0.27", "0.230", "1/4", "0", "1", "24.7")),
    ],
)
def test_rounding_is_judged_honestly(typed, kind):
    assert WEATHER.judge(typed).kind == kind


def test_one_decimal_is_asked_for_more_but_a_fraction_means_what_it_says():
    assert "three decimals" in GINI.judge("0.5").reply
    assert [GINI.judge(typed).kind for typed in ("0.5", "1/2", "0.500")] == [
        "again",
        *["wrong"] * 2,
    ]


@pytest.mark.parametrize(
    ("branches", "criterion", "typed"),
    [(["nnn", "nnyyy"], "gini", "0.172"), (["nnn", "yy", "nnny"], "entropy", "0.564")],
)
def test_two_decimals_at_each_step_are_not_marked(branches, criterion, typed):
    assert by_hand.gain(branches, criterion).judge(typed) == ("again", TOO_EARLY)


@pytest.mark.parametrize(
    ("answer", "typed", "why"),
    [
        (GINI, "-0.2", "Gini cannot be negative"),
        (GINI, "0.7", "too high for 2 classes. An even mix is the most impure, and has 0.500"),
        (by_hand.impurity("aabbc", "entropy"), "1.7", "3 classes"),
        (WEATHER, "-0.1", "A gain cannot be negative"),
        (WEATHER, "0.95", "more than the node's own impurity"),
        (WEATHER, "-0.247", "wrong sign"),
    ],
)
def test_an_impossible_answer_is_told_why(answer, typed, why):
    kind, reply = answer.judge(typed)
    assert kind == "wrong"
    assert why in reply


def test_a_possible_answer_is_not_called_impossible():
    assert GINI.judge("1/2") == WEATHER.judge("0.9") == WEATHER.judge("0") == ("wrong", "")


def test_a_mistake_is_recognised_from_two_decimals():
    assert WEATHER.judge("0.17").reply == by_hand.LN


def test_an_exercise_in_which_a_mistake_gives_the_right_answer_is_not_fair():
    assert GINI.is_fair
    assert not by_hand.gain(["aaab", "abbb"], "gini").is_fair
