"""Read's nodes, rules and importances, and a user's model, with no Python behind the page."""

from playwright.sync_api import expect
from sklearn.ensemble import RandomForestClassifier
from sklearn.tree import DecisionTreeClassifier

import treeviz
from tests.browser.test_looks import FAULTS
from tests.drive import rgb

CANCER = treeviz.load("breast_cancer")
LONG_NAMED = DecisionTreeClassifier(random_state=0).fit(CANCER.X, CANCER.y)


def is_yellow(visitor, words):
    """Whether the card with these words is filled in yellow."""
    return visitor.panel("tree").evaluate(
        """(panel, [color, [x, y]]) => {
            const shape = [...panel.querySelectorAll(".tv-marks .js-fill")]
                .findLast(path => path.style.fill === color);
            const point = new DOMPoint(x, y).matrixTransform(shape?.getScreenCTM().inverse());
            return Boolean(shape?.isPointInFill(point));
        }""",
        [rgb("flag-tint"), visitor.label_spot("tree", words)],
    )


def test_a_downloaded_lesson_opens_nodes_rules_and_importances_by_itself(visit):
    live = visit("/read?view=node&pick=rn")
    expect(live.page.get_by_role("group", name="Beside the tree", exact=True)).to_be_hidden()
    path = live.download("Download this lesson")
    saved = visit(path.as_uri(), offline=True)
    assert saved.panel("facts").inner_text() == live.panel("facts").inner_text()

    saved.page.mouse.click(*saved.label_spot("tree", "area error"))
    expect(saved.panel("facts")).to_contain_text("worst concave points ≤ 0.14705")
    assert saved.settle().labels("side") == ["area error ≤ 35.29"]
    assert is_yellow(saved, "area error")
    expect(saved.caption).to_contain_text("The yellow node asks: area error ≤ 35.29?")

    saved.page.get_by_role("button", name="Importance", exact=True).click()
    expect(saved.panel("side")).to_contain_text("worst perimeter")
    expect(saved.caption).to_contain_text("worst perimeter: importance")
    assert not is_yellow(saved.settle(), "area error")
    assert is_yellow(saved, "worst perimeter")
    saved.page.get_by_role("button", name="One node").click()
    assert saved.settle().labels("side") == ["area error ≤ 35.29"]
    saved.page.get_by_role("button", name="Rules").click()
    saved.press("ArrowRight")
    expect(saved.caption).to_contain_text("Question 2")
    expect(saved.panel("tree")).to_contain_text("Test row 1 in the tree")
    rule = saved.panel("side").get_by_role("listitem").first
    rows = rule.inner_text().rsplit("(", 1)[1].split(",")[0]
    rule.click()
    expect(saved.panel("facts")).to_contain_text(f"{rows}:")


def test_a_double_click_zooms_though_its_first_half_takes_the_slider_away(visit, tmp_path):
    treeviz.show(CANCER.X, CANCER.y, "read").save(tmp_path / "read.html")
    saved = visit((tmp_path / "read.html").as_uri(), offline=True)
    saved.page.mouse.dblclick(*saved.label_spot("tree", "mean smoothness"), delay=80)
    expect(saved.slider).to_be_hidden()
    expect(saved.panel("tree")).not_to_contain_text("worst perimeter")


def test_in_the_app_a_click_on_a_node_goes_into_the_link(visit):
    visitor = visit("/read")
    visitor.page.mouse.click(*visitor.label_spot("tree", "area error"))
    expect(visitor.panel("facts")).to_be_visible()
    visitor.page.wait_for_url("**pick=ryy*")
    assert "view=node" in visitor.page.url


