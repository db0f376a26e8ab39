"""Pictures for paper: those that Python draws, and those that the player saves."""

import re
import struct

import numpy as np
import pytest
from playwright.sync_api import expect

import treeviz
from tests.drive import Visitor
from tests.pictures import awkward, bars, boxes, faults, fitted, labels, save
from tests.scenes import build, table
from treeviz.player import page

GREY, DETAILS = "Black and white", "Counts and impurity"
LEAVES, NUMBERS = "Blank leaves", "Blank numbers"


@pytest.fixture(scope="module")
def sheet(browser):
    """A page on which to measure."""
    yield (opened := browser.new_page())
    opened.close()


@pytest.fixture
def play(browser, tmp_path):
    """Open a Scene as a file, with no host and no network."""
    visitors = []

    def open_scene(scene, notch, **options):
        (tmp_path / "lesson.html").write_text(page(scene, notch), "utf-8")
        visitors.append(visitor := Visitor(browser, offline=True, **options))
        return visitor.open((tmp_path / "lesson.html").as_uri())

    yield open_scene
    for visitor in visitors:
        visitor.close()
        assert visitor.problems == []


def saved(visitor, panel, *switches):
    return save(visitor, panel, *switches).read_text("utf-8")


def is_grey(svg):
    svg = re.sub(r'<rect class="scrollbar"[^>]*>', "", svg)  # Plotly's, which has no size
    hexes = re.findall(r'"#(\w\w)(\w\w)(\w\w)"', svg)
    found = hexes + re.findall(r"rgba?\((\d+), ?(\d+), ?(\d+)", svg)
    return all(red == green == blue for red, green, blue in found)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"counts": True, "impurity": True, "color": False, "title": "Ж" * 300},
        {"blank": "numbers", "counts": True, "max_depth": 3},
    ],
)
def test_no_text_of_to_svg_leaves_its_box_and_nothing_overlaps(sheet, options):
    for tree in treeviz.fit(*awkward()), fitted("pima"), fitted("cars", max_depth=4):
        assert faults(sheet, tree.to_svg(**options)) == []


def test_a_saved_tree_names_the_leaves_that_the_screen_has_no_room_to_name(visit, sheet):
    visitor = visit("/overfit?at=4")
    assert not any("tive" in label for label in visitor.labels("tree"))
    svg = saved(visitor, "tree")
    assert sum(bool(re.fullmatch(r"\w+tive \d+ of \d+", label)) for label in labels(svg)) == 16
    assert faults(sheet, svg) == []


def test_a_saved_tree_says_what_to_svg_says_under_every_switch(play, sheet):
    X, y = awkward()
    X = X.iloc[:, 2:]  # the screen shortens the names of the first two
    tree = treeviz.fit(X, y)
    visitor = play(build("grow", table(**X, y=y), all_features=True), tree.n_leaves - 1)
    details = {"counts": True, "impurity": True}
    for switches, options in [
        ((), {}),
        ((DETAILS, GREY), details),
        ((LEAVES,), {"blank": "leaves"}),
        ((DETAILS, NUMBERS), details | {"blank": "numbers"}),
    ]:
        svg = saved(visitor, "tree", *switches)
        twin = tree.to_svg(color=GREY not in switches, **options)
        assert labels(svg) == labels(twin)
        for ours, theirs in zip(bars(svg), bars(twin), strict=True):
            assert dict(ours) == pytest.approx(dict(theirs), abs=0.011)
        assert faults(sheet, svg) == []
        assert is_grey(svg) == (GREY in switches)


def test_a_saved_exam_gives_no_answer_by_colour_thickness_or_size(play):
    svg = saved(play(build("overfit"), 4), "tree", LEAVES)
    blanks = [rect for rect, lines in boxes(svg) if lines[0].startswith("_")]
    assert len(blanks) == 16
    assert len({(r["fill"], r["stroke"], r["width"], r["height"]) for r in blanks}) == 1
    assert len(set(re.findall(r'fill="none"[^>]*', svg))) == 1
    assert not re.search(r"positive|negative|\d of \d", svg)


PLACES = """(root, layer) => {
    const corner = root.querySelector(".ylines-above").getBoundingClientRect();
    const kinds = ".point, .textpoint text, .js-fill";
    const boxes = [...root.querySelectorAll(`${layer} :is(${kinds})`)]
        .map((each) => each.getBoundingClientRect()).filter(({ width }) => width);
    return boxes.map(({ x, y, width, height }) => [x - corner.x, y - corner.y, width, height]);
}"""


