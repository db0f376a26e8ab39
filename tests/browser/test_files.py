"""Tables going in, and lessons coming out as files."""

import re
import subprocess

import pandas as pd
import pytest
from playwright.sync_api import expect

import treeviz
from tests.drive import SCRIPTS
from tests.scenes import ON_DATA

NAMES = ["<b>x</b>", "$a$ %{y}"]
CLASSES = ["</script>", "[a](b)"]
AWKWARD = pd.DataFrame(
    {
        NAMES[0]: [k % 4 + 0.5 for k in range(48)],
        NAMES[1]: ["R&amp;D", "<i>"] * 12 + ["<i>", "R&amp;D"] * 12,
    }
).assign(**{"*y*": lambda t: [CLASSES[int(a > 1 and b == "<i>")] for a, b in t.to_numpy()]})
AWKWARD_CSV = AWKWARD.to_csv(index=False).encode()


def upload(visitor, name, content):
    visitor.upload(name, content)
    expect(visitor.page).to_have_url(re.compile("data=upload"))


def test_names_appear_exactly_as_typed_in_every_lesson(visit):
    visitor = visit()
    upload(visitor, "*my* [file](x).csv", AWKWARD_CSV)
    visitor.go("Grow")
    expect(visitor.caption).to_contain_text(f"predicts {CLASSES[0]}")
    visitor.settle().press("End")
    tree, plane = " ".join(visitor.labels("tree")), visitor.panel("plane").inner_text()
    for name in *NAMES, *CLASSES:
        assert name in tree
        assert name in plane
    assert "R&amp;D" in plane
    visitor.page.mouse.move(*visitor.label_spot("tree", CLASSES[1]))
    expect(visitor.page.locator(".tv-tip")).to_contain_text(f"{NAMES[0]} > 1")
    expect(visitor.page.get_by_role("combobox", name="Data")).to_have_value(
        "Yours: *my* [file](x).csv"
    )
    visitor.go("Read")
    expect(visitor.panel("side")).to_contain_text(f"then {CLASSES[1]}")
    visitor.page.get_by_text("Type values").click()
    for name in NAMES:
        expect(
            visitor.page.get_by_test_id("stSidebar").get_by_text(name, exact=True).first
        ).to_be_visible()
    for title in "Split", "Overfit", "Prune", "Limits":
        visitor.go(title)
        expect(visitor.page.locator(".tv-title")).to_have_text(
            title.replace("Limits", "Instability")
        )
        expect(visitor.page.locator(".tv-stage")).to_contain_text(NAMES[0])


def test_an_upload_stays_through_a_failed_one_and_no_other_visitor_sees_it(visit):
    owner = visit()
    upload(owner, "mine.csv", b"dose;result\n0,5;dead\n0,7;dead\n1,5;alive\n1,7;alive\n")
    owner.go("Grow")
    expect(owner.caption).to_contain_text("holds 4 rows")
    other = visit(owner.page.url)
    expect(other.caption).to_contain_text("holds 150 rows")
    owner.upload("broken.xlsx", b"PK\x03\x04 not a workbook")
    expect(owner.page.get_by_test_id("stMain")).to_contain_text("workbook")
    owner.go("Grow")
    expect(owner.caption).to_contain_text("holds 4 rows")
    owner.settle().press("End")
    expect(owner.caption).to_contain_text("dose ≤ 1.1")


def test_the_download_is_the_lesson_as_it_stands_and_says_when_it_holds_the_users_rows(
    visit, tmp_path
):
    visitor = visit("/overfit?at=9&crit=entropy")
    with visitor.page.expect_download() as download:
        visitor.page.get_by_role("button", name="Download this lesson").click()
    download.value.save_as(tmp_path / "lesson.html")
    saved = visit((tmp_path / "lesson.html").as_uri(), offline=True)
    assert saved.caption.inner_text() == visitor.caption.inner_text()
    upload(visitor, "mine.csv", AWKWARD_CSV)
    visitor.go("Grow")
    expect(visitor.page.get_by_role("button", name="Download, with your rows")).to_be_visible()


@pytest.mark.parametrize("awkward", [False, True])
@pytest.mark.parametrize("lesson", ON_DATA)
def test_an_export_plays_from_disk_with_no_network(visit, tmp_path, lesson, awkward):
    (tmp_path / "table.csv").write_bytes(AWKWARD_CSV)
    data = ["--data", "table.csv", "--target", "*y*"] * awkward
    data += ["--feature", NAMES[0]] * (awkward and lesson == "split")
    subprocess.run(
        [SCRIPTS / "treeviz", "export", lesson, *data, "-o", "out.html"], cwd=tmp_path, check=True
    )
    visitor = visit((tmp_path / "out.html").as_uri(), offline=True)
    seen = set()
    with visitor.holding_slider() as drag:
        for share in 0, 1:
            drag(share)
            seen.add((visitor.caption.inner_text(), visitor.page.locator(".tv-stage").inner_html()))
            names = visitor.page.locator(".tv").inner_text()
            assert not awkward or any(name in names for name in NAMES + CLASSES)
    assert len({words for words, _ in seen}) == len({pictures for _, pictures in seen}) == 2
    assert visitor.page.get_by_role("button", name="Cut here").count() == 0


def test_several_lessons_in_one_notebook_page_keep_their_own_sliders(visit, tmp_path):
    iris = treeviz.load("iris")
    cells = [treeviz.show(iris.X, iris.y, lesson)._repr_html_() for lesson in ("grow", "overfit")]
    (tmp_path / "notebook.html").write_text(
        f'<link rel="icon" href="data:,">{"".join(cells)}', "utf-8"
    )
    page = visit().page
    page.goto((tmp_path / "notebook.html").as_uri())
    grow, overfit = (page.frame_locator(f"iframe[title={title}]") for title in ("Grow", "Overfit"))
    expect(overfit.get_by_role("status")).to_contain_text("Depth 4")
    grow.get_by_role("status").click()
    page.keyboard.press("ArrowRight")
    expect(grow.get_by_role("status")).to_contain_text("Step 1")
    expect(overfit.get_by_role("status")).to_contain_text("Depth 4")


def test_a_file_past_the_size_limit_is_refused_in_plain_view(visit):
    visitor = visit()
    visitor.upload("large.csv", b"1,2\n" * (13 << 20))
    reason = visitor.page.get_by_role("alert").filter(has_text="50")
    expect(reason).to_be_in_viewport(ratio=1)
    assert reason.bounding_box()["width"] > 150
