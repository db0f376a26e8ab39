import re
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from tests.drive import Visitor
from treeviz.files import LISTING
from treeviz.practice.worksheets import LONGEST_TITLE, MAKER, Homework


@pytest.mark.parametrize(
    ("criterion", "kind"),
    [("gini", "numbers"), ("entropy", "categories"), ("squared_error", "mixed")],
)
def test_each_sheet_fills_one_page_of_a4_or_letter_and_leaves_room_to_work(
    browser, criterion, kind
):
    with browser.new_page() as page:
        page.set_content(
            Homework(12, 7, criterion, kind, "M" * LONGEST_TITLE).files()["sheets.html"]
        )
        for paper in "A4", "Letter":
            assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 12
        spills = "s => s.scrollHeight > s.clientHeight || s.scrollWidth > s.clientWidth"
        assert page.locator(".sheet").evaluate_all(f"all => all.filter({spills}).length") == 0
        lines = page.locator(".work td").evaluate_all("all => all.map(td => td.offsetHeight)")
        assert min(lines) >= 26  # 7 mm


def test_every_printed_page_of_a_key_is_headed_by_its_sheet(browser):
    with browser.new_page() as page:
        page.set_content(Homework(2, 7, "squared_error").files()["key.html"])
        # A PDF's text is packed, but its links can be read.
        link = "(h, k) => h.innerHTML = `<a href='about:sheet${k + 1}' style='display:block'>.</a>`"
        page.locator("h1").evaluate_all(f"all => all.forEach({link})")
        pdf = page.pdf(format="Letter")
    headings = re.findall(rb"/URI \(about:sheet(\d)", pdf)
    assert set(headings) == {b"1", b"2"}
    assert len(headings) == len(re.findall(rb"/Type /Page\b", pdf)) - 1 >= 4


def test_the_page_keeps_its_set_through_a_reload_and_downloads_what_the_command_writes(
    app, browser
):
    visitor = Visitor(browser)
    page, preview = visitor.page, visitor.page.frame_locator("iframe")
    page.goto(f"{app.url}/worksheets")
    expect(preview.locator("h1")).to_have_text("Decision trees: sheet 1")
    visitor.type("Seed", 7)
    expect(page.get_by_text("guesses the seed")).to_be_visible()
    visitor.choose("Kind of table", "Categories")
    page.get_by_role("textbox", name="Title").fill("<i>Week 3")
    page.keyboard.press("Enter")
    expect(preview.locator("h1")).to_have_text("<i>Week 3: sheet 1")
    page.reload()
    expect(preview.locator("h1")).to_have_text("<i>Week 3: sheet 1")
    expect(page.get_by_text("last page of key.html")).to_be_visible()
    visitor.type("Preview of sheet", 3)
    page.get_by_text("Show its key").click()
    expect(preview.locator("h1")).to_have_text("Key to sheet 3")
    homework = Homework(4, 7, kind="categories", title="<i>Week 3")
    expect(preview.locator(".rows th").first).to_have_text(
        homework.sheets()[2].table.features[0].label
    )

    page.get_by_role("spinbutton", name="Students").fill("4")  # and no Enter
    page.get_by_role("button", name="Make the sheets").click()
    with ZipFile(visitor.download("Download 4 sheets")) as archive:
        saved = {name: archive.read(name).decode() for name in archive.namelist()}
    assert saved.pop(LISTING.format(MAKER))
    assert saved == homework.files()
    assert "?" not in page.url
    assert visitor.problems == []
    visitor.close()
