import re

import pytest
from playwright.sync_api import expect

from tests.drive import ALL_DRAWN
from treeviz.lessons.weaknesses import DEMONSTRATIONS

LESSONS = [
    "/?",
    "/split?",
    "/read?",
    "/overfit?",
    "/prune?",
    *(f"/limits?demo={d}&" for d in DEMONSTRATIONS),
]


@pytest.mark.parametrize("data", ["", "data=cars"])
@pytest.mark.parametrize("link", LESSONS)
def test_the_pictures_and_the_caption_follow_the_slider_while_it_is_held(visit, link, data):
    visitor = visit(link + data)
    seen = []
    with visitor.holding_slider() as drag:
        for share in (1, 0.5, 0):
            drag(share)
            pictures = visitor.page.locator(".tv-marks").evaluate_all(ALL_DRAWN)
            seen.append((visitor.caption.inner_text(), pictures))
    assert len({words for words, _ in seen}) == len({pictures for _, pictures in seen}) == 3


def test_both_pictures_of_grow_and_overfit_repaint_with_the_button_down(visit):
    for link, panels in (
        ("/", ["plane", "tree"]),
        ("/overfit?matrix=1", ["curves", "tree", "outcomes"]),
    ):
        visitor = visit(link)
        before = [visitor.drawn(name) for name in panels]
        with visitor.holding_slider() as drag:
            drag(1)
            assert all(visitor.drawn(name) != old for name, old in zip(panels, before, strict=True))
    assert sorted(visitor.labels("outcomes")) == ["108", "35", "43", "45"]


def test_stepping_to_a_notch_paints_what_opening_at_it_paints(visit):
    stepped, opened = visit("/"), visit("/?at=5")
    stepped.press("End", "ArrowLeft", "ArrowLeft")
    for name in "plane", "tree":
        assert stepped.panel(name).screenshot() == opened.panel(name).screenshot()
    assert "petal_width ≤ 1.55" in stepped.labels("tree")
    assert stepped.panel("plane").locator(".tv-marks .point").count() == 103 + 2  # two rings


def test_keys_and_buttons_work_without_a_click_first(visit):
    visitor = visit("/")
    keys = {
        "ArrowRight": 1,
        "PageDown": 2,
        "ArrowUp": 3,
        "PageUp": 2,
        "End": 7,
        "ArrowLeft": 6,
        "Home": 0,
    }
    for key, step in keys.items():
        visitor.press(key)
        expect(visitor.caption).to_contain_text(f"Step {step}:")
    for name, step in ("Step", 1), ("Step", 2), ("Back", 1), ("Reset", 0):
        visitor.page.get_by_role("button", name=name, exact=True).click()
        expect(visitor.caption).to_contain_text(f"Step {step}:")
    visitor.press("Space")
    expect(visitor.page.get_by_role("button", name="Pause")).to_be_visible()
    visitor.page.get_by_label("Speed").select_option("8×")
    expect(visitor.caption).to_contain_text("Step 7:", timeout=4000)
    expect(visitor.page.get_by_role("button", name="Play")).to_be_visible()


def test_keys_are_left_to_another_control_but_a_clicker_always_works(visit):
    visitor = visit("/read")
    visitor.page.get_by_role("spinbutton", name="Test row").focus()
    visitor.press("ArrowRight", "End")
    expect(visitor.slider).to_have_value("0")
    visitor.press("PageDown")
    expect(visitor.slider).to_have_value("1")


def test_a_node_lights_its_box_and_a_box_lights_its_path(visit):
    visitor = visit("/?at=3")
    plain = {name: visitor.drawn(name) for name in ("plane", "tree")}
    visitor.page.mouse.move(*visitor.label_spot("tree", "47 of 48"))
    expect(visitor.page.locator(".tv-tip")).to_contain_text("versicolor: 47, virginica: 1")
    by_node = {name: visitor.drawn(name) for name in plain}
    assert all(by_node[name] != plain[name] for name in plain)
    visitor.page.mouse.move(0, 0)
    visitor.page.mouse.move(*visitor.spot("plane", 2, 1.3))
    assert {name: visitor.drawn(name) for name in plain} == by_node


def test_every_question_at_depth_4_is_readable_on_a_large_screen(visit):
    labels = visit("/overfit", width=1920, height=1080).labels("tree")
    assert len([label for label in labels if "≤" in label]) == 15
    assert not [label for label in labels if "…" in label]
    assert labels.count("yes") == labels.count("no") == 15


def test_a_click_or_the_keyboard_zooms_into_a_deep_tree(visit):
    visitor = visit("/overfit?at=13")
    whole, out = set(visitor.labels("tree")), visitor.page.get_by_role("button", name="Zoom out")
    visitor.page.mouse.click(*visitor.label_spot("tree", "154.5"))
    expect(out).to_be_visible()
    visitor.frames()
    assert len(set(visitor.labels("tree")) - whole) > 5
    out.click()
    visitor.frames()
    assert set(visitor.labels("tree")) == whole
    visitor.press("n", "n", "Enter")
    expect(out).to_be_visible()


def test_dragging_across_the_curve_moves_the_slider(visit):
    visitor = visit("/overfit")
    visitor.page.mouse.move(*visitor.spot("curves", 4, 0.9))
    visitor.page.mouse.down()
    visitor.page.mouse.move(*visitor.spot("curves", 9, 0.9))
    expect(visitor.caption).to_contain_text("Depth 9,")


