"""Damage tables at random, and check that each is read or refused with a one-line cause.

python benchmarks/fuzz.py SECONDS [FIRST_SEED]
"""

import io
import random
import sys
import time
import traceback
import warnings
from collections import Counter
from functools import cache
from itertools import count
from zipfile import ZipFile, ZipInfo

from openpyxl import Workbook

import treeviz
from treeviz.datasets import TableError
from treeviz.datasets.reader import KINDS, read_table

ROWS = [
    ["id", "when", "size", "city", "y"],
    *([n, f"2024-01-{n + 10}", n * 1.25, ["Köln", "Rome"][n % 2], n % 3] for n in range(1, 9)),
]
CELLS = [
    *["", " ", "NA", "?", "-", "None", "Total", "x", "x:", "(cm)", "TRUE", "y", "\0", '"', "温"],
    *["0", "1", "2", "1,5", "3,750", "1.234", "1e308", "-1e308", "1e999", "inf", "$5", "(3)", "٣"],
    *["12 kg", "65+", "10²", "8:30", "'", "'a'", "36", "Mean", "#", "1e5,5", "1/2/59", "(1"],
    *["9" * 30, "1/2/24", "31.02.2024", "0000-00-00", "9999-12-31 23:59+14:00", "1 Jan 2024"],
]
SPLINTERS = [b"", b"\n", b"\r", b",", b";", b"\t", b" ", b'"', b"\0", b"\xff", b"9999", b"<", b"Z"]
OPTIONS = {
    "target": ["id", "when", "size", "city"],
    "task": ["classes", "regression"],
    "header": [0, 1, 2, 3],
    "first_row": [1, 2, 3, 20],
    "last_row": [1, 4, 9],
    "encoding": ["cp1250", "utf-16", "unicode_escape", "idna"],
    "decimal": [".", ","],
    "separator": [",", ";", " "],
    "types": [{name: kind} for name in ("when", "size") for kind in KINDS],
    "use": [{"when": True}, {"id": True}, {"size": False}],
}


def damaged(rng, raw):
    for _ in range(rng.choice([0, 0, 1, 2, 8])):
        at = rng.randrange(len(raw) + 1)
        raw = raw[:at] + rng.choice(SPLINTERS) + raw[at + rng.choice([0, 1, 20]) :]
    return raw


def text_file(rng):
    chaos, width = rng.choice([0, 0.1, 0.5, 1]), rng.randint(1, 5)
    rows = [
        [rng.choice(CELLS) if rng.random() < chaos else str(cell) for cell in row[-width:]]
        for row in ROWS[rng.randrange(2) : rng.randint(1, 12)]
    ]
    text = "\n".join(map(rng.choice(",;\t| ").join, rows))
    if rng.random() < 0.1:
        kinds = ["real", "date", "numeric", "{Köln, Rome}", "{0,1,2}"]
        names = [f"@attribute '{name}' {kind}" for name, kind in zip(ROWS[0], kinds, strict=True)]
        text = "\n".join(["@relation t", *names[-width:], "@data", *map(",".join, rows)])
    return damaged(rng, text.encode(rng.choice(["utf-8", "utf-8", "utf-16", "cp1252"]), "replace"))


@cache
def workbook_parts():
    book, file = Workbook(), io.BytesIO()
    for row in ROWS:
        book.active.append(row)
    book.save(file)
    with ZipFile(file) as archive:  # docProps holds the time, which would undo the seed
        return {name: archive.read(name) for name in archive.namelist() if "docProps" not in name}


def workbook_file(rng):
    file = io.BytesIO()
    with ZipFile(file, "w") as archive:
        for name, part in workbook_parts().items():
            chosen = "sheet1" in name or rng.random() < 0.1
            archive.writestr(ZipInfo(name), damaged(rng, part) if chosen else part)
    return damaged(rng, file.getvalue()) if rng.random() < 0.2 else file.getvalue()


def attempt(seed):
    """Whether this seed's file was "read" or "refused". Any other outcome raises."""
    rng = random.Random(seed)
    raw = workbook_file(rng) if rng.random() < 0.05 else text_file(rng)
    options = {name: rng.choice(values) for name, values in OPTIONS.items() if rng.random() < 0.08}
    try:
        data = read_table(raw, **options)
    except TableError as error:
        if len(str(error).splitlines()) != 1:
            raise
        return "refused"
    criterion = "gini" if data.task == "classes" else "squared_error"
    assert treeviz.fit(data.X, data.y, criterion=criterion, max_depth=2).rules()
    return "read"


def main(seconds, first_seed=0):
    warnings.simplefilter("error")
    outcomes, end = Counter(), time.monotonic() + seconds
    for seed in count(first_seed):
        try:
            outcomes[attempt(seed)] += 1
        except Exception:
            outcomes["failed"] += 1
            print(f"seed {seed}: {traceback.format_exc()}")
        if time.monotonic() > end:
            break
    print(dict(outcomes))
    return bool(outcomes["failed"])


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
