import re

import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize(
    "slider", ["max_depth", "max_leaf_nodes", "min_samples_split", "min_samples_leaf"]
)
def test_each_slider_repaints_all_three_pictures_while_it_is_held(visit, slider):
    visitor, seen = visit(f"/overfit?plane=1&slider={slider}"), []
    with visitor.holding_slider() as drag:
        for share in (1, 0.5, 0):
            drag(share)
            pictures = map(visitor.drawn, ("curves", "plane", "tree"))
            seen.append((visitor.caption.inner_text(), *pictures))
    assert [len(set(each)) for each in zip(*seen, strict=True)] == [3] * 4


def test_the_menu_chooses_what_the_slider_sets(visit):
    visitor = visit("/overfit")
    visitor.choose("The slider sets", "min_samples_leaf")
    expect(visitor.caption).to_contain_text("min_samples_leaf = 30: 11 leaves.")


def test_the_opening_tree_gives_every_leaf_its_count_in_two_lines(visit):
    tree = visit("/overfit").panel("tree")
    leaves = tree.locator(".textpoint text", has_text=re.compile(r"^\d+of \d+$"))
    assert [leaf.locator(".line").count() for leaf in leaves.all()] == [2] * 16
