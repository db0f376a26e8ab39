"""The state of the Split lesson: a tree begun by hand, one of its nodes, and the cuts on offer."""

from dataclasses import dataclass, replace

import numpy as np

from treeviz.cart import Candidates, Limits, Split, Table, Tree, candidates, fit, split_at
from treeviz.cart.arrays import Ints
from treeviz.datasets import Dataset
from treeviz.figures.scan import thinned
from treeviz.lessons import study
from treeviz.lessons.memory import remember
from treeviz.lessons.settings import Settings

MOST_LEAVES = 128
MOST_CUTS = 100
MOST_NOTCHES = 400
MOST_BARS = 4000  # notches × classes


@dataclass(frozen=True)
class Workbench:
    table: Table
    limits: Limits
    tree: Tree  # the student's; before their first cut, the algorithm's
    own: dict[str, Split]  # the student's cuts by path, in the order made
    node: int
    rows: Ints
    scans: list[Candidates]
    feature: int
    offers: list[tuple[int | None, Split]]  # a notch each: its index in the scan, if it is in it
    start: int


@remember(2)
def workbench(data: Dataset, settings: Settings) -> Workbench:
    table = study.chosen_features(data, settings)
    limits = study.limits(table, settings, MOST_LEAVES)
    own, first = _replay(table, limits, settings.cuts)
    by_hand_only = own and not settings.finish
    tree = fit(
        table, replace(limits, max_leaf_nodes=len(own) + 1) if by_hand_only else limits, first
    )
    node = study.follow(tree, settings.node)[-1]
    rows = study.rows_in(tree, table, node)
    scans = candidates(table, rows, limits)

    made = tree.split(node) if tree.step[node] else None
    winner = next((f for f, scan in enumerate(scans) if scan.best.any()), 0)
    names = study.labels(table)
    feature = names.index(settings.feature) if settings.feature in names else None
    if feature is None:
        feature = made.feature if made else winner
    scan = scans[feature]
    most = min(MOST_NOTCHES, MOST_BARS // max(len(table.class_names or ()), 7))
    offers: list[tuple[int | None, Split]] = [
        (i, scan.split(i)) for i in thinned(scan, most).tolist()
    ]
    start = max(
        range(len(offers)),
        key=lambda k: (scan.best[i := offers[k][0]], scan.decrease[i]),
        default=0,
    )

    wanted = _hand_split(table, rows, limits, feature, f"c{settings.categories}") or made
    if wanted and wanted.feature == feature:
        if wanted not in (splits := [split for _, split in offers]):
            at = sum((s.threshold or 0) < (wanted.threshold or 0) for s in splits)
            offers.insert(at, (None, wanted))
        start = [split for _, split in offers].index(wanted)
    return Workbench(table, limits, tree, own, node, rows, scans, feature, offers, start)


def _hand_split(table: Table, rows: Ints, limits: Limits, feature: int, value: str) -> Split | None:
    """The split that a link spells, if it suits the feature and leaves rows on both sides."""
    if feature >= len(table.features) or value == "c":
        return None
    levels = table.features[feature].levels
    if value.startswith("c") != (levels is not None):
        return None
    try:
        if levels is None:
            split = split_at(table, rows, feature, threshold=float(value), limits=limits)
        else:
            codes = frozenset(map(int, value[1:].split("."))) & set(range(len(levels)))
            split = split_at(table, rows, feature, levels=codes, limits=limits)
    except ValueError:
        return None
    return split if 0 < split.goes_left(table.X[rows, feature]).sum() < len(rows) else None


def _replay(
    table: Table, limits: Limits, cuts: str
) -> tuple[dict[str, Split], list[tuple[int, Split]]]:
    """The cuts of a link that fit this table: by path, and as the grower's first splits."""
    leaves = {"r": (0, np.arange(len(table)))}
    own, first = {}, []
    for cut in filter(None, cuts.split("~")):
        path, feature, value = cut.split("_")
        if path in leaves and (
            split := _hand_split(table, leaves[path][1], limits, int(feature), value)
        ):
            node, rows = leaves.pop(path)
            own[path] = split
            first.append((node, split))
            left = split.goes_left(table.X[rows, split.feature])
            leaves[f"{path}y"] = 2 * len(own) - 1, rows[left]
            leaves[f"{path}n"] = 2 * len(own), rows[~left]
    return own, first


def _spell(cuts: dict[str, Split]) -> str:
    def value(split: Split) -> str:
        if split.levels is None:
            return repr(split.threshold)
        return "c" + ".".join(map(str, sorted(split.levels)))

    return "~".join(f"{path}_{split.feature}_{value(split)}" for path, split in cuts.items())


def act(data: Dataset, settings: Settings, id: str, notch: int) -> Settings:
    """The settings after a click on a button, a feature or a node."""
    now = workbench(data, settings)
    fresh = settings.without(["feature", "categories"])
    if id == "cut" and now.offers:
        return _cut(now, fresh, now.offers[min(notch, len(now.offers) - 1)][1])
    if id == "undo" and settings.finish:
        return replace(fresh, finish=False)
    if id == "undo" and now.own:
        *kept, (path, _) = now.own.items()
        return replace(fresh, cuts=_spell(dict(kept)), node=path)
    if id == "finish":
        return replace(fresh, finish=True)
    if id[1:].isdecimal() and id[0] == "f" and int(id[1:]) < len(now.scans):
        return replace(fresh, feature=study.labels(now.table)[int(id[1:])])
    if id[1:].isdecimal() and id[0] == "n" and int(id[1:]) < len(now.tree):
        return replace(fresh, node=study.path_of(now.tree, int(id[1:])))
    return settings


def _cut(now: Workbench, settings: Settings, split: Split) -> Settings:
    """Keep a cut. What lay below its node goes; the splits that lead to it become the student's."""
    path = study.path_of(now.tree, now.node)
    own = {where: cut for where, cut in now.own.items() if not where.startswith(path)}
    for length, node in enumerate(study.follow(now.tree, path)[:-1], 1):
        own.setdefault(path[:length], now.tree.split(node))
    own[path] = split
    if len(own) > MOST_CUTS:
        return settings

    # Go on to the leaf that has most to gain.
    tree = fit(
        now.table,
        replace(now.limits, max_leaf_nodes=len(own) + 1),
        _replay(now.table, now.limits, _spell(own))[1],
    )
    waiting = np.where(tree.step == 0, np.nan_to_num(tree.gain, nan=-1), -2)
    following = study.path_of(tree, int(waiting.argmax())) if waiting.max() >= 0 else path
    return replace(settings, cuts=_spell(own), node=following, finish=False)
