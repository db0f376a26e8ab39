"""The tables that come with treeviz."""

import csv
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np

from treeviz.cart.arrays import Array

from .dataset import Dataset
from .generated import GENERATED, generate

TITLES = {
    "iris": "Iris flowers",
    "pima": "Pima diabetes",
    "breast_cancer": "Breast cancer",
    "penguins": "Penguins",
    "weather": "Weather",
    "cars": "Cars (regression)",
    "xor": "XOR",
    "diagonal": "Diagonal",
    "moons": "Moons",
    "circles": "Circles",
    "sine": "Sine (regression)",
}
ABOUT = {
    "iris": "150 irises of three species, measured in cm (Fisher 1936).",
    "pima": "Diabetes tests of 768 Akimel O'odham women, where zeros stand for missing "
    "measurements (NIDDK; Smith et al. 1988).",
    "breast_cancer": "Cell nuclei of 569 breast masses (Wolberg, Street and Mangasarian 1995).",
    "penguins": "344 Antarctic penguins of three species (Horst, Hill and Gorman).",
    "weather": "14 days, and whether to play (Quinlan 1986).",
    "cars": "Miles per gallon of 398 cars from 1970–82 (Donoho and Ramos 1982; StatLib).",
}
DEFAULT_SIZE = 300


def folder() -> Path:
    """Where the CSV files are: inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).parents[1]
    return package / "data" if (package / "data").is_dir() else package.parent / "data"


def available() -> list[str]:
    """The names that `load` takes. A table whose file was deleted is not among them."""
    files = folder()
    return [name for name in TITLES if name in GENERATED or (files / f"{name}.csv").exists()]


def load(
    name: str, *, size: int | None = None, noise: float | None = None, seed: int | None = None
) -> Dataset:
    """A built-in table. `size`, `noise` and `seed` shape the generated ones only."""
    if name not in (names := available()):
        raise ValueError(f"there is no dataset {name!r}: choose from {', '.join(names)}")
    if name in GENERATED:
        size = DEFAULT_SIZE if size is None else size
        return generate(name, size, GENERATED[name] if noise is None else noise, seed or 0)
    with (folder() / f"{name}.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = filter(None, csv.reader(file))
        *X, y = ((title, _typed(cells)) for title, *cells in zip(*rows, strict=True))
    return Dataset.of(name, dict(X), dict([y]), about=ABOUT[name], code=f"treeviz.load({name!r})")


def _typed(cells: Sequence[str]) -> Array:
    """Integers, or else floats, or else text. An empty cell is missing."""
    with suppress(ValueError):
        return np.array([int(cell) for cell in cells], dtype=np.int64)
    with suppress(ValueError):
        return np.array([float(cell or "nan") for cell in cells])
    return np.array([cell or None for cell in cells], dtype=object)
