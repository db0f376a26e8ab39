"""The static site, served by Python's own file server under a sub-path."""

import re
import sys
from contextlib import closing
from urllib.parse import urljoin

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from tests.browser.test_looks import FAULTS
from tests.browser.test_practice import PHONE, answer
from tests.drive import ROOT, Visitor, published, server
from treeviz.lessons import PAGES

WASM = "**/pyodide.asm.wasm*"


@pytest.fixture
def held(browser):
    """A visitor whose Python does not arrive until the test lets its `requests` go on."""
    visitor = Visitor(browser)
    visitor.requests = []
    visitor.context.route(WASM, lambda route: visitor.requests.append(route))
    yield visitor
    visitor.close()


def waiting_request(visitor):
    while not visitor.requests:
        visitor.page.wait_for_timeout(50)
    return visitor.requests.pop()


def choose(visitor, label, value):
    visitor.page.get_by_label(label, exact=True).select_option(value)


def test_settings_follow_the_visitor_through_the_menu_back_a_reload_and_undo(site, visit):
    visitor = visit(site.url).answered()
    page = visitor.page
    choose(visitor, "Data", "penguins")
    visitor.answered().go("Overfit")
    visitor.answered().press("ArrowRight")
    expect(page).to_have_url(f"{site.url}/overfit/?data=penguins&at=5")
    in_app = visit("/overfit?data=penguins&at=5").caption.inner_text()
    expect(visitor.caption).to_have_text(in_app)
    page.reload()
    expect(visitor.caption).to_have_text(in_app)
    assert page.locator("body").get_attribute("data-python") == "busy"  # it did not wait
    page.go_back()
    expect(page).to_have_title("Grow · treeviz")
    expect(visitor.caption).to_contain_text("344 rows")
    page.get_by_role("button", name="Undo").click()
    expect(visitor.caption).to_contain_text("150 rows")
    expect(page).to_have_url(f"{site.url}/")

    page.get_by_text("More settings").click()
    visitor.type("min_samples_leaf", 0)
    expect(page.get_by_role("alert")).to_contain_text("min_samples_leaf must be a whole number")
    expect(page.get_by_role("spinbutton", name="min_samples_leaf")).to_have_value("1")
    visitor.press("ArrowUp", "ArrowUp", "ArrowUp")
    expect(page).to_have_url(f"{site.url}/?minleaf=4")
    expect(page.get_by_role("spinbutton", name="min_samples_leaf")).to_be_focused()

    choose(visitor, "Data", "moons")
    noise = page.get_by_role("spinbutton", name="Noise")
    noise.clear()
    noise.press_sequentially("0,3\n")
    page.wait_for_url("**noise=0.3*")

    visitor.answered().press("PageDown")
    said, saved = visitor.caption.inner_text(), visitor.download("Download this lesson")
    assert visit(saved.as_uri()).caption.inner_text() == said


def test_cuts_by_hand_clicks_and_answers_are_live(site, visit):
    visitor = visit(f"{site.url}/split?data=xor&feature=x1&at=100")
    page = visitor.page
    page.get_by_role("button", name="Cut here").click()
    page.wait_for_url("**cuts=*")
    in_app = visit(page.url.replace(f"{site.url}/split/", "/split"))
    assert visitor.answered().labels("tree") == in_app.labels("tree") != []

    visitor.go("Practice")
    page.get_by_role("textbox").fill(f"{answer('impurity', 1).right.exact:.3f}")
    visitor.press("Enter")
    expect(visitor.caption).to_contain_text("Right!")
    page.goto(f"{site.url}/practice/")  # whose ready-made picture has no score
    visitor.settle()
    assert page.get_by_role("button", name="Impurity 1 of 1").is_visible()

    page.goto(f"{site.url}/read/?view=faceoff")
    expect(visitor.panel("why")).to_contain_text("app")


def test_its_smaller_plotly_draws_and_saves_what_the_apps_does(site, visit, held):
    app = visit("/")
    shapes = """() => [...document.querySelectorAll(".tv-plot :is(path, text)")].map((each) =>
        [each.textContent, ...["d", "transform", "style"].map((key) => each.getAttribute(key))])"""
    for link in "/?", "/split?", "/overfit?", "/prune?", "/limits?demo=xor&", "/worked?":
        held.open(f"{site.url}{link}present=1").press("End")
        app.open(urljoin(app.page.url, f"{link}present=1")).press("End")
        assert held.page.evaluate(shapes) == app.page.evaluate(shapes) != []
    held.open(f"{site.url}/?at=3").panel("plane").hover()
    held.page.get_by_role("button", name="Save: The rows and the cuts").click()
    saved = held.download("SVG").read_text("utf-8")
    assert saved.count("<pattern") >= 3
    assert "M5,-8h30v16h-30z" in saved


def test_every_lesson_plays_before_python_has_come(site, held):
    held.open(site.url)
    for name in PAGES:
        held.go(name.title())
        expect(held.page).to_have_title(f"{name.title()} · treeviz")
        before = held.settle().caption.inner_text()
        held.press("PageUp" if name == "draw" else "PageDown")  # Draw opens at its deepest
        assert (held.caption.inner_text() != before) == (name != "practice")
    held.go("Limits")
    held.settle().page.get_by_label("XOR").check()
    expect(held.page).to_have_url(f"{site.url}/limits/?demo=xor")
    expect(held.page.locator("body")).to_have_attribute("data-python", "busy")
    assert held.problems == []


