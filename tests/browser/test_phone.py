"""Phones and tablets, upright and on their sides, under a real finger."""

import subprocess

import pytest
from playwright.sync_api import expect

from tests.browser.test_looks import FAULTS
from tests.drive import SCRIPTS

TOUCH = {"is_mobile": True, "has_touch": True}
UPRIGHT, SMALL = {"width": 390, "height": 844}, {"width": 360, "height": 740}
SIDEWAYS, TABLET = {"width": 844, "height": 390}, {"width": 820, "height": 1180}


@pytest.fixture(params=["app", "site", "file"])
def phone(request, visit, tmp_path):
    def open_lesson(lesson):
        link = "/" if lesson == "grow" else f"/{lesson}"
        if request.param == "site":
            link = f"{request.getfixturevalue('site').url}/{lesson}/"
        elif request.param == "file":
            path = tmp_path / "lesson.html"
            subprocess.run([SCRIPTS / "treeviz", "export", lesson, "-o", path], check=True)
            link = path.as_uri()
        return visit(link, **UPRIGHT, **TOUCH)

    return open_lesson


def turn(visitor, size):
    visitor.page.set_viewport_size(size)
    visitor.frames()
    visitor.settle()


def swipe(visitor, start, end):
    screen = visitor.context.new_cdp_session(visitor.page)
    for k in range(9):
        x, y = (a + (b - a) * k / 8 for a, b in zip(start, end, strict=True))
        kind = "touchMove" if k else "touchStart"
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
        visitor.frames()
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    visitor.frames()


def threshold(visitor):
    return float(visitor.slider.get_attribute("aria-valuetext").removeprefix("≤ "))


def top(visitor, name):
    return visitor.panel(name).bounding_box()["y"]


def test_a_finger_drags_a_horizontal_cut_and_scrolls_past_it_without_moving_it(phone):
    visitor = phone("split")
    before = top(visitor, "plane")
    swipe(visitor, visitor.spot("plane", 2, threshold(visitor)), visitor.spot("plane", 2, 1.75))
    assert (threshold(visitor), top(visitor, "plane")) == (1.75, before)
    swipe(visitor, visitor.spot("plane", 5, 0.2), visitor.spot("plane", 5.1, 2.4))
    assert threshold(visitor) == 1.75
    assert top(visitor, "plane") < before - 50


def test_a_tap_or_a_sideways_swipe_moves_the_cut_and_a_scroll_over_the_gains_does_not(visit):
    visitor = visit("/split", **UPRIGHT, **TOUCH)
    visitor.page.touchscreen.tap(*visitor.spot("plane", 2, 2.15))
    assert threshold(visitor) == 2.15
    x, y = 150, top(visitor, "gains") + 130
    swipe(visitor, (x, y), (x - 60, y + 5))
    moved, before = threshold(visitor), top(visitor, "gains")
    assert moved < 1.5
    swipe(visitor, (x, y), (x + 10, y - 150))
    assert threshold(visitor) == moved
    assert top(visitor, "gains") < before - 50


def test_step_and_the_picture_that_it_changes_are_in_view_however_the_screen_is_held(phone):
    visitor = phone("grow")
    step = visitor.page.get_by_role("button", name="Step", exact=True)
    for size in UPRIGHT, SMALL, SIDEWAYS, TABLET:
        turn(visitor, size)
        for part in step, visitor.slider, visitor.caption:
            expect(part).to_be_in_viewport(ratio=0.99)
        before = visitor.drawn("plane"), step.bounding_box()
        step.tap()
        assert visitor.drawn("plane") != before[0]
        assert step.bounding_box() == before[1]
        expect(visitor.panel("plane")).to_be_in_viewport(ratio=0.99)
        assert visitor.page.evaluate(FAULTS) == []
        assert visitor.page.evaluate("document.documentElement.scrollWidth") == size["width"]


def test_the_caption_takes_only_the_room_of_its_words_and_leaves_the_tree_in_view(phone):
    visitor = phone("grow")
    visitor.press("ArrowRight", "ArrowRight", "ArrowRight")
    words, box = visitor.caption.bounding_box(), visitor.page.locator(".tv-say").bounding_box()
    assert box["height"] < words["height"] + 12
    assert visitor.label_spot("tree", "4.95")[1] < box["y"] - 10


@pytest.mark.parametrize(
    ("link", "sizes"),
    [
        ("/?at=7", [UPRIGHT]),
        ("/draw", [UPRIGHT]),
        ("/read", [UPRIGHT, SMALL, SIDEWAYS]),
        ("/overfit", [UPRIGHT, SMALL, SIDEWAYS]),
    ],
)
def test_every_node_with_words_has_its_yes_or_no(visit, link, sizes):
    visitor = visit(link, **UPRIGHT, **TOUCH)
    for size in sizes:
        turn(visitor, size)
        labels = visitor.labels("tree")
        answers = labels.count("yes") + labels.count("no")
        assert answers == len(labels) - answers - 1 >= 2, (size, labels)


def test_draw_shows_the_sheet_with_the_top_of_the_tree(visit):
    visitor = visit("/draw", **SMALL, **TOUCH)
    assert visitor.label_spot("tree", "yes")[1] < visitor.caption.bounding_box()["y"] - 10
    expect(visitor.panel("plane")).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize("size", [UPRIGHT, SMALL])
def test_a_challenges_buttons_share_one_row_which_the_first_stroke_does_not_move(visit, size):
    visitor = visit("/draw?challenge=deep", **size, **TOUCH)
    undo, before = visitor.page.get_by_role("button", name="Undo"), visitor.slider.bounding_box()
    visitor.page.touchscreen.tap(*visitor.spot("plane", 50, 50))
    expect(undo).to_be_enabled()
    assert visitor.settle().slider.bounding_box() == before
    assert undo.bounding_box()["y"] < before["y"] + before["height"]


def test_a_finger_can_see_enlarge_and_save(visit):
    visitor = visit("/?at=3", **UPRIGHT, **TOUCH)
    tree = visitor.panel("tree")
    expect(tree.locator(".tv-tools")).to_have_css("opacity", "1")
    tree.get_by_role("button", name="Save").tap()
    expect(visitor.page.get_by_role("button", name="Save as PNG")).to_be_in_viewport(ratio=1)
    tree.get_by_role("button", name="Enlarge").tap()
    plot = visitor.settle().panel("tree").locator(".tv-plot").bounding_box()
    assert 500 < plot["height"] < visitor.caption.bounding_box()["y"] - plot["y"]


def test_a_phone_on_its_side_opens_with_the_settings_folded_and_can_unfold_them(visit):
    android = "Mozilla/5.0 (Linux; Android 14) AppleWebKit/537.36 Chrome/130.0 Mobile Safari/537.36"
    visitor = visit("/", **SIDEWAYS, **TOUCH, user_agent=android)
    assert visitor.page.locator(".tv").bounding_box()["width"] > 800
    visitor.page.get_by_test_id("stExpandSidebarButton").tap()
    expect(visitor.page.get_by_role("combobox", name="Data")).to_be_in_viewport(ratio=1)