@pytest.mark.parametrize(
    ("lesson", "settings", "panel"),
    [("grow", {}, "plane"), ("overfit", {}, "curves"), ("read", {"view": "importance"}, "side")],
)
def test_the_screen_has_each_mark_where_plotly_alone_draws_it(play, sheet, lesson, settings, panel):
    visitor = play(build(lesson, **settings), 2, width=1920, height=1080)
    on_screen = np.array(visitor.panel(panel).evaluate(PLACES, ".tv-marks"))
    sheet.set_content(saved(visitor, panel))
    by_plotly = np.array(sheet.locator("svg").evaluate(PLACES, ".scatterlayer"))
    assert len(on_screen) == len(by_plotly) >= 10
    assert np.abs(on_screen[:, None] - by_plotly).max(axis=2).min(axis=1).max() < 1.5


def test_a_tree_that_shows_its_counts_is_saved_with_them(visit):
    visitor = visit("/?details=1&at=1")
    visitor.panel("tree").get_by_role("button", name="Save").click()
    assert "Gini 0.667" in visitor.download("Save as SVG").read_text("utf-8")


def test_a_zoomed_tree_saves_its_branch(play):
    visitor = play(build("grow"), 3)
    visitor.page.mouse.click(*visitor.label_spot("tree", "4.95"))
    assert labels(saved(visitor.settle(), "tree")) == [
        "petal_length ≤ 4.95",
        "versicolor 47 of 48",
        "virginica 4 of 6",
    ]


def test_a_huge_tree_is_cut_visibly_and_still_saves_as_a_png(play):
    a, b, y = np.random.default_rng(0).normal(size=(3, 1500))
    visitor = play(build("overfit", table(a=a, b=b, y=y)), 99)
    svg = saved(visitor, "tree")
    cuts = [lines[0] for rect, lines in boxes(svg) if "stroke-dasharray" in rect]
    assert set(cuts) == {"… more splits"}
    assert "Cut to at most 255 splits" in svg
    png = save(visitor, "tree", kind="PNG").read_bytes()
    assert png.startswith(b"\x89PNG")
    assert 8000 < struct.unpack(">I", png[16:20])[0] <= 16000


@pytest.mark.parametrize("switches", [(), (GREY,)])
def test_regions_and_curves_are_told_apart_without_colour(play, sheet, switches):
    def drawn(svg, selector, what):
        assert is_grey(svg) == bool(switches)
        sheet.set_content(svg)
        return sheet.locator(selector).evaluate_all(f"paths => paths.map(path => {what})")

    plane = saved(play(build("grow"), 3, color_scheme="dark"), "plane", *switches)
    tile = """document.getElementById(path.style.fill.match(/#([^"]*)/)[1]).lastChild.outerHTML
        .match(/ d="[^"]*/)[0]"""
    regions = drawn(plane, ".scatterlayer [style*=url]", tile)
    assert len(set(regions)) == 3
    assert drawn(plane, ".legend [style*=url]", tile) == regions
    assert min(drawn(plane, ".legend [style*=url]", "path.getBBox().height")) > 12
    assert drawn(plane, "svg > rect", "path.style.fill") == ["rgb(255, 255, 255)"]
    curves = saved(play(build("prune"), 3), "curves", *switches)
    dashes = drawn(curves, ".legend .js-line", "path.style.strokeDasharray")
    assert len(set(dashes)) == len(dashes) >= 3


def test_the_menu_keeps_the_keys_and_its_switches(play):
    visitor = play(build("grow"), 3)
    visitor.panel("tree").get_by_role("button", name="Save").focus()
    visitor.press("Enter", "Shift+Tab", "Space")
    expect(visitor.page.get_by_label(NUMBERS)).to_be_checked()
    expect(visitor.page.get_by_role("dialog")).to_be_in_viewport(ratio=1)
    visitor.press("Escape", "ArrowRight")
    expect(visitor.slider).to_have_value("4")
    expect(visitor.page.get_by_role("dialog")).to_have_count(0)
    visitor.panel("tree").hover()
    visitor.panel("tree").get_by_role("button", name="Save").click()
    expect(visitor.page.get_by_label(NUMBERS)).to_be_checked()