def test_a_link_with_settings_shows_progress_and_no_picture_until_its_own(site, held):
    held.page.goto(f"{site.url}/overfit?data=moons&at=2")
    request = waiting_request(held)
    expect(held.page.locator(".site-stale")).to_have_attribute("data-waiting", re.compile(r"\d+%"))
    assert held.page.locator(".tv").count() == 0
    request.continue_()
    expect(held.caption).to_contain_text("Depth 2")
    expect(held.page.locator(".tv-footnotes")).to_contain_text("Moons")


def test_changes_made_while_python_loads_are_all_kept(site, held):
    held.open(site.url)
    choose(held, "Criterion", "entropy")
    held.page.get_by_label("Use all features").check()
    expect(held.page.locator(".tv-stage")).to_have_css("opacity", "0.25")
    waiting_request(held).continue_()
    held.answered()
    expect(held.page).to_have_url(f"{site.url}/?all=1&crit=entropy")


def test_without_python_the_page_says_why_and_the_lessons_still_play(site, held):
    page = held.page
    page.goto(f"{site.url}/overfit/?data=moons")
    waiting_request(held).fulfill(status=404)
    expect(page.get_by_role("alert")).to_contain_text("pyodide.asm.wasm could not be fetched")
    page.get_by_role("link", name="usual settings").click()
    choose(held.settle(), "Data", "iris")
    waiting_request(held).fulfill(body="Please log in")
    expect(page.get_by_role("alert")).to_contain_text("not the file that was published")
    expect(page.get_by_label("Data", exact=True)).to_be_disabled()
    expect(page.get_by_label("Data", exact=True)).to_have_value("")
    held.press("End")
    expect(held.caption).to_contain_text("Depth 13")


def test_it_runs_on_a_fussy_host(site, browser):
    command = sys.executable, ROOT / "tests/browser/fussy_host.py", site.folder, "{port}"
    with server(*command, health="/") as host, closing(Visitor(browser)) as visitor:
        visitor.page.goto(
            f"{host.url}/overfit/?spread=1&seed=5&at=2"
        )  # Python looks for its ticket
        expect(visitor.caption).to_contain_text("Depth 2")


def test_opened_from_the_disk_it_plays_and_says_what_is_missing(site, visit):
    visitor = visit((site.folder / "index.html").as_uri())
    expect(visitor.page.get_by_role("alert")).to_contain_text("opened as a file")
    visitor.go("Limits")
    expect(visitor.page.get_by_role("alert")).to_contain_text("opened as a file")
    visitor.page.get_by_label("XOR").check()
    expect(visitor.page.locator(".tv-footnotes")).to_contain_text("XOR")


def test_the_apps_other_pages_say_where_they_are(site, held):
    held.page.goto(f"{site.url}/data")
    expect(held.page.locator("body")).to_contain_text("are in the treeviz app")
    held.page.get_by_role("link").click()
    expect(held.caption).to_contain_text("Step 0")


def test_a_teachers_table_has_links_stays_text_and_its_slow_work_gives_way(visit, tmp_path):
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(60_000, 12)).round(3)).add_prefix("<b>x")
    table["</script>"] = rng.choice(["<i>a", "b"], len(table))
    table.to_csv(file := tmp_path / "Class <2>.csv", index=False)
    with published("--data", file) as site:
        visitor = visit(f"{site.url}/prune/").answered()
        page = visitor.page
        page.evaluate(
            """window.heard = [];
            const parse = JSON.parse;
            JSON.parse = (text) => {
              const parsed = parse(text);
              if (parsed?.memo) heard.push(parsed.link);
              return parsed;
            }"""
        )
        given_up = page.context.expect_event("requestfailed")  # the withdrawn ticket
        with given_up:
            page.get_by_label("Data", exact=True).select_option(label="Class <2>.csv")
            choose(visitor, "Data", "iris")
        visitor.answered()
        assert page.evaluate("heard") == ["data=iris"]

        visitor.go("Split")
        choose(visitor.answered(), "Data", "class-2")
        visitor.answered().page.get_by_role("button", name="Cut here").click()
        page.wait_for_url("**data=class-2*cuts=*")
        expect(page.locator(".tv-footnotes")).to_contain_text("Class <2>.csv, predicting </script>")
        assert page.locator("aside option", has_text="<b>x0").count() > 0


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_it_fits_every_screen_and_axe_finds_nothing_serious(site, visit, scheme):
    visitor = visit(f"{site.url}/limits/", color_scheme=scheme)
    page = visitor.page
    for width, height in (1920, 1080), (1366, 768):
        page.set_viewport_size({"width": width, "height": height})
        visitor.frames()
        assert visitor.settle().page.evaluate(FAULTS) == []
    page.get_by_role("button", name="Light or dark").click()
    other = {"light": "rgb(14, 17, 23)", "dark": "rgb(255, 255, 255)"}[scheme]
    for part in "body", ".tv":
        expect(page.locator(part)).to_have_css("background-color", other)
    visitor.answered().page.add_script_tag(path=ROOT / "node_modules/axe-core/axe.min.js")
    found = page.evaluate("axe.run()")["violations"]
    assert [v["id"] for v in found if v["impact"] in ("serious", "critical")] == []


def test_a_phone_keeps_the_settings_a_tap_away(site, visit):
    page = visit(f"{site.url}/overfit/", **PHONE).page
    expect(page.get_by_label("Many reshuffles")).to_be_hidden()
    page.get_by_role("button", name="Settings").tap()
    expect(page.get_by_label("Many reshuffles")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
