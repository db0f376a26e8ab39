"""Record the README's moving picture from the real app: .venv/bin/python -m docs.record"""

from io import BytesIO
from pathlib import Path

import numpy as np
from PIL import Image

from tests.drive import Visitor, chromium, server

STEPS = {"/?present=1": 4, "/overfit?at=0&present=1": 9}
MOMENTS = 40, 80, 120, 170, 250  # milliseconds into a step
REST, LAST_REST = 800, 2200
SIZE = 1120, 630


def frames(visitor, steps):
    """Each picture, and how long it shows. The page's clock is ours, so none is skipped."""

    def picture():
        visitor.frames()
        return Image.open(BytesIO(visitor.page.screenshot())).convert("RGB")

    visitor.page.evaluate("() => { window.now = 0; performance.now = () => window.now }")
    yield picture(), 1400
    for step in range(1, steps + 1):
        visitor.page.evaluate("window.now = 0")
        visitor.press("ArrowRight")
        for moment in MOMENTS:
            visitor.page.evaluate(f"window.now = {moment}")
            yield picture(), 50 if moment < MOMENTS[-1] else REST if step < steps else LAST_REST


def main():
    film = []
    with server() as app, chromium() as browser:
        for link, steps in STEPS.items():
            visitor = Visitor(browser, *SIZE, reduced_motion="no-preference")
            film += frames(visitor.open(app.url + link), steps)
    pictures, durations = zip(*film, strict=True)
    # With one palette for all, a frame holds only what has changed.
    some = np.vstack(pictures[:: len(MOMENTS)])
    palette = Image.fromarray(some).quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=3)
    first, *rest = (each.quantize(palette=palette, dither=Image.Dither.NONE) for each in pictures)
    path = Path(__file__).with_name("demo.gif")
    first.save(path, save_all=True, append_images=rest, duration=durations, loop=0)


if __name__ == "__main__":
    main()
