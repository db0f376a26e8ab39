import pytest
from playwright.sync_api import expect

from tests.drive import ROOT

PAGES = [
    "/",
    "/?data=penguins&x=island&y=sex",
    "/split?node=rn&detail=measures",
    "/split?cuts=r_0_0.8&detail=sides",
    "/split?data=penguins&all=1",
    "/worked?data=cars&ratio=1",
    "/read?view=faceoff",
    "/read?view=node",
    "/read?view=importance",
    "/overfit?spread=1&matrix=1",
    "/overfit?data=xor&seed=5&spread=1",
    "/prune",
    "/draw?challenge=root",
    "/limits",
    "/limits?demo=units",
    "/boost",
    "/boost?data=penguins&depth=3",
    "/forest",
    "/forest?data=breast_cancer&features=5",
    "/practice?topic=pruning",
]
FAULTS = (ROOT / "tests/browser/faults.js").read_text("utf-8")


@pytest.mark.parametrize("link", PAGES)
def test_nothing_is_tiny_clipped_or_overlapping_at_either_size(visit, link):
    visitor = visit(link)
    for width, height in (1366, 768), (1920, 1080):
        visitor.page.set_viewport_size({"width": width, "height": height})
        visitor.frames()
        visitor.page.wait_for_function("!document.getAnimations().length")  # the sidebar widens
        visitor.frames()
        for key in "Home", "End":
            visitor.settle().press(key)
            assert visitor.page.evaluate(FAULTS) == []


def test_a_phone_gets_stacked_pictures_with_the_slider_in_view(visit):
    visitor = visit("/overfit", width=390, height=844, is_mobile=True, has_touch=True)
    curves, tree = (visitor.panel(name).bounding_box() for name in ("curves", "tree"))
    assert curves["y"] + curves["height"] <= tree["y"] + 1
    assert curves["width"] > 340
    slider = visitor.slider.bounding_box()
    assert slider["y"] + slider["height"] <= 844
    visitor.page.touchscreen.tap(slider["x"] + slider["width"] - 4, slider["y"] + 10)
    assert "Depth 13" in visitor.caption.inner_text()
    assert visitor.page.evaluate(FAULTS) == []


@pytest.mark.parametrize(
    ("scheme", "paper"), [("light", "rgb(255, 255, 255)"), ("dark", "rgb(14, 17, 23)")]
)
def test_the_player_follows_the_theme_and_axe_finds_nothing_serious(visit, scheme, paper):
    for link in (
        "/?depth=x",
        "/split?cuts=r_0_0.8",
        "/read?view=faceoff",
        "/worked?at=8",
        "/practice",
        "/draw",
    ):
        page = visit(link, color_scheme=scheme, reduced_motion="reduce").page
        assert page.locator(".tv").evaluate("e => getComputedStyle(e).backgroundColor") == paper
        page.add_script_tag(path=ROOT / "node_modules/axe-core/axe.min.js")
        found = page.evaluate("axe.run('.tv')")
        assert len(found["passes"]) > 10
        assert [
            v["id"] for v in found["violations"] if v["impact"] in ("serious", "critical")
        ] == []


def test_the_player_follows_a_change_of_theme_while_it_is_open(visit):
    page = visit("/", color_scheme="light").page
    for scheme, paper in ("dark", "rgb(14, 17, 23)"), ("light", "rgb(255, 255, 255)"):
        page.emulate_media(color_scheme=scheme)
        expect(page.locator(".tv")).to_have_css("background-color", paper)