def test_a_model_in_a_notebook_opens_its_nodes_and_follows_the_notebooks_theme(visit, tmp_path):
    iris = treeviz.load("iris")
    model = DecisionTreeClassifier(max_depth=3, random_state=0).fit(iris.X, iris.y)
    cell = treeviz.show(model, iris.X, iris.y)._repr_html_()
    (tmp_path / "notebook.html").write_text(f'<link rel="icon" href="data:,">{cell}', "utf-8")
    page = visit(color_scheme="dark").page
    page.goto((tmp_path / "notebook.html").as_uri())
    frame = page.frame_locator("iframe")
    box = frame.locator(".textpoint text", has_text="≤ 1.75").bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(frame.locator("[data-panel=facts]")).to_contain_text("versicolor: 50, virginica: 50")
    expect(frame.locator(".tv")).to_have_css("background-color", "rgb(255, 255, 255)")
    expect(page.locator(".treeviz-still")).to_be_hidden()
    page.evaluate("document.body.style.color = '#eee'")
    expect(frame.locator(".tv")).to_have_css("background-color", "rgb(14, 17, 23)")
    expect(frame.locator("[data-panel=side]")).to_contain_text("petal_width ≤ 1.75")
    page.locator("iframe").evaluate("frame => frame.remove()")
    expect(page.get_by_role("img", name="A decision tree")).to_be_visible()


def in_a_cell(visit, tmp_path, lesson):
    lesson.save(tmp_path / "cell.html")
    return visit((tmp_path / "cell.html").as_uri(), width=912, height=640, offline=True)


def test_the_warning_of_other_rows_stands_above_the_pictures(visit, tmp_path):
    visitor = in_a_cell(visit, tmp_path, treeviz.show(LONG_NAMED, CANCER.X[:99], CANCER.y[:99]))
    expect(visitor.page.get_by_role("alert")).to_contain_text("X and y are not the rows")


def test_a_narrow_cell_keeps_the_roots_answers_and_every_digit_of_an_importance(visit, tmp_path):
    visitor = in_a_cell(visit, tmp_path, treeviz.show(LONG_NAMED, view="importance"))
    assert {"yes", "no"} <= set(visitor.labels("tree"))
    panel = visitor.panel("side").bounding_box()
    top = visitor.panel("side").locator(".textpoint text").first.bounding_box()
    assert top["x"] + top["width"] <= panel["x"] + panel["width"]


def test_a_narrow_queue_cuts_names_and_not_thresholds(visit, tmp_path):
    names = [f"the measured {name}" for name in CANCER.X]
    grow = treeviz.show(LONG_NAMED, lesson="grow", at=4, feature_names=names)
    visitor = in_a_cell(visit, tmp_path, grow)
    cut = (
        visitor.panel("queue")
        .locator("li span")
        .evaluate_all(
            "all => all.filter(e => e.scrollWidth > e.clientWidth).map(e => e.textContent)"
        )
    )
    assert cut
    assert not any(sign.isdigit() for sign in "".join(cut))


def test_the_slider_draws_each_member_of_a_forest_in_turn(visit, tmp_path):
    pima = treeviz.load("pima")
    forest = RandomForestClassifier(4, random_state=0).fit(pima.X, pima.y)
    treeviz.show(forest, pima.X, pima.y).save(tmp_path / "forest.html")
    visitor = visit((tmp_path / "forest.html").as_uri(), offline=True)
    for member in forest.estimators_:
        root = f"{member.tree_.threshold[0]:g}"
        name = pima.X.columns[member.tree_.feature[0]]
        assert any(name in label and root in label for label in visitor.labels("tree"))
        assert f"{member.feature_importances_.max():.3f}" in visitor.labels("side")
        visitor.press("ArrowRight")


def test_a_members_bars_and_its_forests_fit_in_a_cell(visit, tmp_path):
    forest = RandomForestClassifier(5, random_state=0).fit(CANCER.X, CANCER.y)
    visitor = in_a_cell(visit, tmp_path, treeviz.show(forest, view="importance"))
    assert f"{forest.feature_importances_.max():.3f}" in visitor.labels("side")
    assert visitor.page.evaluate(FAULTS) == []


def test_split_keeps_its_cut_under_another_picture_and_a_saved_one_has_all_three(visit):
    live = visit("/split")
    live.press("End")
    live.page.get_by_text("The two sides").click()
    expect(live.panel("sides")).to_be_visible()
    expect(live.settle().caption).to_contain_text("petal_width ≤ 2.45?")
    saved = visit(live.download("Download this lesson").as_uri(), offline=True)
    expect(saved.page.get_by_role("button", name="Cut here")).to_have_count(0)
    for tab, panel in ("Gains", "gains"), ("Impurity", "measures"), ("Sides", "sides"):
        saved.page.get_by_role("button", name=tab, exact=True).click()
        expect(saved.panel(panel)).to_be_visible()
        assert saved.settle().page.evaluate(FAULTS) == []
