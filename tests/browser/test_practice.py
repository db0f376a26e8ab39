import re

import pytest
from playwright.sync_api import expect

from treeviz.practice.exercises import Which, exercise

PHONE = {"width": 390, "height": 844, "has_touch": True, "is_mobile": True}


def answer(topic, number, criterion="gini"):
    return exercise(Which.of(topic, number, criterion)).answer


def test_the_keyboard_alone_goes_through_exercises_and_a_reload_keeps_the_score(visit):
    visitor = visit("/practice?topic=gain&crit=entropy")
    page, first = visitor.page, answer("gain", 1, "entropy")
    field, (diagnosis, mistake) = page.get_by_role("textbox"), first.mistakes[0]
    expect(field).to_be_focused()
    page.keyboard.type("of n z")  # the player's own keys
    visitor.press("Enter")
    expect(visitor.caption).to_contain_text("not a number")
    page.keyboard.type("?")
    page.set_viewport_size({"width": 1200, "height": 700})
    visitor.frames()
    expect(field).to_have_value("of n z?")
    visitor.press("Control+a", *f"{mistake.exact:.3f}", "Enter")
    expect(visitor.caption).to_contain_text(diagnosis)
    visitor.press(*f"{first.right.exact:.3f}".replace(".", ","), "Enter")
    expect(page.get_by_role("button", name="Next exercise")).to_be_focused()
    visitor.press("Enter")
    expect(field).to_be_focused()
    visitor.press(*f"{answer('gain', 2, 'entropy').right.exact:.3f}", "Enter")
    expect(visitor.caption).to_contain_text("Right!")
    expect(page).to_have_url(page.url.partition("?")[0] + "?crit=entropy&topic=gain&n=2")

    page.reload()
    expect(page.get_by_role("button", name="Gain 1 of 2")).to_be_visible()
    expect(page.get_by_role("button", name="Next exercise")).to_be_focused()
    visitor.press("Shift+Tab", "Shift+Tab", "Shift+Tab", "Enter")
    expect(visitor.caption).to_contain_text("Ideas, exercise 1")
    visitor.press("abcd"[int(answer("ideas", 1).right)])
    expect(page.get_by_role("button", name="Ideas 1 of 1")).to_be_visible()


def test_a_phone_has_all_in_the_page_and_keeps_the_reply_in_view(visit):
    visitor = visit("/practice", **PHONE)
    page = visitor.page
    field = page.get_by_role("textbox")
    expect(field).to_be_in_viewport(ratio=1)
    expect(field).to_have_attribute("inputmode", "decimal")
    expect(field).not_to_be_focused()
    for idle in (
        visitor.slider,
        page.get_by_role("button", name="Download"),
        page.get_by_text("Undo"),
    ):
        expect(idle).to_be_hidden()
    field.fill("1")
    page.get_by_role("button", name="Fraction bar").tap()
    expect(field).to_be_focused()
    page.keyboard.type("9")
    page.get_by_role("button", name="Hint").tap()
    expect(visitor.caption).to_contain_text("Hint.")
    expect(field).to_have_value("1/9")

    page.get_by_role("button", name="Next leaf").tap()
    expect(page.locator(".textpoint").first).to_be_visible()
    visitor.settle()
    task = answer("next", 1)
    (right,) = (each.label for each in task.choices if each.id == task.right)
    (card,) = (
        c for c in exercise(Which.of("next", 1, "gini")).chart.cards if c.get("id") == task.right
    )
    assert f"{right} {card['wordings'][0][1]}" in visitor.labels("picture")
    visitor.panel("answer").scroll_into_view_if_needed()
    page.touchscreen.tap(*visitor.spot("picture", card["x"], card["y"]))
    expect(page.locator(".said.right")).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="Next exercise").tap()
    expect(page.locator(".place", has_text="exercise 2")).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("button", name="Next leaf 1 of 1")).to_be_in_viewport(ratio=1)
    assert page.locator(".stMain").evaluate("main => main.scrollWidth <= main.clientWidth")


@pytest.mark.parametrize("height", [390, 520])
def test_a_low_screen_opens_each_exercise_at_its_question(visit, height):
    page = visit("/practice?topic=ideas", **PHONE | {"width": 844, "height": height}).page
    expect(page.locator(".question")).to_be_in_viewport(ratio=1)
    page.locator(".choices button").nth(int(answer("ideas", 1).right)).tap()
    page.get_by_role("button", name="Next exercise").tap()
    expect(page.locator(".place", has_text="exercise 2")).to_be_in_viewport(ratio=1)
    expect(page.locator(".question")).to_be_in_viewport(ratio=1)


def test_the_working_is_no_smaller_than_the_words_above_it(visit):
    page = visit("/practice?topic=gain").page
    page.get_by_role("button", name="Hint").click()
    page.get_by_role("button", name="Show the solution").click()
    size = "each => parseFloat(getComputedStyle(each).fontSize)"
    digits = page.locator(".working mfrac mn").first.evaluate(size)
    assert digits >= page.locator(".said").evaluate(size)


def test_a_slow_double_click_and_the_back_button_count_for_nothing(visit):
    visitor = visit("/practice")
    page = visitor.page
    page.get_by_role("button", name="Hint").hover()
    page.mouse.down(), page.mouse.up()
    page.get_by_role("button", name="Show the solution").hover()
    page.mouse.down(click_count=2), page.mouse.up(click_count=2)
    visitor.go("Grow")
    expect(visitor.slider).to_be_visible()
    page.go_back()
    page.get_by_role("textbox").fill(f"{answer('impurity', 1).right.exact:.3f}")
    page.get_by_role("button", name="Check").dblclick()
    expect(visitor.caption).to_contain_text("Right!")
    expect(page.get_by_role("button", name="Impurity 0 of 1")).to_be_visible()


def test_the_exercise_leaves_the_address_on_other_pages_and_comes_back_after_a_reload(visit):
    visitor = visit("/practice?topic=gain&n=4")
    for title, path in ("Data", "/data"), ("Overfit", "/overfit"):
        visitor.go(title)
        expect(visitor.page).to_have_url(re.compile(f"{path}$"))
    visitor.settle().page.reload()
    visitor.settle().go("Practice")
    expect(visitor.page).to_have_url(re.compile("topic=gain&n=4$"))
