"""How often the tree regrows while a point is dragged round a drawing of 100."""

import math
import time

import numpy as np

from tests.drive import Visitor, chromium, published, server
from treeviz.datasets.drawing import BLANK, BLANK_CURVE
from treeviz.lessons.common.data import DRAWING

SECONDS = 5
# A new Scene gives each panel a new heading. Several within one frame are one picture.
COUNT = """() => {
    let heading;
    window.pictures = -1;
    const look = () => {
        const now = document.querySelector("[data-panel=tree] h2");
        window.pictures += now !== heading;
        heading = now;
        requestAnimationFrame(look);
    };
    look();
}"""


def drawings():
    rng = np.random.default_rng(7)
    clouds = scattered = BLANK
    for label, centre in enumerate([(35, 35), (65, 65), (35, 65), (65, 35)]):
        clouds = clouds.added(rng.normal(centre, 11, (25, 2)).tolist(), label)
        scattered = scattered.added(rng.uniform(0, 100, (25, 2)).tolist(), label)
    x = rng.uniform(0, 100, 100)
    curve = BLANK_CURVE.added(np.c_[x, rng.normal(50 + 30 * np.sin(x / 15), 6)].tolist(), 0)
    return {"four clouds": clouds, "four classes at random": scattered, "a curve": curve}


def rate(visitor, drawing):
    mouse = visitor.page.mouse
    mouse.move(*visitor.spot("plane", *drawing.points[0][:2]))
    x, y = visitor.spot("plane", 50, 50)
    mouse.down()
    visitor.page.evaluate(COUNT)
    start = time.perf_counter()
    while (passed := time.perf_counter() - start) < SECONDS:
        mouse.move(x + 150 * math.cos(2 * passed), y + 150 * math.sin(2 * passed))
    pictures = visitor.page.evaluate("window.pictures")
    mouse.up()
    return pictures / (time.perf_counter() - start)


def main():
    print("| pictures a second, while a point is held | app | static site |\n|---|--:|--:|")
    with server() as app, published() as site, chromium() as browser:
        for name, drawing in drawings().items():
            query, visitor = f"?drawing={DRAWING.spell(drawing)}", Visitor(browser)
            here = rate(visitor.open(f"{app.url}/draw{query}"), drawing)
            there = rate(visitor.open(f"{site.url}/draw/{query}").answered(), drawing)
            print(f"| {name} | {here:.1f} | {there:.1f} |", flush=True)
            visitor.close()


if __name__ == "__main__":
    main()
