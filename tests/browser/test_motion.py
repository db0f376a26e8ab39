"""A step as a movement, on a clock that the test sets, and how a tree takes its room."""

import pytest
from playwright.sync_api import expect

from tests.drive import rgb

WIDTHS = """(paths, color) => paths.filter((path) => path.style.fill === color)
    .map((path) => path.getBBox().width).filter(Boolean)"""


def moving(visit, link="/?at=1"):
    visitor = visit(link, reduced_motion="no-preference")
    visitor.page.evaluate("() => { window.now = 0; performance.now = () => window.now }")
    return visitor


def at(visitor, milliseconds):
    visitor.page.evaluate(f"window.now = {milliseconds}")
    visitor.frames()


def widths(visitor, panel, color):
    return visitor.panel(panel).locator(".js-fill").evaluate_all(WIDTHS, rgb(color))


def pictures(visitor):
    return [visitor.panel(name).screenshot() for name in ("plane", "tree")]


def test_the_cut_sweeps_and_the_children_slide_out_and_both_end_as_a_still_picture(visit):
    visitor, still = moving(visit), visit("/?at=2")
    visitor.press("ArrowRight")
    assert "Step 2" in visitor.caption.inner_text()
    seen = []
    for milliseconds in 50, 120, 250:
        at(visitor, milliseconds)
        seen.append(
            (*widths(visitor, "plane", "newest"), visitor.label_spot("tree", "45 of 46")[1])
        )
    for measure in zip(*seen, strict=True):
        assert measure[0] < measure[1] < measure[2]
    assert pictures(visitor) == pictures(still)


def test_a_key_in_the_middle_of_a_step_does_not_wait(visit):
    visitor = moving(visit)
    visitor.press("ArrowRight")
    at(visitor, 50)
    visitor.press("ArrowRight", "ArrowRight", "ArrowLeft")
    assert pictures(visitor) == pictures(visit("/?at=3"))


def test_a_held_slider_and_a_held_key_get_no_movement(visit):
    visitor = moving(visit)
    with visitor.holding_slider() as drag:
        drag(2 / 7)
        (whole,) = widths(visitor, "plane", "newest")
    left, right = (visitor.spot("plane", length, 0)[0] for length in (1, 6.9))
    assert whole > right - left  # the span of petal_length
    visitor.press("Home")
    for _ in range(2):
        visitor.page.keyboard.down("ArrowRight")
    visitor.frames()
    assert widths(visitor, "plane", "newest") == [whole]


def test_the_roots_bar_has_a_third_for_each_species(visit):
    visitor = visit("/")
    thirds = [widths(visitor, "tree", f"class{k}")[-1] for k in range(3)]
    assert thirds == pytest.approx([thirds[0]] * 3)


def test_a_tree_of_any_step_reaches_down_as_far_as_the_last(visit):
    visitor = visit("/?at=4")
    early = visitor.label_spot("tree", "47 of 47")[1]
    visitor.press("End")
    assert early == pytest.approx(visitor.label_spot("tree", "2 of 2")[1], abs=8)


def test_leaves_with_no_room_for_a_name_keep_their_counts(visit):
    labels = visit("/overfit").labels("tree")
    assert sum(int(label.split(" of ")[1]) for label in labels if " of " in label) == 537


def test_any_picture_fills_the_screen_follows_the_slider_and_gives_the_screen_back(visit):
    visitor = visit("/?at=1")
    panels = visitor.page.locator("[data-panel]")
    for name, leave in ("tree", "Escape"), ("plane", "Enter"):
        visitor.panel(name).hover()
        visitor.panel(name).get_by_role("button", name="Enlarge").click()
        expect(panels).to_have_count(1)
        assert visitor.settle().panel(name).bounding_box()["width"] > 1300
        before = visitor.drawn(name)
        visitor.press("ArrowRight")
        assert visitor.drawn(name) != before
        visitor.panel(name).get_by_role("button", name="Show all").focus()
        visitor.press(leave)
        expect(panels).to_have_count(3)
        expect(visitor.page.get_by_role("button", name="Present")).to_be_visible()


def test_arithmetic_opens_beside_an_enlarged_picture_which_stays_enlarged(visit):
    visitor = visit("/?at=1")
    panels = visitor.page.locator("[data-panel]")
    for name in "tree", "plane":
        visitor.panel(name).hover()
        visitor.panel(name).get_by_role("button", name="Enlarge").click()
        visitor.press("a")
        expect(panels).to_have_count(2)
        expect(visitor.panel("working")).to_contain_text("Gain")
        expect(visitor.panel(name)).to_be_visible()
        visitor.press("Escape")
        expect(panels).to_have_count(1)
        assert visitor.settle().panel(name).bounding_box()["width"] > 1300
        visitor.press("Escape")
        expect(panels).to_have_count(3)
