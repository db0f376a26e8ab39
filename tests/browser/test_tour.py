import re
import subprocess

import pytest
from playwright.sync_api import expect

from tests.drive import ROOT, SCRIPTS
from tests.scenes import build

FAULTS = (ROOT / "tests/browser/faults.js").read_text("utf-8")
PHONE = {"width": 390, "height": 760, "is_mobile": True, "has_touch": True}


@pytest.fixture(scope="module")
def tour():
    return build("tour")


def choice(visitor, words):
    return visitor.page.locator(".tv-quiz").get_by_role("button", name=words)


def test_a_clicker_runs_the_whole_tour_and_back_on_a_full_screen(visit, tour):
    visitor = visit("/tour")
    visitor.press("f")
    visitor.page.wait_for_function("document.fullscreenElement")
    for caption in tour.captions:
        assert visitor.settle().caption.inner_text() == " ".join(caption)
        assert visitor.page.evaluate(FAULTS) == []
        visitor.press("PageDown")
    visitor.press(*["PageUp"] * (len(tour.captions) - 2))  # with no pause between them
    assert visitor.settle().caption.inner_text() == " ".join(tour.captions[1])
    assert "Chinstrap 35 of 38" in visitor.labels("game")
    assert visitor.page.evaluate("Boolean(document.fullscreenElement)")
    expect(visitor.page).to_have_url(re.compile(r"/tour\?stop=questions&at=1&present=1$"))


@pytest.mark.parametrize("at", [1, 2])
def test_the_impurity_curve_names_the_node_however_near_a_side_lies(visit, at):
    assert sorted(visit(f"/tour?stop=impurity&at={at}").labels("measures")) == ["no", "node", "yes"]


def test_a_score_that_the_words_give_is_labelled_and_no_leaf_is_cut_short(visit):
    visitor = visit("/tour?stop=pruning&at=1")
    assert re.findall(r"[\d.]+%", visitor.caption.inner_text())[0] in visitor.labels("curves")
    visitor.press(*["PageUp"] * 5)
    assert "highest at depth" in visitor.settle().caption.inner_text()
    assert not [label for label in visitor.labels("tree") if "…" in label]


def test_a_guess_is_judged_and_nothing_shows_the_answer_before_it(visit):
    visitor = visit("/tour?stop=next-leaf")
    visitor.page.mouse.move(*visitor.label_spot("tree", "47 of 48"))
    expect(visitor.page.locator(".tv-tip")).to_be_hidden()
    expect(visitor.panel("queue")).to_be_hidden()
    choice(visitor, "4 of 6").click()
    expect(visitor.caption).to_contain_text("Not quite. The leaf of 48 rows.")
    expect(visitor.panel("queue")).to_be_visible()
    visitor.press("b")
    expect(visitor.caption).to_contain_text("Not quite.")
    visitor.press("PageUp", "b")
    expect(visitor.caption).to_contain_text("Right! The leaf of 48 rows.")
    visitor.press("PageUp", "PageDown")
    expect(visitor.caption).to_have_text(re.compile("^The leaf of 48 rows."))


def test_the_menu_jumps_a_reload_keeps_the_place_and_the_picture_opens_in_its_lesson(visit):
    visitor = visit("/tour?stop=nowhere")
    page = visitor.page
    expect(page.locator(".tv [role=alert]")).to_contain_text("no stop “nowhere”")
    page.get_by_label("Go to a part of the tour").select_option(index=1)
    visitor.press("PageDown")
    expect(page).to_have_url(re.compile(r"/tour\?stop=stump&at=1$"))
    page.reload()
    expect(visitor.settle().caption).to_contain_text("100 of 150")
    with page.expect_popup() as opened:
        page.get_by_role("link", name="Open in Grow").click()
    expect(opened.value.locator(".tv [role=status]")).to_contain_text("Step 1: petal_width ≤ 0.8")
    expect(opened.value.get_by_role("dialog")).to_have_count(0)


def test_a_phone_is_offered_the_tour_and_can_answer_by_touch(visit):
    visitor = visit("/", **PHONE)
    offer = visitor.page.get_by_role("link", name="Take the tour")
    expect(offer).to_be_in_viewport(ratio=1)
    offer.tap()
    choice(visitor, "Chinstrap").tap()
    expect(visitor.caption).to_contain_text("Right!")
    visitor.page.get_by_role("button", name="Next").tap()
    expect(choice(visitor, "150")).to_be_in_viewport(ratio=1)
    assert visitor.settle().page.evaluate(FAULTS) == []


def test_the_whole_tour_plays_from_one_file(visit, tmp_path):
    subprocess.run([SCRIPTS / "treeviz", "export", "tour", "-o", tmp_path / "t.html"], check=True)
    downloading = visit("/tour?stop=overfitting")
    saved = visit(downloading.download("Download").as_uri(), offline=True)
    assert saved.caption.inner_text() == downloading.caption.inner_text()
    for visitor in saved, visit((tmp_path / "t.html").as_uri(), offline=True):
        visitor.press("End", "PageUp", "c")
        expect(visitor.caption).to_contain_text("Right! There is no telling")
        expect(visitor.page.get_by_role("link")).to_have_count(0)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_serious_in_a_question_or_its_answer(visit, scheme):
    visitor = visit("/tour?stop=when", color_scheme=scheme)
    visitor.page.add_script_tag(path=ROOT / "node_modules/axe-core/axe.min.js")
    for key in "b", "PageDown", "End":
        visitor.press(key)
        found = visitor.page.evaluate("axe.run('.tv')")["violations"]
        assert [v["id"] for v in found if v["impact"] in ("serious", "critical")] == []


def test_a_double_click_reveals_nothing_and_the_last_step_leads_on_to_practice(visit):
    visitor = visit("/tour?stop=questions&at=1", **(PHONE | {"width": 844, "height": 390}))
    visitor.page.get_by_role("button", name="Next").dblclick()
    expect(visitor.page).to_have_url(re.compile("stop=stump$"))
    expect(visitor.page.get_by_role("link", name="Open in")).to_be_hidden()
    expect(choice(visitor, "150")).to_be_in_viewport(ratio=1)
    visitor.settle().press("End")
    visitor.page.get_by_role("link", name="Go on to Practice").click()
    expect(visitor.panel("topics")).to_be_visible()


def test_an_answer_brings_back_the_pictures_that_enlarge_had_put_away(visit):
    visitor = visit("/tour?stop=next-leaf")
    visitor.press("f")
    visitor.panel("tree").hover()
    visitor.panel("tree").get_by_role("button", name="Enlarge").click()
    expect(visitor.panel("queue")).to_have_count(0)
    visitor.press("PageDown")
    expect(visitor.panel("queue")).to_be_visible()
    expect(visitor.page).to_have_url(re.compile("stop=next-leaf&at=1&present=1$"))
