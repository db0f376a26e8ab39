"""Time `read_table` on usual tables, just under each limit, and just past it.

    python benchmarks/reader.py            every row
    python benchmarks/reader.py xlsx       only rows whose names hold one of these words

Each file is read in a process of its own, so that its peak memory can be told (Linux only).
"""

import io
import re
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import pandas as pd
from openpyxl import Workbook

from treeviz.datasets import TableError
from treeviz.datasets.reader import read_table

RUNS = 3


def numbers(rows, columns, decimals=4):
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(rows, columns - 1)).round(decimals)).add_prefix("x")
    return table.assign(y=rng.choice(["yes", "no"], rows))


def mixed(rows):
    """Categories, gaps, an identifier and a time of day beside the numbers."""
    rng, table = np.random.default_rng(0), numbers(rows, 20)
    for name in table.columns[:8]:
        table[name] = rng.choice([f"kind {k}" for k in range(12)], rows)
    table = table.mask(rng.random(table.shape) < 0.05)
    return table.assign(
        x8=[f"P{row}" for row in range(rows)], x9=pd.date_range("2020", periods=rows, freq="min")
    )


def csv(table, **options):
    return table.to_csv(index=False, **options).encode()


def digits(rows, columns):
    row = b",".join(b"%d" % (column % 7) for column in range(columns)) + b"\n"
    return b",".join(b"c%d" % column for column in range(columns)) + b"\n" + row * rows


def xlsx(table):
    book, file = Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet()
    for row in [list(table), *table.itertuples(index=False)]:
        sheet.append(row)
    book.save(file)
    return file.getvalue()


FILES = {
    "1,000 × 10": lambda: csv(numbers(1000, 10)),
    "100k × 20": lambda: csv(numbers(100_000, 20)),
    "100k × 20, text, gaps and dates": lambda: csv(mixed(100_000)),
    "100k × 20, decimal commas": lambda: csv(numbers(100_000, 20), sep=";", decimal=","),
    "100k × 20, under a title": lambda: b"Survey\n\n" + csv(numbers(100_000, 20)),
    "100k × 20, padded quotes": lambda: csv(numbers(100_000, 20), quoting=2).replace(b",", b", "),
    "100k × 20, with units": lambda: csv(numbers(100_000, 20), float_format="%.2f kg"),
    "200,000 × 35": lambda: csv(numbers(200_000, 35)),
    "14,000 × 500": lambda: csv(numbers(14_000, 500)),
    "52,000 × 500, single digits": lambda: digits(52_000, 500),
    "xlsx, 1,000 × 10": lambda: xlsx(numbers(1000, 10)),
    "xlsx, 60,000 × 20": lambda: xlsx(numbers(60_000, 20)),
    "past 50 MB": lambda: digits(53_000, 500),
    "past 200,000 rows": lambda: csv(numbers(200_001, 35)),
    "past 500 columns": lambda: digits(52_000, 501),
    "past 50 classes": lambda: csv(
        numbers(200_000, 35).assign(y=[f"c{k % 51}" for k in range(200_000)])
    ),
    "xlsx, 200,001 rows": lambda: xlsx(numbers(200_001, 5)),
    "xlsx, 210,000 rows": lambda: xlsx(numbers(210_000, 5)),
}


def peak_megabytes():
    status = Path("/proc/self/status")
    return int(re.search(r"VmHWM:\s*(\d+)", status.read_text())[1]) / 1024 if status.exists() else 0


def measure(path):
    before, times, outcome = peak_megabytes(), [], "read"
    for run in range(RUNS):
        start = time.perf_counter()
        try:
            read_table(path)
        except TableError:
            outcome = "refused"
        times.append(time.perf_counter() - start)
        if run == 0:
            memory = peak_megabytes() - before
    return f"{outcome} | {min(times):.2f} | {memory:.0f}"


def main(words):
    print("| table | MB | outcome | seconds | extra memory, MB |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table"
        for name, make in FILES.items():
            if not words or any(word in name for word in words):
                size = path.write_bytes(make()) / 2**20
                with ProcessPoolExecutor(1, get_context("spawn")) as pool:
                    print(
                        f"| {name} | {size:.1f} | {pool.submit(measure, path).result()} |",
                        flush=True,
                    )


if __name__ == "__main__":
    main(sys.argv[1:])
