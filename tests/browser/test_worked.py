import pytest
from playwright.sync_api import expect

from tests.browser.test_looks import FAULTS

TYPE = """panel => {
    const room = panel.querySelector(".tv-blocks");
    const spills = room.scrollHeight > room.clientHeight || room.scrollWidth > room.clientWidth;
    return spills ? 0 : Number.parseFloat(room.style.fontSize);
}"""


def test_every_step_on_weather_is_whole_and_large_enough_for_the_back_row(visit):
    visitor = visit("/worked")
    for _ in range(22):
        assert (
            min(visitor.panel(name).evaluate(TYPE) for name in ("table", "board", "ranking")) >= 17
        )
        assert visitor.page.evaluate(FAULTS) == []
        visitor.press("PageDown")
    expect(visitor.caption).to_contain_text("finished, with 5 leaves")
    assert {"sunny", "overcast", "rainy", "high", "normal"} <= set(visitor.labels("tree"))


def test_a_downloaded_lesson_typesets_its_fractions_and_keeps_a_users_markup_as_text(visit):
    visitor = visit("/worked")
    visitor.upload("t.csv", b"<i>a</i>,y\n<img src=x>,p\n<img src=x>,q\n</script>,q\n</script>,q\n")
    expect(visitor.page.get_by_text("is ready for the lessons")).to_be_visible()
    visitor.go("Worked")
    expect(visitor.panel("table")).to_contain_text("<img src=x>")
    saved = visit(visitor.settle().download("Download, with your rows").as_uri())
    saved.press("PageDown")
    expect(saved.panel("board")).to_contain_text("</script>")
    above, below = (
        part.bounding_box() for part in saved.panel("board").locator("mfrac > mn").all()[:2]
    )
    assert above["y"] + above["height"] / 2 < below["y"]
    assert abs(above["x"] - below["x"]) < 2


def test_a_deep_tree_keeps_the_word_on_every_branch_and_a_button_skips_to_each_winner(visit):
    rows = ["p,k,u,m,1", "q,k,u,m,0", "r,l,u,m,0", "r,l,v,n,0", "r,l,w,m,0", "r,k,u,m,1"]
    rows += ["r,k,v,m,0", "r,k,w,m,1", "r,k,w,n,0", "p,l,v,n,1", "p,l,w,n,1", "q,k,w,m,0"]
    visitor = visit("/worked")
    visitor.upload("deep.csv", "\n".join(["a,b,c,d,y", *rows]).encode())
    expect(visitor.page.get_by_text("is ready for the lessons")).to_be_visible()
    visitor.go("Worked")
    expect(visitor.caption).to_contain_text("The root: 12 rows.")
    skip = visitor.settle().page.get_by_role("button", name="Next winner")
    for name in "abcd":
        skip.click()
        expect(visitor.caption).to_contain_text(f"The winner is {name}.")
    expect(skip).to_be_disabled()
    assert set("pqrkluvwmn") <= set(visitor.labels("tree"))


def test_in_a_wide_fan_each_branchs_word_stands_right_above_its_own_leaf(visit):
    visitor = visit("/worked?numbered=1&at=6")
    assert visitor.page.evaluate(FAULTS) == []
    middles = [
        (words, box["x"] + box["width"] / 2)
        for words, text in zip(
            visitor.labels("tree"),
            visitor.panel("tree").locator(".textpoint text").all(),
            strict=True,
        )
        if (box := text.bounding_box())
    ]
    numbers = sorted(x for words, x in middles if words.isdigit())
    leaves = sorted(x for words, x in middles if words.endswith("1 of 1"))
    assert len(numbers) == 14
    assert numbers == pytest.approx(leaves, abs=4)
