import re

import pytest
from playwright.sync_api import expect

TWO = "?data=drawing&drawing=x~0~100~y~0~100~class~A~B~C~D~20_50a60_50b~end"
PHONE = {"width": 390, "height": 844, "is_mobile": True, "has_touch": True}


@pytest.fixture(params=["app", "site"])
def draw(request, visit):
    def open_draw(query=TWO, **options):
        if request.param == "app":
            return visit(f"/draw{query}", **options)
        return visit(f"{request.getfixturevalue('site').url}/draw/{query}", **options).answered()

    return open_draw


def mouse(visitor):
    hand = visitor.page.mouse

    def touch(kind, *place):
        if place:
            hand.move(*visitor.spot("plane", *place))
        {"Start": hand.down, "Move": visitor.frames, "End": hand.up}[kind]()

    return touch


def finger(visitor):
    screen = visitor.context.new_cdp_session(visitor.page)

    def touch(kind, *place):
        spots = [dict(zip("xy", visitor.spot("plane", *place), strict=True))] if place else []
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": spots})

    return touch


def root_asks(visitor, question):
    expect(visitor.caption).to_contain_text(f"The root asks {question}.")
    visitor.frames()
    assert question in visitor.settle().labels("tree")


def link_has(visitor, points):
    expect(visitor.page).to_have_url(re.compile(f"~{points}~end"))


def drawn_points(visitor):
    return visitor.panel("plane").locator(".tv-marks .point").count()


@pytest.mark.parametrize(("hand", "options"), [(mouse, {}), (finger, PHONE)])
def test_the_tree_regrows_while_a_point_is_held_and_one_undo_puts_it_back(draw, hand, options):
    visitor = draw(**options)
    touch, corner = hand(visitor), visitor.spot("plane", 0, 0)
    touch("Start", 60, 50)
    for x, question in (80, "x ≤ 50"), (40, "x ≤ 30"):
        touch("Move", x, 50)
        root_asks(visitor, question)
        assert drawn_points(visitor) == 1  # the other is in the hand
    touch("Move", 20, 10)
    touch("End")
    root_asks(visitor, "y ≤ 30")
    link_has(visitor, "20_50a20_10b")
    expect(visitor.page.locator(".tv-ink i")).to_have_count(0)
    assert drawn_points(visitor) == 2
    assert visitor.spot("plane", 0, 0) == corner  # nothing scrolled or was resized
    visitor.page.get_by_role("button", name="Undo").click()
    root_asks(visitor, "x ≤ 40")


def test_undo_in_the_middle_of_a_drag_puts_the_point_back_and_ends_the_drag(draw):
    visitor = draw()
    touch = mouse(visitor)
    touch("Start", 60, 50)
    touch("Move", 80, 50)
    root_asks(visitor, "x ≤ 50")
    visitor.press("Control+z")
    root_asks(visitor, "x ≤ 40")
    touch("Move", 40, 50)
    touch("End")
    visitor.page.mouse.click(*visitor.spot("plane", 10, 90))
    link_has(visitor, "20_50a60_50b10_90a")


def test_a_point_follows_the_pointer_before_python_has_started_and_is_not_lost(visit, site):
    visitor = visit(f"{site.url}/")
    waiting = []
    visitor.context.route("**/numpy*.zip*", lambda route: waiting.append(route))
    visitor.open(f"{site.url}/draw/")
    touch = mouse(visitor)
    touch("Start", 9, 35)
    touch("Move", 90, 90)
    box = visitor.page.locator(".tv-ink i").bounding_box()
    middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    assert middle == pytest.approx(visitor.spot("plane", 90, 90), abs=1)
    touch("End")
    visitor.page.mouse.click(*visitor.spot("plane", 5, 5))
    expect(visitor.page.locator(".tv-ink i")).to_have_count(2)
    assert waiting
    for route in waiting:
        route.continue_()
    expect(visitor.page).to_have_url(re.compile("90_90a.*5_5a~end"))


def test_a_stroke_paints_the_chosen_class_and_the_eraser_wipes_all_that_it_passes(draw):
    visitor = draw()
    touch = mouse(visitor)
    visitor.page.get_by_role("button", name="C", exact=True).click()
    touch("Start", 10, 90)
    for x in 30, 50, 70:
        touch("Move", x, 90)
    touch("End")
    link_has(visitor, "20_50a60_50b10_90c30_90c50_90c70_90c")
    assert "C 4 of 4" in visitor.settle().labels("tree")
    visitor.press("e")
    touch("Start", 0, 90)
    touch("Move", 58, 90)
    touch("End")
    link_has(visitor, "20_50a60_50b70_90c")
    visitor.page.reload()
    expect(visitor.caption).to_contain_text("3 of 3 points")
    visitor.go("Grow")
    expect(visitor.caption).to_contain_text("One leaf holds 3 rows")


def test_the_keyboard_alone_adds_moves_and_erases(draw):
    visitor = draw()
    visitor.page.get_by_role("button", name="Erase").focus()
    visitor.press("Tab", "4", "Enter")
    expect(visitor.page.locator(".tv-cross")).to_be_visible()
    link_has(visitor, "20_50a60_50b50_50d")
    visitor.settle().press("Enter", *["ArrowUp"] * 8, "Enter")
    link_has(visitor, "20_50a60_50b50_71d")
    visitor.settle().press("Enter", *["ArrowUp"] * 8)
    link_has(visitor, "20_50a60_50b50_92d")
    visitor.press("Escape")
    link_has(visitor, "20_50a60_50b50_71d")
    visitor.settle().press("Delete")
    link_has(visitor, "20_50a60_50b")
    visitor.settle().press("Enter")
    link_has(visitor, "20_50a60_50b50_71d")
    visitor.settle().press("Enter", "ArrowLeft", "Delete")
    link_has(visitor, "20_50a60_50b")
    visitor.settle().press("Control+z")
    link_has(visitor, "20_50a60_50b50_71d")


def test_a_second_finger_takes_back_what_the_first_drew(draw):
    visitor = draw(**PHONE)
    screen = visitor.context.new_cdp_session(visitor.page)
    spots = [dict(zip("xy", visitor.spot("plane", x, 90), strict=True), id=x) for x in (30, 70)]
    for fingers, points in (1, "3 of 3"), (2, "2 of 2"):
        touches = {"type": "touchStart", "touchPoints": spots[:fingers]}
        screen.send("Input.dispatchTouchEvent", touches)
        expect(visitor.caption).to_contain_text(points)


def test_the_depth_stays_as_it_was_set_and_a_saved_lesson_has_no_pen(visit):
    visitor = visit("/draw")
    visitor.press("Home", "ArrowRight")
    visitor.page.mouse.click(*visitor.spot("plane", 95, 95))
    expect(visitor.caption).to_contain_text(re.compile("Depth 1 of ., 2 leaves.* of 25 points"))
    saved = visit(visitor.download("Download this lesson").as_uri())
    assert "of 25 points" in saved.caption.inner_text()
    assert saved.page.locator(".tv-sheet").count() == 0
