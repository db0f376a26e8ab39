"""Time the static site beside the running app and the plain build, in one run."""

import gzip
import time
from statistics import median
from urllib.parse import urlsplit

from benchmarks import page
from tests.drive import Visitor, chromium, published, server

OPENINGS = {"Grow": "/", "Overfit": "/overfit", "Tour": "/tour"}
RUNS = 5
# The page notes the moment itself, since Python starts to load before a driver has looked again.
NOTE_PICTURE = f"""new MutationObserver((_, watch) => {{
  if (!document.querySelector("{page.PICTURE}")) return;
  window.pictured = Date.now();
  watch.disconnect();
}}).observe(document, {{ subtree: true, childList: true }})"""


def opened(browser, url, site=None):
    """Milliseconds to the first picture and to Python's first answer, and the paths before it."""
    visitor, requests = Visitor(browser), []
    visitor.context.on("request", lambda request: requests.append(request))
    visitor.page.add_init_script(NOTE_PICTURE)
    start = time.perf_counter()
    visitor.page.goto(url, wait_until="commit")
    visitor.page.wait_for_selector(page.PICTURE, state="attached", timeout=60_000)
    visitor.frames()
    picture = time.perf_counter() - start
    if site:
        visitor.page.wait_for_selector("[data-python=idle]", timeout=60_000)
    ready = time.perf_counter() - start
    pictured = visitor.page.evaluate("pictured")
    before = [urlsplit(each.url).path for each in requests if each.timing["startTime"] < pictured]
    visitor.close()
    return 1000 * picture, 1000 * ready, before


def megabytes(files):
    return sum(len(gzip.compress(file.read_bytes(), 6)) for file in files) / 1e6


def fetched(site, paths):
    files = {site.folder / path.removeprefix(urlsplit(site.url).path).lstrip("/") for path in paths}
    return {file / "index.html" if file.is_dir() else file for file in files if file.exists()}


def main():
    with chromium() as browser, published() as site:
        with server() as app:
            page.heading("first picture, empty cache", "running app")
            sizes, starts = [], []
            for name, link in OPENINGS.items():
                opened(browser, app.url + link)  # so that the app has its Scene, as for a class
                runs = [
                    (opened(browser, site.url + link, site), opened(browser, app.url + link))
                    for _ in range(RUNS)
                ]
                page.row(name, *(median(run[side][0] for run in runs) for side in (0, 1)))
                starts += [ours[1] for ours, _ in runs]
                sizes += [megabytes(fetched(site, ours[2])) for ours, _ in runs]
        whole = megabytes(file for file in site.folder.rglob("*") if file.is_file())
        print(
            f"\nCompressed, the site is {whole:.1f} MB, and at most {max(sizes):.1f} MB before a "
            f"first picture. Python answers after {median(starts) / 1000:.1f} s."
        )

        page.heading("changed setting to new picture, on the site", "one plain notch")
        with server(*page.PLAIN) as theirs:
            for name, (link, label) in page.CHANGES.items():
                # Afresh for each row, since a machine's speed drifts.
                beside = theirs.url + (page.GROW if name == "Grow" else page.OVERFIT)
                plain = page.notch(browser, beside, plain=True, visits=1)
                page.row(name, page.change(browser, site.url + link, label), plain)


if __name__ == "__main__":
    main()
