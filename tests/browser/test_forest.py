import numpy as np
from playwright.sync_api import expect

from tests.scenes import build, caption


def solid_points(visitor):
    """How many points of the first picture are filled with a colour."""
    fills = visitor.panel("tree").locator(".tv-marks .point")
    return fills.evaluate_all("all => all.filter(p => p.style.fill != 'rgb(255, 255, 255)').length")


def test_each_notch_draws_its_own_sample_and_moves_the_vote(visit):
    visitor, scene = visit("/forest?at=0"), build("forest")
    samples, votes = np.random.default_rng(0).integers(300, size=(50, 300)), set()
    for key, notch in ("ArrowRight", 1), ("End", 49), ("Home", 0):
        visitor.press(key)
        assert visitor.caption.inner_text() == caption(scene, notch)
        assert solid_points(visitor) == len(set(samples[notch]))
        votes.add(visitor.drawn("vote"))
    assert len(votes) == 3


def test_max_features_turns_bagging_into_a_random_forest_whose_trees_agree_less(visit):
    visitor = visit("/forest?data=pima")
    expect(visitor.caption).to_contain_text("Bagging with 20 trees")
    visitor.type("max_features", 1)
    expect(visitor.caption).to_contain_text("A random forest of 20 trees")
    bagged, random = visitor.settle().labels("pairs")[::2]
    assert (
        f"{random} of the test rows in the random forest, and on {bagged} in"
        in visitor.caption.inner_text()
    )
    assert visitor.label_spot("pairs", random)[0] > visitor.label_spot("pairs", bagged)[0]
