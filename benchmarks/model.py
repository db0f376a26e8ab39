"""One depth-12 tree on Pima, drawn by treeviz, by supertree and by plot_tree.

Each goes from the fitted model to a file, and Chromium then opens that file until the picture is
painted. It needs `pip install ".[bench]"`.
"""

import io
import tempfile
import time
from contextlib import redirect_stdout
from pathlib import Path
from statistics import median

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from sklearn.tree import DecisionTreeClassifier, plot_tree
from supertree import SuperTree

import treeviz
from tests.drive import chromium

DEPTH, RUNS = 12, 5
PIMA = treeviz.load("pima")
X, y = PIMA.X, PIMA.y
MODEL = DecisionTreeClassifier(max_depth=DEPTH, random_state=0).fit(X, y)
NAMES = list(X.columns), list(MODEL.classes_)

# Notes the time of the frame after the one in which the page first has so many of these elements.
WATCH = """window.painted = new Promise(done => {
    const ready = () => [...document.querySelectorAll(%r)].filter(e => e.complete ?? true).length;
    const after = () => requestAnimationFrame(() => done(performance.now()));
    const look = () => (ready() >= %d ? after() : requestAnimationFrame(look));
    requestAnimationFrame(look);
})"""


def show(page):
    treeviz.show(MODEL, X, y).save(page)
    return ".tv[aria-busy=false]", 1


def to_svg(page):
    # Shrunk to the window, as the others are, so that all of it is painted.
    style = '<meta charset="utf-8"><style>svg { width: 100%; height: auto }</style>'
    page.write_text(f"{style}{treeviz.from_sklearn(MODEL).to_svg()}<hr>", "utf-8")
    return "svg + hr", 1


def supertree(page, levels=DEPTH):
    codes = MODEL.classes_.searchsorted(y)
    with redirect_stdout(io.StringIO()):
        SuperTree(MODEL, X, codes, *NAMES).save_html(str(page), start_depth=levels)
    return ".treeNode", int((MODEL.tree_.compute_node_depths() <= levels + 1).sum())


def matplotlib(page):
    figure = FigureCanvasAgg(Figure(figsize=(13.66, 7.68))).figure
    plot_tree(MODEL, feature_names=NAMES[0], class_names=NAMES[1], ax=figure.add_subplot())
    figure.savefig(page.with_suffix(".png"))
    page.write_text(f'<img src="{page.stem}.png">')
    return "img", 1


WAYS = {
    "treeviz, `show`": show,
    "treeviz, `to_svg`": to_svg,
    "supertree": supertree,
    "supertree, its default of 5 levels": lambda page: supertree(page, 5),
    "`plot_tree`": matplotlib,
}


def timed(browser, draw, page):
    """Milliseconds in Python, and in all. `draw` returns what the finished page holds."""
    start = time.perf_counter()
    sign = draw(page)
    python = 1000 * (time.perf_counter() - start)
    # Offline, since supertree's page asks its makers' site for a logo.
    with browser.new_context(viewport={"width": 1366, "height": 768}, offline=True) as context:
        context.route("http*://**", lambda route: route.abort())
        tab = context.new_page()
        tab.add_init_script(WATCH % sign)
        tab.goto(page.as_uri(), wait_until="commit")
        return python, python + tab.evaluate("window.painted")


def main():
    with chromium() as browser, tempfile.TemporaryDirectory() as folder:
        pages = {name: Path(folder) / f"{k}.html" for k, name in enumerate(WAYS)}
        runs = [
            {name: timed(browser, draw, pages[name]) for name, draw in WAYS.items()}
            for _ in range(RUNS + 1)
        ][1:]  # the first pays for imports and fonts
    times = {name: [median(run[name][k] for run in runs) for k in (0, 1)] for name in WAYS}
    print(f"The tree has {MODEL.tree_.node_count} nodes; times are medians of {RUNS} runs.")
    print("Each ratio is a time over ours: in Python, and then to the painted picture.\n")
    print("| drawn by | Python | to the painted picture | against `show` | against `to_svg` |")
    print("|---|---|---|---|---|")
    ours = list(times.values())[:2]
    for name, (python, whole) in times.items():
        ratios = (f"{python / a:.1f}× and {whole / b:.1f}×" for a, b in ours)
        print(f"| {name} | {python:,.0f} ms | {whole:,.0f} ms | {' | '.join(ratios)} |")


if __name__ == "__main__":
    main()
