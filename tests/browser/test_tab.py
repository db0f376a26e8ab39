"""What a visitor has done lasts as long as their tab, whatever happens to the server."""

import re
from contextlib import ExitStack, contextmanager

import pytest
from playwright.sync_api import expect

from tests.drive import Visitor, free_port, server

ROWS = "".join(
    f"{k % 12},{'ab'[k % 5 > 2]},{'no' if k % 12 < 5 else 'yes'},{k % 7}\n" for k in range(60)
)
TABLE = f"hours,club,passed,luck\n{ROWS}".encode()


@pytest.fixture
def fragile(browser):
    """A visitor, the address of a server of their own, and a context in which that is down."""
    port, visitor = free_port(), Visitor(browser)
    with ExitStack() as running:

        @contextmanager
        def down():
            running.close()
            expect(visitor.page.locator("[data-test-connection-state=CONNECTED]")).to_have_count(0)
            yield
            running.enter_context(server(port=port))

        yield visitor, running.enter_context(server(port=port)).url, down
        visitor.close()


def cut_by_hand(visitor, content=TABLE):
    """Upload a table, correct its target, and make one cut."""
    visitor.upload("pupils.csv", content)
    expect(visitor.page).to_have_url(re.compile("data=upload"))
    visitor.choose("Target", "passed")
    expect(visitor.page.get_by_text("alone predicts “passed”")).to_be_in_viewport()
    visitor.go("Split")
    visitor.settle().press("Home")
    visitor.page.get_by_role("button", name="Cut here").click()
    expect(visitor.panel("contest")).to_contain_text("1 split")
    visitor.settle().press("Home")
    return shown(visitor)


def shown(visitor):
    visitor.settle()
    return (
        visitor.page.evaluate("location.href"),
        visitor.caption.inner_text(),
        visitor.labels("tree"),
    )


def test_a_reload_keeps_the_table_the_corrections_the_cuts_and_undo(visit):
    visitor = visit()
    before = cut_by_hand(visitor)
    visitor.page.reload()
    assert shown(visitor) == before
    visitor.page.get_by_role("button", name="Undo").click()
    expect(visitor.panel("contest")).to_have_count(0)
    visitor.go("Data")
    expect(visitor.page.get_by_role("combobox", name="Target")).to_have_value("passed")


def test_another_link_in_the_same_tab_wins_and_the_table_is_still_there(visit, app):
    visitor = visit()
    cut_by_hand(visitor)
    visitor.open(f"{app.url}/overfit?data=moons&at=2")
    visitor.page.wait_for_timeout(1000)
    assert visitor.page.url.endswith("/overfit?data=moons&at=2")
    visitor.choose("Data", "Yours: pupils.csv")
    expect(visitor.page.locator(".tv-footnotes")).to_contain_text("pupils.csv, predicting passed")


def test_a_forgotten_table_leaves_the_tab_too(visit):
    visitor = visit()
    cut_by_hand(visitor)
    visitor.go("Data")
    kept = "JSON.stringify({...sessionStorage})"
    assert "pupils" in visitor.page.evaluate(kept)
    visitor.page.get_by_role("button", name="Forget this table").click()
    expect(visitor.page).to_have_url(re.compile("/data$"))
    assert not re.search("pupils|passed|content|cuts", visitor.page.evaluate(kept))


def test_a_large_table_is_asked_for_again_and_then_all_is_as_it_was(visit):
    visitor, large = visit(), TABLE + f"{ROWS.replace(',', '        ,')}".encode() * 1800
    assert len(large) > 3 << 20
    before = cut_by_hand(visitor, large)
    visitor.page.reload()
    expect(visitor.panel("why")).to_contain_text("could not keep “pupils.csv”")
    visitor.upload("pupils.csv", large)
    expect(visitor.page.get_by_role("combobox", name="Target")).to_have_value("passed")
    visitor.go("Split")
    assert shown(visitor)[2] == before[2]


def test_after_a_restart_the_table_stays_and_the_first_action_counts(fragile):
    visitor, url, down = fragile
    before = cut_by_hand(visitor.open(url))
    with down():
        pass
    expect(visitor.page.get_by_role("combobox", name="Data")).to_have_value("Yours: pupils.csv")
    visitor.page.wait_for_selector("[data-test-connection-state=CONNECTED]")
    visitor.page.wait_for_timeout(2000)
    assert shown(visitor) == before
    visitor.choose("Criterion", "Entropy")
    expect(visitor.page).to_have_url(re.compile("data=upload&crit=entropy"))
    expect(visitor.panel("contest")).to_contain_text("1 split")


def test_what_is_done_while_the_server_is_down_is_not_lost(fragile):
    visitor, url, down = fragile
    visitor.open(f"{url}/split?data=xor&cuts=r_0_0~ry_1_0~rn_1_0")
    with down():
        visitor.page.locator(".tv-undo").dispatch_event("click")
    expect(visitor.panel("contest")).to_contain_text("Your tree, 2 splits:")
    visitor.go("Overfit")
    expect(visitor.caption).to_contain_text("Depth 4")
    with down():
        visitor.slider.dispatch_event("keydown", {"key": "PageDown"})
    visitor.page.wait_for_selector("[data-test-connection-state=CONNECTED]")
    visitor.page.wait_for_timeout(2000)
    expect(visitor.caption).to_contain_text("Depth 5")
    assert visitor.page.url.endswith("&at=5")
