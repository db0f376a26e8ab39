"""The cuts that a student has made: in a link, and replayed on a table."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from treeviz.cart import Limits, Replay, Split, Table, checkpoint, split_at
from treeviz.cart.arrays import Ints
from treeviz.lessons.common.options import NUMBER, PATH
from treeviz.lessons.common.settings import Option, must_be

MOST_CUTS = 100

Levels = tuple[int, ...]  # the codes of the categories that go left


class Cut(NamedTuple):
    path: str
    feature: int
    at: float | Levels

    @classmethod
    def of(cls, path: str, split: Split) -> "Cut":
        at = tuple(sorted(split.levels or ())) if split.threshold is None else split.threshold
        return cls(path, split.feature, at)


class Cuts(Option[tuple[Cut, ...]]):
    """Spelled `r_0_2.45~rn_1_c0.2`."""

    def parse(self, text: str) -> tuple[Cut, ...]:
        cuts: list[Cut] = []
        for item in text.split("~"):
            found = re.fullmatch(rf"({PATH})_(\d{{1,3}})_(?:({NUMBER}|inf)|c(.*))", item)
            if not found or len(cuts) == MOST_CUTS:
                raise must_be(f"up to {MOST_CUTS} cuts such as r_0_2.45, joined by ~", text)
            path, feature, threshold, levels = found.groups()
            at = float(threshold) if threshold else parse_levels(levels)
            cuts.append(Cut(path, int(feature), at))
        return tuple(cuts)

    def spell(self, value: tuple[Cut, ...]) -> str:
        def place(at: float | Levels) -> str:
            return f"c{spell_levels(at)}" if isinstance(at, tuple) else repr(at).removesuffix(".0")

        return "~".join(f"{path}_{feature}_{place(at)}" for path, feature, at in value)


def parse_levels(text: str) -> Levels:
    if not re.fullmatch(r"\d{1,6}(\.\d{1,6})*", text):
        raise must_be("the numbers of categories, such as 0.2", text)
    return tuple(sorted(set(map(int, text.split(".")))))


def spell_levels(levels: Levels) -> str:
    return ".".join(map(str, levels))


def hand_split(
    table: Table, rows: Ints, limits: Limits, feature: int, at: float | Levels
) -> Split | None:
    """The split at a threshold or of some levels, if it suits the feature and the limits."""
    if feature >= len(table.features):
        return None
    try:
        if isinstance(at, tuple):
            known = set(range(len(table.features[feature].levels or ())))
            split = split_at(table, rows, feature, levels=known.intersection(at), limits=limits)
        else:
            split = split_at(table, rows, feature, threshold=at, limits=limits)
    except ValueError:
        return None
    left = int(split.goes_left(table.X[rows, feature]).sum())
    return split if min(left, len(rows) - left) >= limits.min_samples_leaf else None


def replay(
    table: Table, limits: Limits, cuts: Iterable[Cut]
) -> tuple[dict[str, Split], list[tuple[int, Split]]]:
    """The cuts that fit this table and its limits: by path, and as the grower's first splits."""
    leaves, own, made = {"r": 0}, {}, Replay(table)
    for path, feature, at in cuts:
        checkpoint()
        if path not in leaves or len(path) - 1 == limits.max_depth:
            continue
        if split := hand_split(table, made.rows[leaves[path]], limits, feature, at):
            own[path] = split
            leaves[f"{path}y"], leaves[f"{path}n"] = made.split(leaves.pop(path), split)
    return own, made.splits
