import re
from pathlib import Path

import numpy as np
import pytest

from tests.lessons.test_walk import AWKWARD
from tests.scenes import build, caption, markup, nodes, table, visiting, words
from tests.sums import check_sum, formulas, with_exponents
from treeviz import textbook
from treeviz.datasets import available

WAYS = [
    {},
    {"criterion": "gini", "gain_ratio": True},
    {"misclassification": True, "row_numbers": True},
]


def said(scene, name, notch):
    return words(markup(scene.panels[name], notch)).split("\n")


def notch_of(scene, start):
    return next(k for k, (head, _) in enumerate(scene.captions) if head.startswith(start))


def test_it_opens_on_weather_and_works_out_the_information_gain_of_outlook():
    scene = build("worked")
    assert (
        caption(scene) == "The root: 14 rows. Its entropy is 0.940. Which split lowers that most?"
    )
    assert formulas(markup(scene.panels["board"], 1)) == [
        "−3/5 log₂ 3/5 − 2/5 log₂ 2/5 = 0.442 + 0.529 = 0.971",
        "−4/4 log₂ 4/4 = 0",
        "−2/5 log₂ 2/5 − 3/5 log₂ 3/5 = 0.529 + 0.442 = 0.971",
        "5/14 × 0.971 + 4/14 × 0 + 5/14 × 0.971 = 0.694",
        "0.9403 − 0.6935 = 0.247",
    ]
    outlooks = [row.split()[0] for row in said(scene, "table", 1)[1:]]
    assert outlooks == ["sunny"] * 5 + ["overcast"] * 4 + ["rainy"] * 5
    assert said(scene, "ranking", 3) == [
        "1. outlook 0.247",
        "2. humidity 0.152",
        "3. temperature 0.029",
    ]


def test_the_tree_grows_at_each_winner_and_says_why_it_is_not_grows():
    scene = build("worked")
    sizes = [len(nodes(scene.panels["tree"], notch)) for notch in range(len(scene.captions))]
    grown = [notch for notch in range(1, len(sizes)) if sizes[notch] > sizes[notch - 1]]
    assert [scene.captions[notch][0] for notch in grown] == [
        f"The winner is {name}." for name in ("outlook", "humidity", "windy")
    ]
    assert caption(scene, grown[0]).endswith(
        "Grow asks only yes-or-no questions, so here it would ask “outlook is overcast” "
        "(information gain 0.226)."
    )
    assert "finished, with 5 leaves" in caption(scene, -1)
    assert "another tree, of 7 leaves" in caption(scene, -1)
    assert "in the same way" in caption(build("worked", "iris"), -1)


def test_another_score_is_named_as_the_reason_for_another_tree():
    data = table(x=range(8), y=list("aaabbbab"))
    assert "in the same way" in caption(build("worked", data), -1)
    for way, score in ("gain_ratio", "gain ratio"), ("misclassification", "misclassification"):
        assert f"does not score by {score}" in caption(build("worked", "pima", **{way: True}), -1)


def test_row_numbers_win_and_gain_ratio_only_shrinks_their_lead():
    plain, ratio = (build("worked", row_numbers=True, gain_ratio=on) for on in (False, True))
    assert "Switch on the gain ratio" in caption(plain, notch_of(plain, "The winner is row number"))
    assert plain.captions[-2][0] == "The winner is row number."  # no step for each of its leaves
    assert "cuts its 0.940 to 0.247, but that still beats 0.156 for outlook" in caption(
        ratio, notch_of(ratio, "The winner is row number")
    )


@pytest.mark.parametrize("data", [*available(), *AWKWARD])
def test_every_printed_sum_comes_out_and_the_caption_has_its_result(data):
    for seed, way in enumerate(WAYS):
        scene = build("worked", AWKWARD.get(data, data), seed=seed, **way)
        for notch, (head, text) in enumerate(scene.captions[:-1]):
            sums = formulas(markup(scene.panels["board"], notch))
            assert sum(map(check_sum, sums))
            if head.startswith("Candidate"):
                printed = float(re.search(r" is ([\d.e-]*\d)", with_exponents(text))[1])
                assert printed == pytest.approx(
                    float(sums[-1].split(" = ")[-1]), rel=1e-2, abs=1e-3
                )


def test_a_large_table_is_sampled_and_gaps_are_left_out_and_it_says_so():
    scene = build("worked", "penguins")
    assert len(said(scene, "table", 0)) >= 1 + 14
    notes = " ".join(scene.footnotes)
    assert "a sample of 14 of the 344 rows" in notes
    assert re.search(r"leaves out \d+ rows with gaps", notes)
    assert "it takes the first 4" in notes
    assert said(scene, "table", 0) != said(build("worked", "penguins", seed=1), "table", 0)


def test_a_textbooks_table_is_taken_whole():
    rng = np.random.default_rng(0)
    scene = build("worked", table(**{f"c{k}": rng.choice(list("pqr"), 24) for k in range(11)}))
    assert len(said(scene, "table", 0)) == 1 + 24
    assert "Candidate 1 of 10" in caption(scene, 1)
    assert len(scene.footnotes) == 1


@pytest.mark.parametrize("y", [3.123 * 1.7 ** np.arange(14), list("ab" * 12)])
def test_the_longest_runs_stay_a_few_megabytes(y):
    columns = {f"x{k}": np.arange(len(y)) + 0.125 for k in range(60 // (len(y) - 1))}
    scene = build("worked", table(**columns, y=y), gain_ratio=True)
    assert len(scene.captions) > 300
    assert len(scene.to_json()) < 5_000_000


def test_the_code_is_the_files_own_lines():
    source = Path(textbook.__file__).read_text("utf-8").split("\n")
    scene = build("worked", code=True)
    names = {0: "entropy", 1: "score", 5: "best_split", 11: "grow", 21: "predict"}
    for notch, name in names.items():
        lines = [line.split(" ", 1) for line in said(scene, "code", notch)]
        assert all(source[int(number) - 1].split() == line.split() for number, line in lines)
        assert any(line.startswith(f"def {name}(") for _, line in lines)
    assert "return None" in " ".join(said(scene, "code", 11))  # a pure leaf, with no recursion
    assert "children" not in " ".join(said(scene, "code", 11))
    assert "return gain /" not in " ".join(said(scene, "code", 1))
    assert "return gain /" in " ".join(said(build("worked", code=True, gain_ratio=True), "code", 1))


def test_another_criterions_gain_is_not_set_beside_the_winners():
    assert caption(build("worked", misclassification=True), 5).endswith("“outlook is overcast”.")


def test_conditions_on_one_feature_are_merged():
    scene = build("worked", table(x=range(6), y=list("aabbcc")))
    assert "If 1.5 < x ≤ 3.5, predict b ." in said(scene, "board", len(scene.captions) - 1)[0]


def test_the_step_is_kept_under_another_score_but_not_on_other_data():
    links = "", "ratio=1&code=1", "data=iris"
    first, second, third = (visiting(f"/worked?{link}").view().series for link in links)
    assert first == second != third
