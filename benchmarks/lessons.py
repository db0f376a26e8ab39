"""Time each lesson through Python and through the CLI, on classroom data and on large tables."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import treeviz
from benchmarks import tables
from tests.drive import SCRIPTS
from treeviz.export import Standalone
from treeviz.lessons.weaknesses import DEMONSTRATIONS

VIEWS = {
    **{name: (name, {}) for name in ("grow", "split", "read", "overfit", "prune")},
    "leaf sizes": ("overfit", {"slider": "min_samples_leaf"}),
    "reshuffles": ("overfit", {"spread": True}),
    **{demo: ("limits", {"demo": demo}) for demo in DEMONSTRATIONS if demo != "diagonal"},
    "worked": ("worked", {}),
    "boost": ("boost", {}),
    "forest": ("forest", {}),
}


def scene(view, file):
    """Seconds and megabytes of a Scene, on a table that nothing has been remembered for."""
    name, settings = VIEWS[view]
    data = treeviz.read_table(file) if file else None
    start = time.perf_counter()
    size = len(Standalone.of(name, data, None, dict(settings)).scene.to_json())
    return f"{time.perf_counter() - start:.2f} s, {size / 1e6:.1f} MB"


def command(*arguments):
    """Seconds and peak memory of one run of the CLI."""
    start = time.perf_counter()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = subprocess.Popen([SCRIPTS / "treeviz", *arguments], **quiet)
    peak = 0
    while process.poll() is None:
        status = Path(f"/proc/{process.pid}/status").read_text()
        peak = int(status.partition("VmHWM:")[2].partition("kB")[0] or peak)
        time.sleep(0.01)
    if process.returncode:
        sys.exit(f"treeviz {arguments} failed")
    return f"{time.perf_counter() - start:.1f} s, {peak / 1e3:.0f} MB"


def print_table(corner, columns, rows):
    print(f"\n| {corner} | {' | '.join(columns)} |\n|---|{'--:|' * len(columns)}")
    for name, cells in rows:
        print(f"| {name} | {' | '.join(cells)} |", flush=True)


def main():
    with tempfile.TemporaryDirectory() as folder:
        files = {}
        for name, make in (tables.LARGE | {"200,000 × 36, 49 MB": tables.at_the_limit}).items():
            files[name] = Path(folder) / f"{len(files)}.csv"
            make().to_csv(files[name], index=False)
        scene("xor", None)  # imports scikit-learn

        sources = {"the lesson's own": None} | files
        for views in list(VIEWS)[:6], list(VIEWS)[6:]:
            rows = ((name, [scene(view, file) for view in views]) for name, file in sources.items())
            print_table("a Scene's time and size", views, rows)

        sources = {"Pima": Path(__file__).parents[1] / "data/pima.csv"} | files
        runs = {
            "rules": ["rules"],
            "export overfit": ["export", "overfit", "-o", os.devnull, "--data"],
        }
        rows = (
            (name, [command(*run, file) for run in runs.values()]) for name, file in sources.items()
        )
        print_table("the CLI's time and peak memory", list(runs), rows)


if __name__ == "__main__":
    main()
