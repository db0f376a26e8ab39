"""Figures that open into their arithmetic, and the glossary."""

from playwright.sync_api import expect

from tests.browser.test_looks import FAULTS
from treeviz import load, show


def formulas(visitor):
    return visitor.panel("working").locator(".formula")


def result(visitor, formula):
    expect(formulas(visitor).last).to_have_attribute("aria-label", formula)


def test_a_captions_gain_opens_and_then_follows_the_clicker(visit):
    visitor = visit("/?at=2")
    visitor.caption.get_by_role("button", name="Gain 0.390").click()
    result(visitor, "100/150 × 0.390 = 0.260")
    fraction = formulas(visitor).last.locator("mfrac mn")
    expect(fraction).to_have_text(["100", "150"])
    top, bottom = (number.bounding_box() for number in fraction.all())
    assert top["y"] + top["height"] < bottom["y"]
    assert visitor.settle().page.evaluate(FAULTS) == []
    assert formulas(visitor).last.evaluate("e => parseFloat(getComputedStyle(e).fontSize)") >= 18
    visitor.press("PageDown")
    result(visitor, "54/150 × 0.082 = 0.030")
    visitor.page.get_by_role("button", name="weighted gain 0.004").click()
    visitor.page.mouse.move(0, 0)
    result(visitor, "46/150 × 0.014 = 0.004")
    visitor.press("Escape")
    expect(visitor.panel("working")).to_have_count(0)
    expect(visitor.panel("plane")).to_contain_text("petal_length")
    expect(visitor.caption).to_contain_text("Step 3")


def test_the_keyboard_opens_any_node_of_a_saved_file_whose_names_stay_text(visit, tmp_path):
    labels = ["<i>{2}", "<i>{2}", "$&b", "$&b"]
    show([[0], [1], [2], [3]], labels, lesson="grow").save(tmp_path / "grow.html")
    visitor = visit((tmp_path / "grow.html").as_uri())
    visitor.press("End", "n", "n")
    expect(visitor.page.locator(".tv-tip")).to_contain_text("Press A for the arithmetic.")
    visitor.press("a")
    result(visitor, "1 − (2/2)² = 0")
    visitor.settle().press("n")
    expect(visitor.panel("working")).to_contain_text("$&b: 2, <i>{2}: 2")


def test_a_tap_on_the_bars_opens_them_and_a_new_scene_keeps_them_open(visit):
    visitor = visit("/split?detail=sides", width=390, height=844, is_mobile=True, has_touch=True)
    visitor.panel("sides").locator(".tv-plot").tap()
    result(visitor, "0.6667 − 0.3333 = 0.333")
    expect(formulas(visitor).first).to_be_in_viewport()
    visitor.page.get_by_role("button", name="Cut here").tap()
    result(visitor, "0.500 − 0.110 = 0.390")
    assert visitor.settle().page.evaluate(FAULTS) == []


def test_a_saved_prune_opens_its_weakest_link_into_the_sum_and_the_calls(visit, tmp_path):
    iris = load("iris")
    show(iris.X, iris.y, lesson="prune", at=1).save(tmp_path / "prune.html")
    visitor = visit((tmp_path / "prune.html").as_uri())
    expect(visitor.panel("code")).to_have_count(0)
    expect(visitor.page.locator(".tv-tabs")).to_be_hidden()
    visitor.caption.get_by_text("weakest link").click()
    result(visitor, "(0.0143 − 0) ÷ (2 − 1) = 0.0143")
    expect(visitor.panel("code")).to_contain_text("ccp_alpha=0.009")
    assert visitor.settle().page.evaluate(FAULTS) == []


def test_the_keys_scroll_the_glossary_to_its_last_entry(visit):
    visitor = visit("/")
    visitor.page.get_by_role("button", name="Words").click()
    visitor.press("End")
    expect(visitor.page.get_by_text("Quinlan's successor")).to_be_in_viewport()
    visitor.press("Escape", "PageDown")
    expect(visitor.caption).to_contain_text("Step 1")


def test_each_name_in_the_chart_of_gains_stands_under_its_own_curve(visit):
    visitor = visit("/split?data=penguins&all=1")
    widths = [1, 1, 7 / 3, 1, 1, 1, 1]
    names = ["length", "depth", "172 to", "mass", "island", "sex", "year"]
    for k, name in enumerate(names):
        ends = (visitor.spot("gains", sum(widths[:n]) / sum(widths), 0)[0] for n in (k, k + 1))
        labels = visitor.panel("gains").locator(".textpoint text", has_text=name)
        boxes = [label.bounding_box() for label in labels.all()]
        left, right = ends
        assert any(left <= b["x"] and b["x"] + b["width"] <= right for b in boxes), name


def test_no_line_of_a_caption_begins_with_the_stop_after_a_figure(visit):
    visitor = visit("/split", width=390, height=844)
    visitor.press("End")
    after = visitor.caption.locator(".tv-figure").evaluate_all(
        "all => all.map(e => [e.textContent.at(-1), e.nextSibling?.textContent[0] ?? ' '])"
    )
    assert any(last in ".,;" for last, _ in after)
    assert all(following == " " for _, following in after)
