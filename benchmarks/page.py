"""Time the pages in Chromium beside the plain build, in one run."""

import compileall
import re
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import expect
from sklearn.tree import DecisionTreeClassifier

from benchmarks import tables
from tests.drive import ROOT, SCRIPTS, Visitor, chromium, server

HERE = Path(__file__).parent
PLAIN = SCRIPTS / "streamlit", "run", HERE / "plain.py", "--server.port={port}"
PICTURE = ".tv-marks > g, .stPlotlyChart .scatterlayer .trace"
KEYS = ["ArrowRight"] * 3 + ["ArrowLeft"] * 3  # so half of the notches are seen for the first time
VISITS = 3

GROW, OVERFIT = "/?lesson=grow", "/?lesson=overfit"
THREE_CHARTS = f"{OVERFIT}&matrix=1"
NOTCHES = {  # ours, and the plain page that it is set beside
    "Grow": ("/?at=3", GROW),
    "Grow, 255 steps on 5,000 rows": ("/?data=moons&size=5000&at=250", GROW),
    "Split": ("/split", OVERFIT),
    "Worked": ("/worked", OVERFIT),
    "Worked, a regression": ("/worked?data=cars", OVERFIT),
    "Tour": ("/tour?stop=stump", OVERFIT),
    "Read": ("/read", OVERFIT),
    "Overfit": ("/overfit", OVERFIT),
    "Overfit, three charts": ("/overfit?matrix=1", THREE_CHARTS),
    "Overfit, on a plane": ("/overfit?plane=1", THREE_CHARTS),
    "Overfit, by min_samples_leaf": ("/overfit?slider=min_samples_leaf", OVERFIT),
    "Overfit, depth 10 to 13": ("/overfit?at=10", OVERFIT),
    "Prune": ("/prune", OVERFIT),
    "Draw": ("/draw", OVERFIT),
    "Boost": ("/boost", OVERFIT),
    "Boost, on a plane": ("/boost?data=moons", OVERFIT),
    **{
        f"Limits: {demo}": (f"/limits?demo={demo}", OVERFIT)
        for demo in ("instability", "row", "xor", "diagonal", "units", "extrapolation")
    },
    "Forest": ("/forest", THREE_CHARTS),
    "Forest, on Pima": ("/forest?data=pima&features=2", THREE_CHARTS),
}
CHANGES = {  # a page, and a setting whose every new value needs new trees
    "Grow": ("/", "min_samples_leaf"),
    "Split": ("/split", "min_samples_leaf"),
    "Worked, on a sample of Pima": ("/worked?data=pima", "Shuffle seed"),
    "Read": ("/read", "Shuffle seed"),
    "Overfit": ("/overfit", "Shuffle seed"),
    "Overfit, 100 reshuffles": ("/overfit?spread=1", "Shuffle seed"),
    "Prune": ("/prune", "Shuffle seed"),
    "Boost": ("/boost", "Shuffle seed"),
    **{name: (link, "Shuffle seed") for name, (link, _) in NOTCHES.items() if "Limits" in name},
    "Limits: units": ("/limits?demo=units", "max_depth"),
    "Forest": ("/forest", "Shuffle seed"),
    "Forest, on Pima": ("/forest?data=pima&features=2", "Shuffle seed"),
}


def timed_visitor(browser, url, **options):
    visitor = Visitor(browser, **options)
    visitor.page.add_init_script(path=HERE / "stopwatch.js")
    visitor.page.goto(url)
    visitor.page.wait_for_selector(PICTURE, state="attached", timeout=60_000)
    visitor.page.wait_for_selector("[data-python=busy]", state="detached", timeout=60_000)
    visitor.page.wait_for_timeout(1500)
    return visitor


def lap(page, key, rest):
    """Milliseconds from a key press to the last painted change."""
    page.keyboard.press(key)
    page.wait_for_timeout(rest)
    page.wait_for_function(
        f"stopwatch.painted && performance.now() - stopwatch.painted > {rest / 2}"
    )
    return page.evaluate("stopwatch.painted - stopwatch.started")


