import pytest

import treeviz
from treeviz.analysis.trace import Trace
from treeviz.analysis.two_way import two_way
from treeviz.lessons.worked.sample import numbered

WEATHER = treeviz.load("weather").table


def figures(node, name):
    return [getattr(candidate, name) for candidate in node.candidates]


def test_the_weather_figures_are_the_textbooks():
    root = Trace(numbered(WEATHER), "entropy", ratio=True).nodes[0]
    assert root.group.impurity == pytest.approx(0.940, abs=5e-4)
    expected = {  # row number, outlook, temperature, humidity, windy
        "gain": [0.9403, 0.2467, 0.0292, 0.1518, 0.0481],
        "split_information": [3.8074, 1.5774, 1.5567, 1, 0.9852],
        "score": [0.2470, 0.1564, 0.0188, 0.1518, 0.0488],
    }
    for name, values in expected.items():
        assert figures(root, name) == pytest.approx(values, abs=5e-5)
    assert root.winner is root.candidates[0]
    by_gini = figures(Trace(numbered(WEATHER), "gini").nodes[0], "gain")
    assert by_gini == pytest.approx([0.4592, 0.1163, 0.0187, 0.0918, 0.0306], abs=5e-5)


def test_the_weather_tree_is_visited_depth_first_and_has_five_leaves():
    trace = Trace(WEATHER, "entropy")
    answers = [node.group.answer for node in trace.nodes]
    assert answers == ["", "sunny", "high", "normal", "overcast", "rainy", "false", "true"]
    assert sum(not node.winner for node in trace.nodes) == 5
    assert figures(trace.nodes[1], "gain") == pytest.approx([0.571, 0.971, 0.020], abs=5e-4)
    assert trace.nodes[5].winner.gain == pytest.approx(0.971, abs=5e-4)
    other = two_way(trace)
    assert other.parting == (0, 0)
    assert other.tree.gain[0] == pytest.approx(0.226, abs=5e-4)


def test_by_misclassification_outlook_ties_with_humidity_and_comes_first():
    root = Trace(WEATHER, "misclassification").nodes[0]
    first, second, *_ = root.ranked()
    assert (first.feature, second.feature) == (0, 2)
    assert first is root.winner
    assert root.ties(first, second)
    assert first.gain == pytest.approx(1 / 14)
