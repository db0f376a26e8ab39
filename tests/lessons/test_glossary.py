import re

from tests.scenes import VIEWS, build
from treeviz.lessons.common.glossary import EQUATIONS, GLOSSARY, terms_in


def test_a_lesson_lists_its_own_terms_and_then_all_the_others():
    scene = build("grow")
    listed = re.findall("<dt>(.*?)</dt>", scene.glossary)
    assert sorted(listed) == sorted(GLOSSARY)
    assert listed[: len(scene.words)] == list(scene.words)
    assert {"gain", "weighted gain", "Gini"} <= set(scene.words)
    assert "stump" not in scene.words
    assert scene.glossary.count('role="math"') == len(EQUATIONS)


def test_each_symbol_of_a_formula_is_explained():
    for formula, symbols in EQUATIONS.values():
        for letter in re.findall(r"(?<![a-z])[A-Za-zα](?![a-z])", formula):
            assert re.search(rf"(?<![A-Za-z]){letter}(?![a-z])", symbols), formula


def test_a_term_is_found_whole_or_in_the_plural():
    assert list(terms_in("Two leaves, stumps, C4.5 and pre-pruning, again in a contest.")) == [
        "leaf",
        "stump",
        "pre-pruning",
        "C4.5",
    ]


def test_no_lesson_calls_a_gain_a_decrease():
    for name, settings in VIEWS:
        if name in ("grow", "split", "read", "prune"):
            assert "decrease" not in build(name, **settings).to_json().lower()
