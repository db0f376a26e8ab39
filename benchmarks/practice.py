"""Time a check and a next exercise in Chromium, from the key to the painted frame."""

from statistics import median

from benchmarks.page import HERE, lap
from tests.drive import Visitor, chromium, server
from treeviz.practice.exercises import TOPICS, Which, exercise
from treeviz.practice.exercises.answers import Quantity

EXERCISES, REST = 10, 600  # of each topic; milliseconds


def answer(page, which):
    """Type all of the right answer but its last key, and return that."""
    right = exercise(which).answer
    if isinstance(right, Quantity):
        page.keyboard.type(f"{right.right.exact:.3f}")
        return "Enter"
    return page.locator(f"[data-pick='{right.right}']").get_attribute("aria-keyshortcuts")


def main():
    print("| topic | check | next exercise | slowest next |\n|---|--:|--:|--:|")
    with server() as app, chromium() as browser:
        visitor = Visitor(browser)
        visitor.page.add_init_script(path=HERE / "stopwatch.js")
        for name, topic in TOPICS.items():
            page = visitor.open(f"{app.url}/practice?topic={name}").page
            page.wait_for_timeout(1500)
            checks, nexts = [], []
            for number in range(1, EXERCISES + 1):
                checks.append(lap(page, answer(page, Which.of(name, number, "gini")), REST))
                nexts.append(lap(page, "Enter", REST))
            times = (f"{each:.0f} ms" for each in (median(checks), median(nexts), max(nexts)))
            print(f"| {topic.title} | {' | '.join(times)} |", flush=True)


if __name__ == "__main__":
    main()
