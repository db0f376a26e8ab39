import re

from playwright.sync_api import expect

from tests.drive import ROOT, SCRIPTS, server

# Teachers have these on their slides, from earlier editions of the manual.
PUBLISHED = [
    "/?present=1",
    "/?at=3",
    "/?at=7",
    "/split",
    "/split?node=rn",
    "/split?data=xor&feature=x1",
    "/split?data=xor&cuts=r_0_0~ry_1_0~rn_1_0",
    "/read",
    "/overfit?at=1",
    "/overfit?spread=1",
    "/prune?at=38",
    "/limits?demo=row",
    "/limits",
    "/limits?demo=diagonal",
    "/limits?demo=extrapolation",
]


def test_a_copied_link_opens_the_same_picture_in_a_fresh_browser(visit):
    visitor = visit("/overfit")
    visitor.choose("Data", "Circles")
    visitor.settle().page.get_by_text("More settings").click()
    visitor.type("Shuffle seed", 7)
    expect(visitor.page).to_have_url(re.compile("seed=7"))
    visitor.settle().caption.click()
    visitor.press("ArrowRight", "ArrowRight")
    expect(visitor.page).to_have_url(re.compile(r"/overfit\?data=circles&seed=7&at=6$"))
    student = visit(visitor.page.url)
    assert student.caption.inner_text() == visitor.caption.inner_text()
    assert student.labels("tree") == visitor.labels("tree")


def test_a_reload_after_a_restart_brings_back_a_tree_made_by_hand(visit):
    with server() as first:
        visitor = visit(f"{first.url}/split?feature=petal_length")
        visitor.page.get_by_role("button", name="Cut here").click()
        expect(visitor.panel("contest")).to_be_visible()
        visitor.settle().press("Home")
        expect(visitor.page).to_have_url(re.compile("at=0"))
        link, before = visitor.page.url, (visitor.caption.inner_text(), visitor.labels("tree"))
        visitor.page.goto("about:blank")
    with server(port=int(first.url.rsplit(":")[-1])):
        visitor.open(link)
        assert (visitor.caption.inner_text(), visitor.labels("tree")) == before
        visitor.page.goto("about:blank")


def test_mistyped_values_fall_back_with_a_notice(visit):
    visitor = visit("/?depth=<b>x</b>&at=99&x=petal&crit=entropy")
    notice = visitor.page.locator(".tv [role=alert]")
    for words in "not “<b>x</b>”", "from 0 to 7, not “99”", "no feature “petal”":
        expect(notice).to_contain_text(words)
    expect(visitor.caption).to_contain_text("Step 0")
    expect(visitor.page).to_have_url(re.compile(r"/\?crit=entropy$"))


def test_a_link_made_on_an_upload_says_that_the_file_is_needed(visit):
    expect(visit("/?data=upload").page.locator(".tv [role=alert]")).to_contain_text(
        "The file is needed"
    )


def test_every_link_in_the_docs_opens_without_a_notice(visit, app):
    texts = [path.read_text("utf-8") for path in (ROOT / "README.md", *ROOT.glob("docs/*.md"))]
    links = sorted(set(re.findall(r"http://localhost:8501(/[^)>\s`]*)", "\n".join(texts))))
    assert len(links) >= 15
    visitor = visit()
    for link in dict.fromkeys([*links, *PUBLISHED]):
        visitor.open(app.url + link)
        expect(visitor.page.locator(".tv [role=alert]")).to_be_hidden()
        assert "do not fit" not in visitor.page.locator(".tv-footnotes").inner_text()
        if at := re.search(r"at=(\d+)", link):
            expect(visitor.slider).to_have_value(at[1])


def test_streamlit_run_serves_the_same_app_even_under_a_base_path(visit):
    command = (
        SCRIPTS / "streamlit",
        "run",
        "app.py",
        "--server.port={port}",
        "--server.baseUrlPath=a/b",
    )
    with server(*command, health="/a/b/_stcore/health") as process:
        visitor = visit(f"{process.url}/a/b/overfit")
        expect(visitor.caption).to_contain_text("(170 of 231)")
        assert f"URL: {process.url}" in process.log()
        assert "Network URL" not in process.log()
        visitor.page.goto("about:blank")


def test_back_leaves_the_page_and_the_link_still_matches_the_picture(visit):
    visitor = visit("/")
    visitor.go("Overfit")
    for name, rows in ("Penguins", "of 240"), ("Weather", "of 9)"):
        visitor.settle().choose("Data", name)
        expect(visitor.caption).to_contain_text(rows)
    visitor.settle().page.go_back()
    expect(visitor.caption).to_contain_text("holds 14 rows")
    expect(visitor.page).to_have_url(re.compile(r"/\?data=weather$"))


def test_the_link_follows_presenting(visit):
    visitor = visit("/overfit?present=1")
    visitor.press("Escape")
    expect(visitor.page).to_have_url(re.compile("/overfit$"))
    visitor.press("f")
    expect(visitor.page).to_have_url(re.compile("present=1$"))
