import re

from playwright.sync_api import expect


def test_dragging_the_cut_in_the_picture_changes_the_counts_and_the_arithmetic(visit):
    visitor = visit("/split?detail=sides")
    visitor.page.mouse.move(*visitor.spot("plane", 2, 0.8))
    visitor.page.mouse.down()
    visitor.page.mouse.move(*visitor.spot("plane", 2, 1.75), steps=4)
    expect(visitor.caption).to_contain_text("petal_width ≤ 1.75? Gain = 0.667 − (104/150")
    assert "No: 46 rows, Gini 0.043 versicolor: 1, virginica: 45" in visitor.labels("sides")


def test_a_student_beats_the_greedy_tree_on_xor_by_hand(visit):
    visitor = visit("/split?data=xor")
    page, contest = visitor.page, visitor.panel("contest")
    page.mouse.click(*visitor.spot("gains", 0.25, 0.005))
    expect(visitor.caption).to_contain_text("x1 ≤")
    page.mouse.click(*visitor.settle().spot("plane", 0, 0.05))
    expect(visitor.caption).to_contain_text("x1 ≤ 0.0785?")
    for splits in "1 split", "2 splits", "3 splits":
        visitor.settle().page.get_by_role("button", name="Cut here").click()
        expect(contest).to_contain_text(f"Your tree, {splits}:")
    expect(contest).to_contain_text("(296 of 300)")
    expect(contest).to_contain_text("You win: greedy search looks only one split ahead.")
    page.get_by_role("button", name="Let the algorithm finish").click()
    expect(contest).to_contain_text("(300 of 300)")
    for splits in "3 splits", "2 splits":
        visitor.settle().page.get_by_role("button", name="Undo").click()
        expect(contest).to_contain_text(f"Your tree, {splits}:")


def test_a_text_feature_is_split_by_choosing_categories(visit):
    visitor = visit("/split?data=weather&feature=outlook")
    visitor.choose("Categories on one side", "rainy")
    expect(visitor.caption).to_contain_text("outlook is rainy?")
    expect(visitor.caption).to_contain_text("5/14 × 0.480")


def test_a_row_is_followed_to_its_prediction_and_can_be_retyped(visit):
    visitor = visit("/read")
    expect(visitor.caption).to_contain_text("worst perimeter is 119.1, so no")
    visitor.press("End")
    expect(visitor.caption).to_contain_text("Prediction: malignant.")
    expect(visitor.page.locator(".tv-lit")).to_contain_text("then malignant (115 rows")
    visitor.page.get_by_text("Type values").click()
    field = visitor.page.get_by_role("textbox", name="worst perimeter")
    field.press("Control+a")
    field.press_sequentially("114,45\n")
    expect(visitor.panel("tree")).to_contain_text("with your values")
    expect(visitor.caption).to_contain_text("Prediction:")
    visitor.caption.click()
    visitor.press("Home")
    expect(visitor.caption).to_contain_text(
        "is 114.45, exactly on the threshold, which ≤ includes, so yes"
    )
    visitor.page.get_by_role("button", name="Back to the row's own values").click()
    expect(visitor.caption).to_contain_text("worst perimeter is 119.1, so no")


def test_a_click_on_a_node_shows_its_rows_and_histogram(visit):
    visitor = visit("/read")
    visitor.page.mouse.click(*visitor.label_spot("tree", "area error"))
    expect(visitor.panel("facts")).to_contain_text("worst concave points ≤ 0.14705")
    assert visitor.settle().labels("side") == ["area error ≤ 35.29"]


def test_settings_survive_a_page_switch_and_can_go_back_to_the_defaults(visit):
    visitor = visit("/")
    visitor.choose("Criterion", "Entropy")
    expect(visitor.caption).to_contain_text("(entropy) is 1.585")
    visitor.go("Overfit")
    expect(visitor.caption).to_contain_text("of 537")
    visitor.choose("Data", "Moons")
    expect(visitor.caption).to_contain_text("of 210")
    visitor.type("Rows", 100)
    expect(visitor.caption).to_contain_text("of 70")
    visitor.go("Grow")
    expect(visitor.caption).to_contain_text("holds 100 rows")
    expect(visitor.caption).to_contain_text("(entropy)")
    visitor.page.get_by_text("More settings").click()
    visitor.page.get_by_role("button", name="Back to the defaults").click()
    expect(visitor.caption).to_contain_text("(Gini) is 0.667")


def test_the_sidebar_shows_the_settings_in_use_on_every_page(visit):
    visitor = visit("/?data=penguins&minleaf=7")
    page = visitor.page
    visitor.choose("Criterion", "Entropy")
    for title in "Split", "Overfit", "Read", "Grow", "Split":
        visitor.go(title)
        expect(page.locator(".tv-title")).to_have_text(title)
        visitor.settle()
        if not (leaf := page.get_by_role("spinbutton", name="min_samples_leaf")).is_visible():
            page.get_by_text("More settings").click()
        expect(leaf).to_have_value("7")
        expect(page.get_by_role("combobox", name="Data")).to_have_value("Penguins")
        expect(page.get_by_role("combobox", name="Criterion")).to_have_value("Entropy")
    leaf.fill("9")  # leaving the field and the page at once
    page.get_by_role("link", name="Grow").click(delay=100)
    expect(page).to_have_url(re.compile(r"/\?data=penguins&crit=entropy&minleaf=9$"))
    visitor.settle()
    if not leaf.is_visible():
        page.get_by_text("More settings").click()
    expect(leaf).to_have_value("9")


def test_a_switch_of_data_during_play_leaves_no_stale_caption(visit):
    visitor = visit("/?data=moons")
    visitor.page.get_by_label("Speed").select_option("8×")
    visitor.page.get_by_role("button", name="Play").click()
    visitor.choose("Data", "Weather")
    expect(visitor.caption).to_contain_text("of 14)")
    visitor.settle().press("End")
    expect(visitor.caption).to_contain_text("Growth stops")
    assert not [label for label in visitor.labels("tree") if "x1" in label]


def test_one_visitors_settings_do_not_reach_another(visit):
    first, second = visit("/overfit"), visit("/overfit")
    first.choose("Data", "Cars")
    expect(first.caption).to_contain_text("R²")
    second.page.get_by_text("Confusion matrix").click()
    expect(second.panel("outcomes")).to_be_visible()
    expect(second.caption).to_contain_text("(442 of 537)")


def test_features_chosen_on_iris_survive_a_lesson_with_other_data(visit):
    visitor = visit("/?x=sepal_length")
    visitor.go("Limits")
    expect(visitor.caption).to_contain_text("the two trees disagree")
    expect(visitor.page.locator(".tv [role=alert]")).to_be_hidden()
    visitor.go("Grow")
    expect(visitor.panel("plane")).to_contain_text("sepal_length")


def test_long_work_shows_progress(visit):
    visitor = visit("/overfit?data=moons&size=5000&noise=0.5")
    visitor.page.get_by_text("Many reshuffles").click()
    expect(visitor.page.get_by_text("Growing trees…")).to_be_in_viewport()
    expect(visitor.caption).to_contain_text("reshuffles")
