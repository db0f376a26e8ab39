"""Split, with the winner hidden until the student has cut."""

import pytest

from tests.scenes import build, caption, layer, nodes, scene_of, table, visiting


def buttons(scene):
    return [action.label for action in scene.actions if action.enabled]


def test_a_hidden_scene_is_the_same_wherever_the_winner_lies():
    """The third feature splits one table perfectly, and the other badly."""
    y = list("aabababbab")
    perfect = [0, 1, 5, 2, 6, 3, 7, 8, 4, 9]
    good, bad = (table(u=range(10), v=[0, 1] * 5, w=w, y=y) for w in (perfect, range(10)))

    def shown(data, **settings):
        return build("split", data, all_features=True, feature="u", **settings).to_json()

    assert shown(good) != shown(bad)
    assert shown(good, guess=True) == shown(bad, guess=True)


@pytest.mark.parametrize("more", [{}, {"node": "rn"}, {"finish": True}])
def test_it_opens_on_the_first_cut_of_the_first_column_with_no_tree(more):
    scene = build("split", guess=True, **more)
    assert caption(scene).startswith("petal_length ≤ 1.05? Gain = ")
    assert all(words.endswith("The best candidate is hidden.") for _, words in scene.captions)
    assert list(nodes(scene.panels["tree"], 0)) == ["n0"]
    assert not layer(scene.panels["gains"], "winner")


def test_a_cut_shows_how_it_stood_and_the_next_node_is_hidden_again():
    visit = visiting("/split?guess=1")
    visit.pick("cut", 20)
    shown = scene_of(visit)
    assert shown.slider.start == 20
    assert caption(shown).endswith("The best candidate, petal_width ≤ 0.8, gains 0.333.")
    assert layer(shown.panels["gains"], "winner")
    assert buttons(shown) == ["Next node", "Let the algorithm finish"]

    visit.pick("next", 20)
    hidden = scene_of(visit)
    assert hidden.focus[0] != "n0"
    assert caption(hidden).endswith("is hidden.")
    assert buttons(hidden) == ["Cut here", "Let the algorithm finish"]


def test_there_is_no_next_node_when_every_leaf_is_pure():
    scene = build("split", table(x=range(4), y=list("aabb")), guess=True, cuts="r_0_1.5")
    assert buttons(scene) == ["Let the algorithm finish"]


def test_hiding_the_winner_takes_back_the_algorithms_finish():
    visit = visiting("/split?cuts=r_0_0.8&node=rn&finish=1")
    visit.change("guess", True)
    assert caption(scene_of(visit)).endswith("is hidden.")
