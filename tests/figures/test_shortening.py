import numpy as np
import pytest

from tests.scenes import build, layer, table
from treeviz.figures.shortening import name, short_names

ASKED = "How satisfied were you, all things considered, with the {} during your stay at our hotel?"
MIDDLES = [ASKED.format(each) for each in ("food", "room", "pool")]
ENDS = [f"{ASKED.format('staff')} ({each})" for each in ("Monday", "Friday")]


def test_a_name_that_is_like_no_other_keeps_both_its_ends():
    assert short_names(["age", "the length of the longest petal"], 15) == ["age", "the lengt…petal"]


@pytest.mark.parametrize(
    ("whole", "most", "short"),
    [
        ("DiabetesPedigreeFunction", 9, "Diabetes…"),
        ("DiabetesPedigreeFunction", 18, "DiabetesP…Function"),
        ("petal_length", 9, "petal_le…"),
        ("bill_length_mm", 9, "bill_l…mm"),
        ("measurement12", 9, "measur…12"),
        ("0123456789" * 4, 21, "0123456789012…3456789"),
    ],
)
def test_what_follows_the_gap_is_a_whole_word_or_many_letters(whole, most, short):
    assert name(whole, most) == short


def test_names_that_differ_in_the_middle_show_that_word():
    assert short_names(MIDDLES, 24) == [
        "How sa…food during your…",
        "How sa…room during your…",
        "How sa…pool during your…",
    ]
    assert name(MIDDLES[1], 24, among=MIDDLES) == "How sa…room during your…"


@pytest.mark.parametrize("most", [5, 9, 20, 32, 60])
def test_different_names_stay_different_and_equal_ones_equal(most):
    rng = np.random.default_rng(most)
    for _ in range(100):
        letters = np.where(rng.random((9, 150)) < 0.01, "b", rng.choice(list("aaa _"), 150))
        whole = ["".join(each[: rng.choice([4, 100, 150])]) for each in letters]
        short = short_names(whole, most)
        assert len(set(whole)) == len(set(short)) == len(set(zip(whole, short, strict=True)))
        assert max(map(len, short)) <= most


def survey():
    """Every column matters, and long names differ only in the middle or at the end."""
    X = np.random.default_rng(0).integers(2, 9, size=(400, 5))
    y = np.array(MIDDLES)[np.digitize(X.sum(axis=1), [23, 28])]
    return table(**dict(zip(MIDDLES + ENDS, X.T, strict=True)), y=y)


def test_the_lessons_tell_a_surveys_columns_and_classes_apart():
    bars = build("read", survey(), view="importance", max_depth=6).panels["side"]
    assert len(set(bars.layout["yaxis"]["ticktext"])) == 5

    plane = build("split", survey(), horizontal=MIDDLES[0], vertical=MIDDLES[1]).panels["plane"]
    assert "food" in plane.layout["xaxis"]["title"]["text"]
    assert "room" in plane.layout["yaxis"]["title"]["text"]
    assert len({each["trace"].get("name") for each in plane.layers} - {"", None}) == 3

    gains = build("split", survey(), all_features=True).panels["gains"]
    assert len({each["tip"].split(" ≤")[0] for each in layer(gains, "best of its feature")}) == 4
    for shortest in 0, -1:
        names = ["".join(card["wordings"][shortest]) for card in gains.cards if card["y"] < 0]
        assert len(set(names)) == 5
