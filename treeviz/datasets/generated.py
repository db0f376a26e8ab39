"""Seeded point clouds whose true shape is known."""

from collections.abc import Callable
from dataclasses import replace
from numbers import Integral, Real

import numpy as np

from treeviz.cart.arrays import Bools, Floats

from .dataset import Dataset

GENERATED = {"xor": 0.0, "diagonal": 0.0, "moons": 0.1, "circles": 0.1, "sine": 0.3}  # their noise
FIRST_SEED = 42  # so that seed 0 draws the XOR that courses print
DECIMALS = 3

Cloud = tuple[Floats, Bools]  # points (size, 2), and which of them are class B


def xor(rng: np.random.Generator, size: int) -> Cloud:
    corner = np.arange(size) * 4 // size
    centres = np.array([(-2, -2), (2, 2), (-2, 2), (2, -2)])
    return rng.normal(centres[corner], 0.8), corner >= 2


def diagonal(rng: np.random.Generator, size: int) -> Cloud:
    points = rng.random((size, 2)).round(DECIMALS)
    return points, points[:, 1] > points[:, 0]


def moons(rng: np.random.Generator, size: int) -> Cloud:
    lower = np.arange(size) >= size // 2
    arc = _on_circle(rng.uniform(0, np.pi, size))
    points = rng.normal(np.where(lower[:, None], (1, 0.5) - arc, arc), 0.15)
    return points[:, ::-1], lower  # a plane draws the first column upright


def circles(rng: np.random.Generator, size: int) -> Cloud:
    inner = np.arange(size) >= size // 2
    ring = _on_circle(rng.uniform(0, 2 * np.pi, size))
    return rng.normal(np.where(inner[:, None], ring / 2, ring), 0.1), inner


def _on_circle(angles: Floats) -> Floats:
    return np.column_stack([np.cos(angles), np.sin(angles)])


CLOUDS: dict[str, tuple[Callable[[np.random.Generator, int], Cloud], str]] = {
    "xor": (xor, "four clouds, with opposite corners in the same class"),
    "diagonal": (diagonal, "a square whose true boundary is the line x2 = x1"),
    "moons": (moons, "two interlocking half circles"),
    "circles": (circles, "one ring inside another"),
}


def generate(name: str, size: int, noise: float, seed: int) -> Dataset:
    """`noise` is the share of labels flipped or, for the sine, the scatter's standard deviation."""
    if not isinstance(size, Integral) or size < 1:
        raise ValueError(f"size must be a whole number of at least 1, not {size!r}")
    if not isinstance(noise, Real) or not 0 <= noise <= 1:
        raise ValueError(f"noise must be between 0 and 1, not {noise!r}")
    if not isinstance(seed, Integral) or seed < 0:
        raise ValueError(f"seed must be a whole number of at least 0, not {seed!r}")
    rng = np.random.default_rng(FIRST_SEED + seed)
    data = _sine(rng, size, noise) if name == "sine" else _cloud(name, rng, size, noise)
    return replace(data, code=f"treeviz.load({name!r}, size={size}, noise={noise}, seed={seed})")


def _cloud(name: str, rng: np.random.Generator, size: int, noise: float) -> Dataset:
    draw, shape = CLOUDS[name]
    points, is_b = draw(rng, size)
    # Flipping comes last, so that more noise moves no point and only adds flips.
    flipped = rng.permutation(size)[: round(noise * size)]
    is_b[flipped] = ~is_b[flipped]
    X = dict(zip(["x1", "x2"], points.round(DECIMALS).T, strict=True))
    y = {"class": np.where(is_b, "B", "A").astype(object)}
    flips = f", with {len(flipped):,} of {size:,} labels flipped" if len(flipped) else ""
    return Dataset(name, X, y, "classes", f"Generated: {shape}{flips}.")


def _sine(rng: np.random.Generator, size: int, noise: float) -> Dataset:
    x = rng.uniform(0, 2 * np.pi, size).round(DECIMALS)
    y = rng.normal(np.sin(x), noise).round(DECIMALS)
    about = f"Generated: y = sin x, plus scatter with standard deviation {noise:g}."
    return Dataset("sine", {"x": x}, {"y": y}, "regression", about)
