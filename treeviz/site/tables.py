"""A teacher's tables, packed as the engine sees them, so that the browser needs no reader."""

import io
import json
import re
from collections.abc import Iterable
from dataclasses import asdict
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import cast

import numpy as np

from treeviz.cart import Feature, Table
from treeviz.datasets import Dataset
from treeviz.lessons.common.data import DATA

FOLDER = "tables"
LONGEST_NAME = 30


class Unpacked(Dataset):
    """Its `columns` are a Table already."""

    @cached_property
    def table(self) -> Table:
        return cast(Table, self.columns)


def named(tables: Iterable[Dataset]) -> dict[str, Dataset]:
    """By their names in links: "Marks 2027.xlsx" is marks-2027."""
    found: dict[str, Dataset] = {}
    for data in tables:
        stem = "-".join(re.findall(r"\w+", Path(data.name).stem.lower()))[:LONGEST_NAME] or "table"
        names = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
        taken = {*found, *DATA.choices}
        found[next(name for name in names if name not in taken)] = data
    return found


def packed(tables: dict[str, Dataset]) -> dict[str, bytes]:
    """Files by path. They hold the features and the target, and no column that was left out."""
    return {
        f"{FOLDER}/{place:03}.npz": _packed(name, data)
        for place, (name, data) in enumerate(tables.items())
    }


def unpacked(root: str) -> dict[str, Dataset]:
    return dict(_unpacked(file) for file in sorted(Path(root, FOLDER).glob("*.npz")))


def _packed(name: str, data: Dataset) -> bytes:
    table, file = data.table, io.BytesIO()
    features = [asdict(feature) for feature in table.features]
    words = json.dumps([name, data.name, data.about, table.target, table.class_names, features])
    np.savez(file, X=table.X, y=table.y, words=words.encode())
    return file.getvalue()


def _unpacked(path: Path) -> tuple[str, Dataset]:
    with np.load(path) as file:
        X, y, words = file["X"], file["y"], file["words"].item()
    name, title, about, target, class_names, columns = json.loads(words)
    features = tuple(
        Feature(**{key: tuple(v) if isinstance(v, list) else v for key, v in column.items()})  # type: ignore[arg-type]
        for column in columns
    )
    classes = np.array(class_names) if class_names else None
    table = Table(X, y, features, classes, tuple(class_names), target)
    return name, Unpacked(title, table, None, "classes" if class_names else "regression", about)