def notch(browser, url, plain=False, visits=VISITS):
    laps = []
    for _ in range(visits):
        visitor = timed_visitor(browser, url)
        if plain:
            visitor.page.get_by_role("slider").focus()
        laps += [lap(visitor.page, key, 700 if plain else 200) for key in KEYS]
        visitor.close()
    return median(laps)


def frames(browser, url):
    """How many pictures make up a moving step."""
    visitor, counts = timed_visitor(browser, url, reduced_motion="no-preference"), []
    for _ in range(3):
        lap(visitor.page, "ArrowRight", 600)
        counts.append(visitor.page.evaluate("stopwatch.frames"))
    visitor.close()
    return median(counts)


def change(browser, url, label):
    visitor = timed_visitor(browser, url)
    visitor.page.get_by_text("More settings").click()
    laps = []
    for value in 2, 10, 3, 11, 4, 12, 5:
        visitor.page.get_by_role("spinbutton", name=label).fill(str(value))
        visitor.page.wait_for_timeout(300)
        laps.append(lap(visitor.page, "Enter", 900))
    visitor.close()
    return median(laps)


def cold_start(browser, command, link):
    """From starting the server to the first picture, in a browser with an empty cache."""
    visitor = Visitor(browser)
    start = time.perf_counter()
    with server(*command) as process:
        visitor.page.goto(process.url + link)
        visitor.page.wait_for_selector(PICTURE, state="attached", timeout=60_000)
        visitor.frames()
        taken = time.perf_counter() - start
        visitor.close()
    return 1000 * taken


def upload(browser, url, table):
    """From choosing the file to its Overfit picture."""
    content, visitor = table.to_csv(index=False).encode(), timed_visitor(browser, url)
    start = visitor.upload("large.csv", content)
    expect(visitor.page).to_have_url(re.compile("data=upload"), timeout=120_000)
    visitor.go("Overfit")
    visitor.page.wait_for_selector(".tv[aria-busy=false]", timeout=120_000)
    visitor.frames()
    taken = time.perf_counter() - start
    visitor.close()
    return 1000 * taken


def row(name, ours, theirs):
    print(f"| {name} | {ours:,.0f} ms | {theirs:,.0f} ms | {theirs / ours:.1f} |", flush=True)


def heading(work, other="plain build"):
    print(f"\n| {work} | treeviz | {other} | times faster |\n|---|--:|--:|--:|")


def main():
    with chromium() as browser:
        with server() as ours, server(*PLAIN) as theirs:
            plain = {
                link: notch(browser, theirs.url + link, True)
                for link in (GROW, OVERFIT, THREE_CHARTS)
            }
            heading("key press to painted frame")
            for name, (link, beside) in NOTCHES.items():
                row(name, notch(browser, ours.url + link), plain[beside])
            print("\n| a moving step | frames |\n|---|--:|")
            for name in "Grow", "Grow, 255 steps on 5,000 rows", "Overfit":
                print(f"| {name} | {frames(browser, ours.url + NOTCHES[name][0])} |")
            heading("changed setting to new picture", "one plain notch")
            for name, (link, label) in CHANGES.items():
                row(
                    name,
                    change(browser, ours.url + link, label),
                    plain[NOTCHES.get(name, ("", OVERFIT))[1]],
                )

            heading("upload to Overfit picture", "one scikit-learn fit")
            table = tables.make(100_000, 20, decimals=3)
            start = time.perf_counter()
            DecisionTreeClassifier(random_state=0).fit(table.iloc[:, :-1], table.target)
            fit = 1000 * (time.perf_counter() - start)
            row("100,000 × 20", median(upload(browser, ours.url, table) for _ in range(3)), fit)

        compileall.compile_dir(ROOT / "treeviz", quiet=1)  # as the plain build's libraries are
        heading("cold start to first picture")
        for name, link, beside in ("Grow", "/", GROW), ("Overfit", "/overfit", OVERFIT):
            laps = [
                (cold_start(browser, (), link), cold_start(browser, PLAIN, beside))
                for _ in range(3)
            ]
            row(name, *map(median, zip(*laps, strict=True)))


if __name__ == "__main__":
    main()
