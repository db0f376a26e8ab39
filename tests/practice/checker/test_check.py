import html
import subprocess
import sys
import warnings
from itertools import combinations

import numpy as np
import pandas as pd
import pytest

import treeviz
from tests.practice.checker import zoo
from treeviz.practice.checker import mistakes, slips
from treeviz.practice.worksheets import CRITERIA


def test_the_textbook_passes_after_a_plain_import_that_loads_no_large_library():
    code = """import sys, treeviz
print(treeviz.check(treeviz.textbook.best_split, impurity=treeviz.textbook.gini).passed)
print(*{"pandas", "plotly", "sklearn", "streamlit"} & set(sys.modules))"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "True\n\n"


@pytest.mark.parametrize("name", zoo.RIGHT)
def test_a_right_function_passes_however_it_is_written(name, capsys):
    function, options = zoo.RIGHT[name]
    report = treeviz.check(function, **options)
    assert (report.passed, report.mistake) == (True, "")
    assert "is right on all 300 tables" in str(report)
    assert ("changes its arguments" in " ".join(str(report).split())) == ("overwrites" in name)
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize("name", zoo.WRONG)
@pytest.mark.slow
def test_a_wrong_function_is_told_its_mistake_on_a_small_table(name):
    function, options, words = zoo.WRONG[name]
    report = treeviz.check(function, **options)
    assert not report.passed
    assert words in report.mistake
    assert report.mistake in " ".join(str(report).split())
    assert report.mistake in html.unescape(report._repr_html_())
    # The other criteria agree with the error rate on all smaller tables.
    assert report.findings[0].shown.case.size[0] <= (9 if name == "gini for errors" else 5)


def test_the_zoo_has_every_mistake_that_can_be_named():
    known = {words for criterion in CRITERIA for words, _ in slips.of_split(criterion)}
    for words in known | set(mistakes.TRAITS):
        assert any(expected in words for *_, expected in zoo.WRONG.values()), words


@pytest.mark.parametrize("name", zoo.ODD)
def test_no_mistake_is_named_where_none_fits(name):
    report = treeviz.check(zoo.ODD[name])
    assert (report.passed, bool(report), report.mistake) == (False, False, "")
    assert "mistake" not in str(report)


@pytest.mark.parametrize("name", ["a dict", "the feature alone"])
def test_a_result_that_cannot_be_read_is_told_the_form_and_no_working(name):
    words = " ".join(str(treeviz.check(zoo.ODD[name])).split())
    assert "It must return a tuple (feature, threshold)" in words
    assert "impurity" not in words


def test_where_no_split_is_right_the_report_says_to_return_none():
    report = treeviz.check(lambda X, y: zoo.search(X, y) or (0, 0))
    assert "A right answer is to return None, since" in " ".join(str(report).split())


@pytest.mark.parametrize("lower", [False, True])
def test_a_threshold_of_zero_must_not_be_taken_for_no_split(lower):
    def best_split(X, y):
        if found := treeviz.textbook.best_split(X, y):
            column = X[:, found[0]]
            threshold = column[column <= found[1]].max() if lower else found[1]
            return (found[0], threshold) if threshold else None

    assert not treeviz.check(best_split).passed


PAIRED = ["sum", "largest", "first feature", "no highest", "entropy for gini", "two classes", "<"]


@pytest.mark.parametrize(("one", "other"), list(combinations(PAIRED, 2)))
@pytest.mark.slow
def test_two_mistakes_at_once_are_not_taken_for_a_third(one, other):
    (first, _, words), (second, _, others) = zoo.WRONG[one], zoo.WRONG[other]
    named = treeviz.check(zoo.using(**first.keywords | second.keywords)).mistake
    assert not named or words in named or others in named


@pytest.mark.parametrize("name", ["sum, at any gain", "last feature", "frames, by entropy"])
@pytest.mark.slow
def test_the_reports_table_runs_as_copied_and_gives_the_answers_that_it_states(name):
    function, names = zoo.WRONG[name][0], {"np": np, "pd": pd}
    report = str(treeviz.check(function))
    for line in report.splitlines():
        if line.startswith(("    X = ", "    y = ")):
            exec(line.strip(), names)
    X, y, words = names["X"], names["y"], " ".join(report.split())
    theirs, right = function(X, y), zoo.search(np.array(X), np.array(y))
    assert f"It returned {f'({theirs[0]!r}, {theirs[1]}' if theirs else None}" in words
    assert f"A right answer is ({right[0]}, {right[1]}), which gains {right[2]:.3f}." in words
    assert f"The best split: x[{right[0]}] ≤ {right[1]}" in words


def test_an_error_is_shown_as_text_with_the_students_own_line():
    def best_split(X, y):
        return np.zeros(1).reshape(int("<b>"))

    report = treeviz.check(best_split)
    assert "ValueError: invalid literal for int() with base 10: '<b>'" in str(report)
    assert 'in best_split: return np.zeros(1).reshape(int("<b>"))' in str(report)
    assert "'&lt;b&gt;'" in report._repr_html_()


def test_a_check_can_be_interrupted_and_leaves_printing_and_warnings_as_they_were():
    def endless(X, y):
        raise KeyboardInterrupt

    before = sys.stdout, sys.stderr, list(warnings.filters), np.geterr()
    with pytest.raises(KeyboardInterrupt):
        treeviz.check(endless)
    assert (sys.stdout, sys.stderr, warnings.filters, np.geterr()) == before


def test_both_functions_must_be_right():
    report = treeviz.check(zoo.RIGHT["entropy"][0], "Entropy", impurity=zoo.WRONG["ln"][0])
    assert not report.passed
    assert "✗ impurity(y) fails" in str(report)
    assert "✓ search(X, y) is right" in str(report)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({}, "Pass the function itself"),
        ({"best_split": (0, 2.5)}, "Pass the function itself"),
        ({"best_split": lambda X, y, depth: None}, "lambda X, y"),
        ({"impurity": lambda left, right: 0}, "lambda y"),
        ({"best_split": zoo.search, "criterion": "purity"}, "criterion must be one of gini"),
        ({"best_split": zoo.search, "left": ">"}, "left must be"),
    ],
)
def test_a_wrong_call_is_told_what_to_pass(arguments, words):
    with pytest.raises(ValueError, match=words):
        treeviz.check(**arguments)
