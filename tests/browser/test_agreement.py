"""The screen, the address and the downloaded file show the same, whatever the route."""

import re
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

import treeviz
from tests.pictures import save


def seen(visitor):
    visitor.page.mouse.move(0, 0)
    visitor.frames()
    zoomed = visitor.page.get_by_role("button", name="Zoom out").count()
    return visitor.caption.inner_text(), visitor.slider.input_value(), zoomed


def assert_all_agree(visit, visitor):
    """Two frames after the visitor's last action."""
    visitor.frames()
    link, file = visitor.page.evaluate("location.href"), visitor.download("Download this lesson")
    copy = visit(link)
    assert seen(visitor) == seen(copy) == seen(visit(file.as_uri(), offline=True))
    assert visitor.labels("tree") == copy.labels("tree")


def zoom_out(visitor):
    return visitor.page.get_by_role("button", name="Zoom out")


@pytest.mark.parametrize(
    ("link", "title"), [("/overfit", "Overfit"), ("/", "Grow"), ("/prune", "Prune")]
)
def test_a_lesson_is_as_it_was_left_after_a_look_at_the_data(visit, link, title):
    visitor = visit(link)
    visitor.press(*["ArrowRight"] * 5)
    before = seen(visitor)
    visitor.go("Data")
    expect(visitor.page.get_by_text("Bring your own table")).to_be_visible()
    expect(visitor.page).to_have_url(re.compile("/data$"))
    visitor.go(title)
    assert seen(visitor.settle()) == before
    assert_all_agree(visit, visitor)


def test_a_lesson_is_as_it_was_left_after_a_refusal(visit):
    visitor = visit("/read?view=faceoff&at=2")
    before = seen(visitor)
    visitor.type("max_depth", 0)
    expect(visitor.panel("why")).to_contain_text("max_depth of at least 1")
    expect(visitor.page).to_have_url(re.compile("depth=0&view=faceoff$"))
    visitor.page.get_by_role("button", name="Undo").click()
    expect(visitor.panel("tree")).to_be_visible()
    assert seen(visitor.settle()) == before
    assert_all_agree(visit, visitor)


def test_the_address_and_the_download_keep_up_with_play(visit):
    visitor = visit("/prune")
    visitor.page.get_by_label("Speed").select_option("2×")
    visitor.press("Space")
    with visitor.page.expect_download() as download:
        lags, last = visitor.page.evaluate("""async () => {
            const lags = [], slider = document.querySelector(".tv-slider");
            while (slider.value < 6) {
                await new Promise(requestAnimationFrame);
                lags.push(slider.value - new URLSearchParams(location.search).get("at"));
            }
            document.querySelector(".tv-download").click();
            return [lags, slider.value];
        }""")
    assert "1111" not in "".join(str(min(lag, 1)) for lag in lags)  # behind for four frames
    assert f'"notch":{last}}}' in download.value.path().read_text("utf-8")


def test_the_address_catches_up_with_a_key_that_is_held(visit):
    visitor = visit("/limits")
    for _ in range(90):
        visitor.page.keyboard.press("ArrowRight")
    expect(visitor.page).to_have_url(re.compile("at=90$"), timeout=1000)


def test_a_zoom_is_in_the_link_and_in_the_file(visit):
    visitor = visit("/overfit?at=13")
    visitor.page.mouse.click(*visitor.label_spot("tree", "154.5"))
    expect(zoom_out(visitor)).to_be_visible()
    expect(visitor.page).to_have_url(re.compile(r"at=13&zoom=n\d+$"))
    assert_all_agree(visit, visitor)


def test_a_zoom_survives_a_pick_but_not_a_change_of_data(visit):
    visitor = visit("/split?zoom=n2")
    expect(zoom_out(visitor)).to_be_visible()
    visitor.page.mouse.click(*visitor.label_spot("tree", "4.95"))
    expect(visitor.page).to_have_url(re.compile("node=rny&zoom=n2$"))
    visitor.settle().choose("Data", "Moons")
    expect(visitor.page).to_have_url(re.compile(r"\?data=moons$"))
    expect(zoom_out(visitor.settle())).to_be_hidden()


def test_a_zoom_ends_with_its_branch_and_does_not_come_back(visit):
    visitor = visit("/?at=5&zoom=n2")
    expect(zoom_out(visitor)).to_be_visible()
    visitor.press("Home", *["ArrowRight"] * 4)
    expect(zoom_out(visitor)).to_be_hidden()
    expect(visitor.page).to_have_url(re.compile(r"/\?at=4$"))
    assert_all_agree(visit, visitor)


def test_undo_brings_back_cuts_that_a_cut_or_an_axis_took_away(visit):
    visitor = visit("/split?data=xor&cuts=r_0_0~ry_1_0~rn_1_0")
    page, contest, link = visitor.page, visitor.panel("contest"), visitor.page.url
    page.get_by_role("button", name="Cut here").click()
    expect(contest).to_contain_text("Your tree, 1 split:")
    page.get_by_role("button", name="Undo").click()
    expect(contest).to_contain_text("Your tree, 3 splits:")
    visitor.settle().choose("Horizontal feature", "x1")
    expect(contest).to_have_count(0)
    page.get_by_role("button", name="Undo").click()
    expect(page).to_have_url(link)
    assert_all_agree(visit, visitor.settle())


def test_undo_returns_to_the_position_that_a_smaller_tree_had_no_room_for(visit):
    visitor = visit("/overfit?at=9&zoom=n2")
    visitor.choose("Data", "Iris")
    expect(visitor.page).to_have_url(re.compile(r"data=iris&at=\d$"))
    visitor.settle().page.get_by_role("button", name="Undo").click()
    expect(visitor.page).to_have_url(re.compile(r"overfit\?at=9&zoom=n2$"))


def test_buttons_keep_their_places_and_a_double_click_cuts_once(visit):
    visitor = visit("/split?data=xor")
    buttons = visitor.page.locator(".tv-actions button, .tv-undo")
    before = [button.bounding_box() for button in buttons.all()]
    buttons.first.dblclick(delay=120)
    expect(visitor.panel("contest")).to_contain_text("Your tree, 1 split:")
    visitor.page.wait_for_timeout(500)
    assert re.search(r"cuts=r_[^~&]*$", visitor.settle().page.url)
    assert [button.bounding_box() for button in buttons.all()] == before


def test_files_name_their_demonstration_their_data_and_what_is_predicted(visit):
    visitor = visit("/limits?demo=row&data=penguins")
    lesson = visitor.download("Download this lesson")
    assert lesson.name == "treeviz-one-row-penguins-predicting-species.html"
    expect(visit(lesson.as_uri()).page.locator(".tv")).to_contain_text(
        "Penguins, predicting species"
    )
    picture = save(visitor, "tree")
    assert picture.name == "treeviz-one-row-penguins-predicting-species-the-tree.svg"
    assert "Penguins, predicting species" in ElementTree.parse(picture).getroot().itertext()


def test_a_control_character_in_a_label_leaves_a_saved_picture_whole(visit, tmp_path):
    treeviz.show({"do\x01se": [1, 2, 3, 4]}, ["a\x1b", "a\x1b", "b", "b"], at=1).save(
        tmp_path / "a.html"
    )
    visitor = visit((tmp_path / "a.html").as_uri())
    picture = ElementTree.parse(save(visitor, "tree"))
    assert "do\ufffdse" in "".join(picture.getroot().itertext())
