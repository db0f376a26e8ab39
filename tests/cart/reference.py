"""The engine's rules the slow, obvious way: in exact arithmetic, with none of its code."""

from collections import Counter
from dataclasses import dataclass
from decimal import Decimal, localcontext
from fractions import Fraction
from functools import cache
from math import inf, isnan

from treeviz.cart import Split


@cache
def c_log_c(c):
    with localcontext(prec=80):
        return Fraction(c * Decimal(c).ln() / Decimal(2).ln())


COSTS = {  # rows × impurity, from the rows and the count of each class
    "gini": lambda n, counts: n * (1 - sum(Fraction(c, n) ** 2 for c in counts)),
    "entropy": lambda n, counts: c_log_c(n) - sum(map(c_log_c, counts)),
}


def cost(targets, criterion):
    """Rows × impurity."""
    n = len(targets)
    if criterion == "squared_error":
        return sum(y * y for y in targets) - sum(targets) ** 2 / n
    return COSTS[criterion](n, Counter(targets).values())


def threshold_between(a, b, feature):
    if feature.order or feature.time_unit == "D":
        return (a + b) // 2
    middle = float(Fraction(repr(a)) + Fraction(repr(b))) / 2 if a < 0 < b else a / 2 + b / 2
    return next(t for t in (float(f"{middle:.15g}"), middle, a) if a <= t < b)


def scramble(key):
    key = (key + 0x9E3779B97F4A7C15) % 2**64
    key = (key ^ key >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    key = (key ^ key >> 27) * 0x94D049BB133111EB % 2**64
    return key ^ key >> 31


@dataclass
class Option:
    split: Split
    worth: Fraction
    left: list
    right: list


class Reference:
    def __init__(self, table, limits, seed=0, number=0):
        self.root_key = scramble(scramble(seed) + number)
        self.table, self.limits = table, limits
        self.X = table.X.tolist()
        self.y = table.y.tolist()
        if limits.regression:
            self.y = [Fraction(repr(y)) for y in self.y]

    def cost(self, rows):
        return cost([self.y[row] for row in rows], self.limits.criterion)

    def level_orders(self, rows, x):
        classes = sorted({self.y[row] for row in rows})
        if self.limits.regression:
            measures = [self.y]
        else:
            chosen = classes if len(classes) > 2 else classes[-1:]
            measures = [[int(y == c) for y in self.y] for c in chosen]
        levels = sorted({x[row] for row in rows if not isnan(x[row])})
        for measure in measures:
            groups = {level: [measure[r] for r in rows if x[r] == level] for level in levels}
            means = {level: Fraction(sum(group), len(group)) for level, group in groups.items()}
            yield sorted(levels, key=means.get)

    def options(self, rows):
        """Every allowed split, in tie order, with missing values on their better side."""
        for column, feature in enumerate(self.table.features):
            x = [row[column] for row in self.X]
            values = sorted({x[row] for row in rows if not isnan(x[row])})
            for order in [values] if feature.levels is None else self.level_orders(rows, x):
                for k in range(1, len(order) + 1):
                    sides = [self.option(rows, column, x, order, k, m) for m in (True, False)]
                    if sides := [side for side in sides if side]:
                        yield max(sides, key=lambda side: side.worth)

    def option(self, rows, column, x, order, k, missing_left):
        left = [r for r in rows if (missing_left if isnan(x[r]) else x[r] in order[:k])]
        right = [r for r in rows if r not in left]
        if min(len(left), len(right)) < self.limits.min_samples_leaf:
            return None
        left_is_larger = len(left) >= len(right)
        if not any(isnan(x[row]) for row in rows):
            missing_left = left_is_larger
        feature = self.table.features[column]
        if (levels := feature.levels) is None:
            threshold = (
                threshold_between(order[k - 1], order[k], feature) if k < len(order) else inf
            )
            split = Split(column, threshold, None, missing_left)
        else:
            unseen = set(range(len(levels))) - set(order) if left_is_larger else set()
            codes = frozenset(map(int, order[:k])) | unseen
            split = Split(column, None, codes, missing_left, left_is_larger)
        worth = round(self.cost(rows) - self.cost(left) - self.cost(right), 60)
        return Option(split, worth, left, right)

    def best(self, rows, depth, key):
        limits = self.limits
        pure = len({self.y[row] for row in rows}) == 1
        if pure or len(rows) < limits.min_samples_split or depth == limits.max_depth:
            return None
        options = list(self.options(rows))
        drawn = sorted(range(len(self.table.features)), key=lambda column: scramble(key + column))
        for count in range(min(limits.max_features or inf, len(drawn)), len(drawn) + 1):
            if seen := [option for option in options if option.split.feature in drawn[:count]]:
                return max(seen, key=lambda option: option.worth)
        return None

    def grow(self):
        """The steps as (node, split, gain), and the gain of each leaf that is left waiting."""
        keys = [self.root_key]
        leaves, steps = {0: (self.best(list(range(len(self.y))), 0, keys[0]), 0)}, []
        while len(leaves) != self.limits.max_leaf_nodes:
            waiting = [node for node in sorted(leaves) if leaves[node][0]]
            if not waiting:
                break
            node = max(waiting, key=lambda node: leaves[node][0].worth)
            option, depth = leaves.pop(node)
            steps.append((node, option.split, float(option.worth / len(self.y))))
            for side, rows in enumerate([option.left, option.right], start=1):
                keys.append(scramble(keys[node] - side))
                leaves[len(keys) - 1] = self.best(rows, depth + 1, keys[-1]), depth + 1
        return steps, {n: float(o.worth / len(self.y)) for n, (o, _) in leaves.items() if o}
