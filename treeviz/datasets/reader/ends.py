"""Where the data begins and ends.

A row at the top or the bottom is not data when most of its cells are unlike their columns, or when
it sums up the other rows. Where a real row could do the same by chance, it is only doubtful.
"""

import re
from enum import IntEnum
from itertools import takewhile

from treeviz.cart.arrays import Ints

from .body import Body, Look, Row

TOTAL = re.compile(r"(grand |sub)?(tota(ls?|le|al|ux)|sum|summe|gesamt|итого|合[计計])( \(.*)?:?")
AVERAGE = re.compile(r"\b(average|avg|mean|median?|moyenne|mittelwert|durchschnitt)\b")
EXTREME = re.compile(r"m(ax|in)(imum)?\.?")
DEEPEST = 12  # how many full rows at either end may be other than data
MANY_NEW = 3  # more new categories than a real row brings


class Verdict(IntEnum):
    DATA = 0
    DOUBTFUL = 1
    NOT_DATA = 2


def trimmed(body: Body, rows: Ints) -> tuple[Ints, list[int]]:
    """The rows without those at their start that are not data, and the kept rows in doubt."""
    near = list(takewhile(body.cells.__contains__, rows[:-2].tolist()))
    near = near[: DEEPEST + len(set(near) - set(body.full))]
    judged = [Row(body, number, rows[at + 1 :]) for at, number in enumerate(near)]
    # The deepest cut is tried first, since a mean must be judged without the total beyond it.
    cut = len(near)
    while cut and not _ends_the_notes(judged[cut - 1], near[: cut - 1]):
        cut -= 1
    doubts = [row for row in judged[cut : cut + 1] if _verdict(row) is Verdict.DOUBTFUL]
    doubts += [row for row in judged[cut:] if _verdict(row) is Verdict.NOT_DATA]
    return rows[cut:], [row.number for row in doubts]


def _ends_the_notes(row: Row, beyond: list[int]) -> bool:
    """Whether to skip a row and all those beyond it, which may settle a doubt about it."""
    if _is_plain_data(row):
        return False
    outer = [Row(row.body, number, row.rest) for number in beyond]
    summaries = sum(bool(each.numbers) for each in [row, *outer])
    if any(map(_is_plain_data, outer)) or summaries >= len(row.rest):  # the data is the larger part
        return False
    if _verdict(row) is Verdict.NOT_DATA:
        return True
    if row.numbers:  # a total that adds up without them shows that they are not data
        return any(map(_adds_up, outer))
    return not row.categories and Verdict.NOT_DATA in map(_verdict, outer)


def _adds_up(row: Row) -> bool:
    return row.sums_up and all(figure.total or figure.beyond_chance for figure in row.figures)


def _is_plain_data(row: Row) -> bool:
    """Many real rows hold a median or a maximum. That tells only beside a clearer summary."""
    may_sum_up = row.sums_up and row.looks[0] is not Look.LIKE
    return _verdict(row) is Verdict.DATA and not may_sum_up


def _verdict(row: Row) -> Verdict:
    verdict = max(_by_looks(row), _by_sums(row))
    # A row that holds one of the usual categories is never put out.
    return min(verdict, Verdict.DOUBTFUL) if row.categories else verdict


def _by_looks(row: Row) -> Verdict:
    cells = len(row.looks) + (1 if row.apart else 0)  # standing apart counts as one odd cell
    if row.like + row.free >= cells / 2:
        odd_label = row.looks[:1] == [Look.UNLIKE] and not row.categories
        return Verdict.DOUBTFUL if odd_label else Verdict.DATA
    # Real rows have gaps and new categories too, so the row's place or its words must also tell.
    if row.apart or row.looks[-1] is Look.GAP:
        return _not_data_if(row.unlike >= row.like)
    if row.like:
        return Verdict.DOUBTFUL
    second_header = row.above and row.words > 0
    return _not_data_if(second_header or row.unlike > row.free or row.new >= MANY_NEW)


def _by_sums(row: Row) -> Verdict:
    if TOTAL.fullmatch(row.label):
        return _not_data_if(bool(row.numbers))
    if not row.sums_up:
        return Verdict.DATA
    if AVERAGE.search(row.label) or sum(figure.beyond_chance for figure in row.figures) > row.new:
        return Verdict.NOT_DATA
    total, means = any(f.total for f in row.figures), sum(f.mean for f in row.figures)
    if row.looks[0] is Look.LIKE and not row.apart:  # it has no label, not even a gap for one
        return Verdict.DOUBTFUL if total else Verdict.DATA
    if total or EXTREME.fullmatch(row.label) or means > len(row.figures) / 2:
        return _not_data_if(row.apart or row.looks[0] is not Look.FREE)  # Max may be a pupil
    return Verdict.DOUBTFUL if means else Verdict.DATA


def _not_data_if(sure: bool) -> Verdict:
    return Verdict.NOT_DATA if sure else Verdict.DOUBTFUL
