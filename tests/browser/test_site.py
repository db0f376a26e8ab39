"""The static site, served by Python's own file server under a sub-path."""

from urllib.parse import urlsplit

from playwright.sync_api import expect


def query(visitor):
    visitor.frames()
    return urlsplit(visitor.page.url).query


def test_settings_are_live_and_follow_the_visitor_from_lesson_to_lesson(site, visit):
    visitor = visit(site.url).answered()
    visitor.page.get_by_label("Data", exact=True).select_option("penguins")
    visitor.answered().go("Overfit")
    visitor.answered()
    expect(visitor.page).to_have_url(f"{site.url}/overfit/?data=penguins")
    assert visitor.caption.inner_text() == visit("/overfit?data=penguins").caption.inner_text()
