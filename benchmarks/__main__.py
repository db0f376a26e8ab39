"""Run every benchmark, or those named, and print their Markdown tables."""

import subprocess
import sys

PARTS = {
    "page": [],
    "site": [],
    "engine": ["--all"],
    "reader": [],
    "lessons": [],
    "load": [],
    "practice": [],
    "draw": [],
    "model": [],
}

for name in sys.argv[1:] or PARTS:
    print(f"\n## {name}\n", flush=True)
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}", *PARTS[name]], check=True)
