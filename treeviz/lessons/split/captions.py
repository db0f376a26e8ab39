"""The words of the Split lesson: each cut's arithmetic, and how it stands against the best."""

import math

from treeviz.analysis.growth import share_a_point
from treeviz.analysis.sides import Division
from treeviz.cart import Split, checkpoint
from treeviz.figures import text
from treeviz.figures.numbers import printed_apart, worked
from treeviz.figures.working import Caption
from treeviz.lessons.split.board import Board
from treeviz.player import powers

BEST = "best"  # the sheet of the best candidate


def sheet_of(notch: int) -> str:
    return f"cut{notch}"


def caption(now: Board, notch: int, division: Division) -> Caption:
    checkpoint()
    index, split = now.offers[notch]
    gain = float(f"{now.gain(notch, division):.12g}")  # 0.0175, not 0.01749999999999996
    sides = division.node, division.yes, division.no
    rows, left, right = (side.rows for side in sides)
    terms, result, _ = worked(
        lambda node, yes, no: node - (left * yes + right * no) / rows,
        [side.impurity for side in sides],
        gain,
    )
    node, yes, no, written = map(powers, [*terms, result])
    name = text.gain_name(now.tree.criterion).capitalize()
    figure = f"{name} = {node} − ({left}/{rows} × {yes} + {right}/{rows} × {no}) = {written}"
    verdict, rival = _verdict(now, index, gain, written)
    figures = {figure: sheet_of(notch)} | ({rival: BEST} if rival else {})
    return Caption(f"{asked(now, split)}?", f"{figure}. {verdict}", figures)


def asked(now: Board, split: Split) -> str:
    return text.asked_briefly(split, now.table.features, 80)


def _verdict(now: Board, index: int | None, gain: float, written: str) -> tuple[str, str]:
    """How a cut stands, and the words of that which give the best candidate's gain, if any do."""
    if now.hidden:
        return "The best candidate is hidden.", ""
    if index is not None and now.scans[now.feature].best[index]:
        if ties := sum(int(scan.best.sum()) for scan in now.scans) - 1:
            others = text.count(ties, "other ties", "others tie")
            return f"No candidate gains more; {others} exactly.", ""
        return "This is the best candidate.", ""
    split, best = now.winner or (None, 0.0)
    if index is None and math.isclose(gain, best, rel_tol=1e-9):
        return "That equals the best candidate.", ""
    if not split or gain > best:
        return "That beats every candidate: the search does not try all groups of categories.", ""
    mine, theirs = printed_apart([gain, best])
    against = "" if mine == written else f", against {mine}"
    rival = f"gains {theirs}"
    return f"The best candidate, {asked(now, split)}, {rival}{against}.", rival


def no_cut(now: Board) -> tuple[str, str]:
    if now.tree.impurity[now.node] == 0:
        return "This node is pure.", "No split can gain anything here."
    if any(len(scan) for scan in now.scans):
        name = text.label(now.table.features, now.feature)
        return f"No cut on {name} is possible here.", "Choose another feature."
    if share_a_point(now.table.X[now.rows]):
        return "This node cannot be split:", "its rows share one point."
    least = now.limits.min_samples_leaf
    return "This node cannot be split:", f"no candidate leaves {least:,} rows on each side."
