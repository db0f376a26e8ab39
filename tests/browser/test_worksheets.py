import re
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from tests.drive import Visitor
from treeviz.practice.worksheets import Homework


@pytest.mark.parametrize(
    ("criterion", "kind"),
    [("gini", "numbers"), ("entropy", "categories"), ("squared_error", "mixed")],
)
def test_each_sheet_fills_one_page_of_a4_or_letter_and_leaves_room_to_work(
    browser, criterion, kind
):
    with browser.new_page() as page:
        page.set_content(Homework(12, 7, criterion, kind).files()["sheets.html"])
        for paper in "A4", "Letter":
            assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 12
        spills = "s => s.scrollHeight > s.clientHeight || s.scrollWidth > s.clientWidth"
        assert page.locator(".sheet").evaluate_all(f"all => all.filter({spills}).length") == 0
        lines = page.locator(".work td").evaluate_all("all => all.map(td => td.offsetHeight)")
        assert min(lines) >= 26  # 7 mm


def test_the_page_previews_and_downloads_what_the_command_writes(app, browser):
    visitor = Visitor(browser)
    page, preview = visitor.page, visitor.page.frame_locator("iframe")
    page.goto(f"{app.url}/worksheets")
    expect(preview.locator("h1")).to_have_text("Decision trees: sheet 1")
    visitor.type("Seed", 7)
    expect(page.get_by_text("guesses the seed")).to_be_visible()
    visitor.choose("Kind of table", "Categories")
    visitor.type("Preview of sheet", 3)
    page.get_by_text("Show its key").click()
    expect(preview.locator("h1")).to_have_text("Key to sheet 3")
    homework = Homework(4, 7, kind="categories")
    expect(preview.locator(".rows th").first).to_have_text(
        homework.sheets()[2].table.features[0].label
    )

    page.get_by_role("spinbutton", name="Students").fill("4")  # and no Enter
    page.get_by_role("button", name="Make the sheets").click()
    with ZipFile(visitor.download("Download 4 sheets")) as archive:
        saved = {name: archive.read(name).decode() for name in archive.namelist()}
    assert saved == homework.files()
    assert "?" not in page.url
    assert visitor.problems == []
    visitor.close()
