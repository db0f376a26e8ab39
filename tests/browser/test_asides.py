"""Read's nodes, rules and importances in a page with no Python behind it."""

from playwright.sync_api import expect

from treeviz.figures.theme import PALETTE


def is_yellow(visitor, words):
    """Whether the card with these words is filled in yellow."""
    return visitor.panel("tree").evaluate(
        """(panel, [color, [x, y]]) => {
            const plot = panel.querySelector(".tv-plot");
            const trace = plot._fullData.find(trace => trace.fillcolor === color);
            const shape = plot.querySelector(`.trace${trace?.uid} .js-fill`);
            const point = new DOMPoint(x, y).matrixTransform(shape?.getScreenCTM().inverse());
            return Boolean(shape?.isPointInFill(point));
        }""",
        [PALETTE["flag-tint"][0], visitor.label_spot("tree", words)],
    )


def test_a_downloaded_lesson_opens_nodes_rules_and_importances_by_itself(visit):
    live = visit("/read?view=node&pick=rn")
    expect(live.page.get_by_role("group", name="Beside the tree", exact=True)).to_be_hidden()
    path = live.download("Download this lesson")
    saved = visit(path.as_uri(), offline=True)
    assert saved.panel("facts").inner_text() == live.panel("facts").inner_text()

    saved.press("ArrowRight")
    caption, (x, y) = saved.caption.inner_text(), saved.label_spot("tree", "area error")
    saved.page.mouse.click(x, y)
    expect(saved.panel("facts")).to_contain_text("worst concave points ≤ 0.14705")
    assert saved.settle().labels("side") == ["area error ≤ 35.29"]
    assert is_yellow(saved, "area error")
    assert saved.caption.inner_text() == caption

    saved.page.get_by_role("button", name="Importance", exact=True).click()
    expect(saved.panel("side")).to_contain_text("worst perimeter")
    assert not is_yellow(saved.settle(), "area error")
    saved.page.get_by_role("button", name="One node").click()
    assert saved.settle().labels("side") == ["area error ≤ 35.29"]
    saved.page.get_by_role("button", name="Rules").click()
    rule = saved.panel("side").get_by_role("listitem").first
    rows = rule.inner_text().rsplit("(", 1)[1].split(",")[0]
    rule.click()
    expect(saved.panel("facts")).to_contain_text(f"{rows}:")


def test_in_the_app_a_click_on_a_node_goes_into_the_link(visit):
    visitor = visit("/read")
    visitor.page.mouse.click(*visitor.label_spot("tree", "area error"))
    expect(visitor.panel("facts")).to_be_visible()
    visitor.page.wait_for_url("**pick=ryy*")
    assert "view=node" in visitor.page.url
