"""The board on which a student builds a tree: its options, its state, and the moves."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from treeviz.analysis.sides import Division
from treeviz.cart import Candidates, Limits, Split, Table, Tree, candidates, checkpoint, fit
from treeviz.cart.arrays import Floats, Ints
from treeviz.cart.paths import follow, path_of, rows_in
from treeviz.datasets import Dataset
from treeviz.figures.scan import thinned
from treeviz.lessons.common.axes import ALL_FEATURES, AXES, chosen_features, labels
from treeviz.lessons.common.data import DATA
from treeviz.lessons.common.growing import limits_for
from treeviz.lessons.common.memory import remember
from treeviz.lessons.common.options import FeatureName, Node, Switch
from treeviz.lessons.common.settings import Changes, Control, Option, Settings
from treeviz.lessons.split.cuts import (
    MOST_CUTS,
    Cut,
    Cuts,
    Levels,
    hand_split,
    parse_levels,
    replay,
    spell_levels,
)

MOST_LEAVES = 128
MOST_NOTCHES = 400
MOST_BARS = 4000  # notches × classes

Offer = tuple[int | None, Split]  # a cut, after its index in the scan if it is in it


class FeatureToSplit(FeatureName):
    def controls(self, data: Dataset, settings: Settings) -> list[Control]:
        now = board(data, settings)
        names = labels(now.table)
        return self.menu(names[now.feature], names) if len(names) > 1 else []


class Categories(Option[Levels]):
    def parse(self, text: str) -> Levels:
        return parse_levels(text)

    def spell(self, value: Levels) -> str:
        return spell_levels(value)

    def controls(self, data: Dataset, settings: Settings) -> list[Control]:
        now = board(data, settings)
        levels = now.table.features[now.feature].levels
        if not levels or not now.offers:
            return []
        here = np.unique(now.table.X[now.rows, now.feature])
        choices = {str(code): levels[code] for code in here[~np.isnan(here)].astype(int).tolist()}
        chosen = [code for code in choices if int(code) in settings[self]]
        return [Control(self.name, self.label, "several", chosen, choices, blank="Choose your own")]

    def entered(self, data: Dataset, settings: Settings, part: str, value: Any) -> Changes:
        return {self: tuple(sorted(map(int, value)))}


_COLUMNS = DATA, *AXES, ALL_FEATURES
CUTS = Cuts("cuts", "cuts", "Your cuts", (), follows=_COLUMNS)
GUESS = Switch("guess", "guess", "Hide the winner until I cut", False)
FINISH = Switch(
    "finish", "finish", "Let the algorithm finish", False, follows=(*_COLUMNS, CUTS, GUESS)
)
NODE = Node("node", "node", "Node", "r", follows=_COLUMNS)
_PLACE = *_COLUMNS, CUTS, FINISH, NODE
FEATURE = FeatureToSplit("feature", "feature", "Feature to split", "", follows=_PLACE)
CATEGORIES = Categories(
    "categories", "yes", "Categories on one side", (), follows=(*_PLACE, FEATURE)
)


@dataclass(frozen=True)
class Board:
    table: Table
    limits: Limits
    tree: Tree  # the student's; before their first cut, the algorithm's, unless they guess
    own: dict[str, Split]  # the student's cuts by path, in the order made
    node: int
    rows: Ints
    scans: list[Candidates]
    feature: int
    offers: list[Offer]  # one a notch
    start: int
    hidden: bool  # whether the student is to guess here, so that nothing may show the winner

    @cached_property
    def winner(self) -> tuple[Split, float] | None:
        """The best candidate of any feature, and its gain."""
        for scan in self.scans:
            for index in np.flatnonzero(scan.best):
                return scan.split(int(index)), float(scan.gain[index])
        return None

    def gain(self, notch: int, division: Division) -> float:
        """At a notch, given what its cut does. For the search's best it is exact."""
        index, scan = self.offers[notch][0], self.scans[self.feature]
        return float(scan.gain[index]) if index is not None and scan.best[index] else division.gain


