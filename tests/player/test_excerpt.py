from tests.scenes import build, showing
from treeviz.player import Notes, excerpt, note


def marks_at(panel, notch):
    groups = [panel.cards, *(layer["marks"] for layer in panel.layers)]
    return [[mark | {"on": None} for mark in showing(marks, notch)] for marks in groups]


def test_an_excerpt_shows_at_each_notch_what_its_source_shows_at_the_chosen_one():
    notches = [5, 0, 5, 5, 7]
    for name in "plane", "tree":
        panel = build("grow").panels[name]
        moved = excerpt(panel, notches, first=10)
        for at, notch in enumerate(notches, 10):
            assert marks_at(moved, at) == marks_at(panel, notch)


def test_an_excerpt_leaves_out_what_it_never_shows_and_sends_a_lasting_mark_once():
    panel = Notes("", [note("always"), note("late", on=(4, 9))])
    assert excerpt(panel, [0, 1, 3], first=2).notes == [note("always", on=(2, 5))]


def test_an_excerpt_cannot_be_dragged_to_notches_that_it_lacks():
    curves = build("overfit").panels["curves"]
    assert curves.drag
    assert not excerpt(curves, [1]).drag
