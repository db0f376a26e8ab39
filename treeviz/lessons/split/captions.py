"""The words of the Split lesson: each cut's arithmetic, and how it stands against the best."""

import math

from treeviz.analysis.growth import share_a_point
from treeviz.analysis.sides import Division
from treeviz.cart import checkpoint
from treeviz.figures import text
from treeviz.figures.numbers import amount, apart, worked
from treeviz.lessons.split.board import Board


def caption(now: Board, notch: int, division: Division) -> tuple[str, str]:
    checkpoint()
    index, split = now.offers[notch]
    gain = float(f"{now.gain(notch, division):.12g}")  # 0.0175, not 0.01749999999999996
    asked = text.shorten(text.asked(split, now.table.features), 80)
    arithmetic, weighted = _arithmetic(division, gain, len(now.table))
    return f"{asked}?", f"{arithmetic} {_verdict(now, index, gain, weighted)}"


def _arithmetic(division: Division, gain: float, total: int) -> tuple[str, str]:
    """The two sums, the first of which gives a term of the second; and the weighted gain."""
    sides = division.node, division.yes, division.no
    rows, left, right = (side.rows for side in sides)
    second = worked(lambda gain: gain * rows / total, [gain], gain * rows / total)
    (node, yes, no), fell, _ = worked(
        lambda node, yes, no: node - (left * yes + right * no) / rows,
        [side.impurity for side in sides],
        gain,
        more=second.more,
    )
    return (
        f"Decrease = {node} − ({left}/{rows} × {yes} + {right}/{rows} × {no}) = {fell}. "
        f"Gain = {rows}/{total} × {fell} = {second.result}."
    ), second.result


def _verdict(now: Board, index: int | None, gain: float, weighted: str) -> str:
    if index is not None and now.scans[now.feature].best[index]:
        if ties := sum(int(scan.best.sum()) for scan in now.scans) - 1:
            return (
                f"No candidate gains more; {text.count(ties, 'other ties', 'others tie')} exactly."
            )
        return "This is the best candidate."
    best = max(float(scan.gain.max(initial=0)) for scan in now.scans)
    if index is None and math.isclose(gain, best, rel_tol=1e-9):
        return "That equals the best candidate."
    if gain > best:
        return "That beats every candidate: the search does not try all groups of categories."
    mine, theirs = apart([now.share * gain, now.share * best], amount)
    if mine == weighted:
        return f"The best candidate gains {theirs}."
    return f"The best candidate gains {theirs}, against {mine}."


def no_cut(now: Board) -> tuple[str, str]:
    if now.tree.impurity[now.node] == 0:
        return "This node is pure.", "No split can gain anything here."
    if any(len(scan) for scan in now.scans):
        name = text.name(now.table.features[now.feature].label)
        return f"No cut on {name} is possible here.", "Click another feature in the chart of gains."
    if share_a_point(now.table.X[now.rows]):
        return "This node cannot be split:", "its rows share one point."
    least = now.limits.min_samples_leaf
    return "This node cannot be split:", f"no candidate leaves {least:,} rows on each side."