def test_presenting_covers_the_settings_with_larger_type(visit):
    visitor = visit("/")
    player, before = visitor.page.locator(".tv"), visitor.caption.bounding_box()
    size = "element => parseFloat(getComputedStyle(element).fontSize)"
    small = visitor.caption.evaluate(size)
    visitor.press("f")
    expect(visitor.page.get_by_role("button", name="Exit")).to_be_visible()
    visitor.page.wait_for_function("document.fullscreenElement")
    visitor.settle().press("PageDown")
    assert player.bounding_box() == {"x": 0, "y": 0, "width": 1366, "height": 768}
    assert visitor.page.evaluate("Boolean(document.elementFromPoint(60, 100).closest('.tv'))")
    assert visitor.caption.evaluate(size) > small
    expect(visitor.caption).to_contain_text("Step 1:")
    visitor.press("f")
    visitor.settle()
    assert visitor.caption.bounding_box() == before
    assert visit("/overfit?present=1").page.locator(".tv").bounding_box()["width"] == 1366


def test_the_keys_still_work_after_a_speed_is_chosen_or_a_fold_is_opened(visit):
    visitor = visit("/")
    page, speed = visitor.page, visitor.page.get_by_label("Speed")
    speed.focus()
    speed.select_option("½×")
    visitor.press("ArrowRight")
    expect(visitor.slider).to_have_value("1")
    expect(speed).to_have_value("2400")
    page.get_by_text("More settings").click()
    visitor.press("Space", "Space", "ArrowRight")
    expect(visitor.slider).to_have_value("3")
    expect(page.get_by_role("spinbutton", name="max_depth")).to_be_visible()
    visitor.choose("Criterion", "Entropy")
    expect(page).to_have_url(re.compile("entropy"))
    visitor.settle().press("ArrowDown")
    expect(visitor.slider).to_have_value("2")


def test_a_control_that_is_reached_by_tab_keeps_its_keys(visit):
    visitor = visit("/")
    visitor.page.get_by_role("button", name="Step", exact=True).focus()
    visitor.press("Tab", "ArrowDown")
    expect(visitor.page.get_by_label("Speed")).to_have_value("600")
    expect(visitor.slider).to_have_value("0")


def test_the_keys_work_in_a_browser_that_lacks_the_newest_selectors(visit):
    visitor = visit("/")
    visitor.page.evaluate("""() => {
        for (const name of ["matches", "closest"]) {
            const usual = Element.prototype[name];
            Element.prototype[name] = function (selector) {
                return usual.call(this, selector.replace(":popover-open", ":unheard-of"));
            };
        }
    }""")
    visitor.press("Escape", "PageDown")
    expect(visitor.slider).to_have_value("1")


def test_a_picture_that_cannot_be_drawn_is_reported(visit):
    visitor = visit("/")
    visitor.panel("tree").locator(".js-fill").first.evaluate("""path => {
        path.setAttribute = () => { delete path.setAttribute; throw new TypeError("once") }
    }""")
    visitor.press("End")
    expect(visitor.page.locator(".tv [role=alert]")).to_contain_text("could not be drawn")
    assert "TypeError" in visitor.problems.pop()


def test_plotly_is_fetched_once_and_before_the_lesson_asks_for_it(visit):
    fetches = "performance.getEntriesByType('resource').filter(({name}) => /plotly-/.test(name))"
    assert visit("/overfit").page.evaluate(f"{fetches}.map(each => each.initiatorType)") == ["link"]


def test_a_library_that_does_not_load_is_reported(visit):
    visitor = visit("/")
    visitor.page.route("**/plotly-*.js", lambda route: route.abort())
    visitor.page.reload()
    expect(visitor.page.get_by_role("alert")).to_contain_text("Plotly did not load")
    assert "ERR_FAILED" in visitor.problems.pop()


def test_code_has_a_button_that_copies_it(visit):
    visitor = visit("/read?view=faceoff", permissions=["clipboard-read"])
    visitor.page.get_by_role("button", name="Copy").click()
    copied = visitor.page.evaluate("navigator.clipboard.readText()")
    assert copied.strip() == visitor.panel("code").locator("code").text_content().strip()


def test_terms_explain_themselves(visit):
    visitor = visit("/")
    expect(visitor.page.locator(".tv-guide dfn", has_text="gain")).to_have_attribute(
        "title", re.compile("gain times its node's share")
    )
    visitor.page.get_by_role("button", name="Words").click()
    expect(visitor.page.locator(".tv-words")).to_contain_text("An end of the tree")


@pytest.mark.parametrize("link", ["/overfit?matrix=1", "/limits?demo=row"])
def test_a_changed_setting_leaves_nothing_of_the_old_pictures(visit, link):
    changed, opened = visit(link), visit(f"{link}&seed=5")
    changed.page.get_by_text("More settings").click()
    changed.type("Shuffle seed", 5)
    expect(changed.caption).to_have_text(opened.caption.inner_text())
    changed.settle().page.mouse.move(0, 0)
    pictures = (visitor.page.locator(".tv-stage").screenshot() for visitor in (changed, opened))
    assert len(set(pictures)) == 1
