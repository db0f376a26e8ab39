from playwright.sync_api import expect

PANELS = "residuals", "sum", "curves"


def test_each_step_redraws_the_residuals_the_sum_and_the_losses(visit):
    visitor = visit("/boost")
    before = [visitor.drawn(name) for name in PANELS]
    assert visitor.panel("residuals").locator(".tv-marks .point").count() == 210
    assert sorted(visitor.labels("curves")) == ["0.504", "0.508"]
    visitor.press("ArrowRight")
    assert all(visitor.drawn(name) != old for name, old in zip(PANELS, before, strict=True))
    visitor.press("End")
    assert "After 100 trees, the sum is overfitting." in visitor.caption.inner_text()
    assert sorted(visitor.labels("curves")) == ["0.117", "0.37"]


def test_a_step_of_the_tree_tells_its_rule_and_the_curves_move_the_slider(visit):
    visitor = visit("/boost")
    visitor.page.mouse.move(*visitor.spot("residuals", 5, 1))
    expect(visitor.page.get_by_text("x > 3.7")).to_contain_text("mean residual -0.7")
    visitor.page.mouse.click(*visitor.spot("curves", 2, 0.2))
    expect(visitor.caption).to_contain_text("After 4 trees, the test RMSE is at its lowest.")


def test_another_class_brings_its_own_tree_and_the_rate_changes_the_sum(visit):
    visitor = visit("/boost?data=iris")
    assert "petal_length ≤ 2.45" in visitor.labels("residuals")
    visitor.choose("Show the trees of", "virginica")
    expect(visitor.caption).to_contain_text("that of virginica")
    assert "petal_length ≤ 2.45" not in visitor.settle().labels("residuals")
    before = visitor.drawn("sum")
    visitor.type("learning_rate", 0.1)
    expect(visitor.page.get_by_text("times the learning rate, 0.1.")).to_be_visible()
    assert visitor.settle().drawn("sum") != before
