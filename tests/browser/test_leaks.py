"""Nothing of a table, and no work on it, outlasts its visitor's wish."""

import json
import re
import sys
import time
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest
from playwright.sync_api import expect

from benchmarks import tables
from tests.drive import ROOT, server

SECRET = "zebra-quartz-fjord"
ROWS = "".join(f"{k % 9},{SECRET}-{k % 3},{'ab'[k % 3 > 0]}\n" for k in range(40))
TABLE = f"dose,patient,result\n{ROWS}".encode()
fetch = build_opener(ProxyHandler({})).open


@pytest.fixture(scope="module")
def watched():
    command = sys.executable, ROOT / "tests/browser/watched.py", "--port", "{port}"
    with server(*command, env={"STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL": "4"}) as process:
        yield process


def held(process):
    return json.load(fetch(f"{process.url}/probe?backwards={SECRET[::-1]}"))["held"]


def soon(check, seconds):
    deadline = time.monotonic() + seconds
    while (found := check()) and time.monotonic() < deadline:
        time.sleep(0.5)
    return found


def use_everywhere(visitor, process):
    """Upload, visit lessons, download, and reload. Returns the address of the table's CSV."""
    visitor.upload("mine.csv", TABLE)
    expect(visitor.page).to_have_url(re.compile("data=upload"))
    for reloading in False, True:
        for title in "Read", "Split":
            visitor.go(title)
            expect(visitor.page.locator(".tv-title")).to_have_text(title)
            assert SECRET in visitor.settle().download("Download, with your rows").read_text(
                "utf-8"
            )
        if not reloading:
            visitor.page.reload()
            visitor.settle()
    visitor.go("Data")
    assert SECRET in visitor.download("Download as CSV").read_text("utf-8")
    assert held(process)
    return visitor.page.get_by_role("link", name="Download as CSV").evaluate("link => link.href")


@pytest.mark.parametrize("end", ["forget", "leave"])
def test_no_byte_of_a_table_is_held_once_it_is_forgotten_or_left(visit, watched, end):
    visitor = visit(watched.url)
    csv = use_everywhere(visitor, watched)
    if end == "forget":
        visitor.page.get_by_role("button", name="Forget this table").click()
    else:
        visitor.page.goto("about:blank")
    assert soon(lambda: held(watched), 20) == []
    with pytest.raises(HTTPError, match="404"):
        fetch(csv)


@pytest.mark.parametrize("end", ["change", "leave"])
def test_long_work_stops_when_nobody_waits_for_it(visit, watched, end):
    def busy():
        before = json.load(fetch(f"{watched.url}/probe"))["cpu"]
        time.sleep(0.5)
        return json.load(fetch(f"{watched.url}/probe"))["cpu"] - before > 0.1

    visitor = visit(f"{watched.url}/?spread=1")
    visitor.upload("large.csv", tables.make(150_000, 30, decimals=3).to_csv(index=False).encode())
    expect(visitor.page).to_have_url(re.compile("data=upload"), timeout=120_000)
    visitor.go("Overfit")
    expect(visitor.page.get_by_text("Growing trees…")).to_be_visible()
    assert busy()
    if end == "change":
        visitor.choose("Data", "Weather")
        expect(visitor.page.locator(".tv-footnotes")).to_contain_text("9 training rows")
    else:
        visitor.page.goto("about:blank")
    assert not soon(busy, 2)