@remember(2)
def board(data: Dataset, settings: Settings) -> Board:
    table = chosen_features(data, settings)
    limits = limits_for(table, settings, MOST_LEAVES)
    own, first = replay(table, limits, settings[CUTS])
    by_hand_only = not settings[FINISH] if own else settings[GUESS]
    tree = fit(
        table, replace(limits, max_leaf_nodes=len(own) + 1) if by_hand_only else limits, first
    )
    node = follow(tree, settings[NODE])[-1]
    rows = rows_in(tree, table, node)
    scans = candidates(table, rows, limits)

    made = tree.split(node) if tree.step[node] else None
    hidden = settings[GUESS] and by_hand_only and not made
    names = labels(table)
    if settings[FEATURE] in names:
        feature = names.index(settings[FEATURE])
    elif hidden:  # in the order of the data's columns, since that of the axes may favour the winner
        able = {name: f for f, name in enumerate(names) if len(scans[f])}
        feature = next((able[name] for name in labels(data.table) if name in able), 0)
    elif made:
        feature = made.feature
    else:
        feature = next((f for f, scan in enumerate(scans) if scan.best.any()), 0)

    scan = scans[feature]
    offers = _offers(scan, len(table.class_names or ()))
    merits = [(scan.best[index], scan.gain[index]) for index, _ in offers]
    start = merits.index(max(merits)) if offers and not hidden else 0
    chosen = settings[CATEGORIES]
    wanted = (chosen and hand_split(table, rows, limits, feature, chosen)) or made
    if wanted and wanted.feature == feature:
        offers, start = _including(wanted, offers, table.X[rows, feature])
    return Board(table, limits, tree, own, node, rows, scans, feature, offers, start, hidden)


def _offers(scan: Candidates, classes: int) -> list[Offer]:
    offers: list[Offer] = []
    for index in thinned(scan, min(MOST_NOTCHES, MOST_BARS // max(classes, 7))).tolist():
        checkpoint()
        offers.append((index, scan.split(index)))
    return offers


def _including(wanted: Split, offers: list[Offer], values: Floats) -> tuple[list[Offer], int]:
    """The offers with this cut among them, and its notch."""
    left = wanted.goes_left(values)
    for notch, (_, split) in enumerate(offers):
        # A set of categories and all the others are one cut, with its sides swapped.
        if split == wanted or (
            split.levels and len(np.unique(left ^ split.goes_left(values))) == 1
        ):
            return offers, notch
    notch = sum((split.threshold or 0) < (wanted.threshold or 0) for _, split in offers)
    return [*offers[:notch], (None, wanted), *offers[notch:]], notch


def act(data: Dataset, settings: Settings, id: str, notch: int) -> Changes:
    """What a click on a button, a feature or a node changes."""
    now = board(data, settings)
    if id == "cut" and now.offers:
        return _cut(now, now.offers[min(notch, len(now.offers) - 1)][1], stay=settings[GUESS])
    if id == "next" and (leaf := next_leaf(now.tree)):
        return {NODE: leaf}
    if id == "finish":
        return {FINISH: True}
    if id[1:].isdecimal() and id[0] == "f" and int(id[1:]) < len(now.scans):
        return {FEATURE: labels(now.table)[int(id[1:])]}
    if id[1:].isdecimal() and id[0] == "n" and int(id[1:]) < len(now.tree):
        return {NODE: path_of(now.tree, int(id[1:]))}
    return {}


def take_back(settings: Settings) -> Changes:
    """The algorithm's finish, or else the last cut."""
    if not settings[CUTS]:
        return {}
    if settings[FINISH]:
        return {FINISH: False}
    return {CUTS: settings[CUTS][:-1], NODE: settings[CUTS][-1].path}


def next_leaf(tree: Tree) -> str:
    """The path of the leaf with the largest weighted gain, or "" if none can be split."""
    waiting = np.where(tree.step == 0, np.nan_to_num(tree.weighted_gain, nan=-1), -1)
    return path_of(tree, int(waiting.argmax())) if waiting.max() >= 0 else ""


def _cut(now: Board, split: Split, stay: bool) -> Changes:
    """Keep a cut. What lay below its node goes; the splits that lead to it become the student's."""
    path = path_of(now.tree, now.node)
    own = {where: cut for where, cut in now.own.items() if not where.startswith(path)}
    for length, node in enumerate(follow(now.tree, path)[:-1], 1):
        own.setdefault(path[:length], now.tree.split(node))
    own[path] = split
    if len(own) > MOST_CUTS:
        return {}

    cuts = tuple(Cut.of(where, cut) for where, cut in own.items())
    if not stay:
        limits = replace(now.limits, max_leaf_nodes=len(own) + 1)
        path = next_leaf(fit(now.table, limits, replay(now.table, now.limits, cuts)[1])) or path
    return {CUTS: cuts, NODE: path, FINISH: False}
