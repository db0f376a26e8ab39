"""Where the data begins and ends.

A row at the top or the bottom belongs to the table when it looks like the body. It does not when
it is a *note*, most of whose cells are unlike their columns, or a *summary* of the other rows.
Real rows do both now and then, so each has two tests. A row that surely is one is skipped, and a
row that only may be one is kept and pointed at.
"""

import re
from itertools import takewhile

from treeviz.cart.arrays import Ints

from .body import Body, Look, Row

TOTAL = re.compile(r"(grand |sub)?(tota(ls?|le|al|ux)|sum|summe|gesamt|итого|合[计計])( \(.*)?:?")
AVERAGE = re.compile(r"\b(average|avg|mean|median?|moyenne|mittelwert|durchschnitt)\b")
EXTREME = re.compile(r"m(ax|in)(imum)?\.?")
DEEPEST = 12  # how many full rows at either end may be other than data
MANY_NEW = 3  # more new categories than a real row brings


def trimmed(body: Body, rows: Ints) -> tuple[Ints, list[int]]:
    """The rows without those at their start that are not data, and the kept rows in doubt."""
    near = list(takewhile(body.cells.__contains__, rows[:-2].tolist()))
    near = near[: DEEPEST + len(set(near) - set(body.full))]
    judged = [Row(body, number, rows[at + 1 :]) for at, number in enumerate(near)]
    # The deepest cut is tried first, since a mean must be judged without the total beyond it.
    cut = len(near)
    while cut and not _can_go(judged[cut - 1], beyond=near[: cut - 1]):
        cut -= 1
    # Point at a suspect on the very edge, and at a sure note or summary that has data beyond it.
    doubts = [*filter(_is_suspect, judged[cut : cut + 1]), *filter(_is_no_data, judged[cut + 1 :])]
    return rows[cut:], [row.number for row in doubts]


def _can_go(row: Row, beyond: list[int]) -> bool:
    """Whether to skip a row and all those beyond it, each judged beside the rows that stay."""
    if _is_plain_data(row):
        return False
    outer = [Row(row.body, number, row.rest) for number in beyond]
    if any(map(_is_plain_data, outer)):
        return False
    if sum(bool(each.numbers) for each in [row, *outer]) >= len(row.rest):
        return False  # the data is the larger part: of few rows, any may pass for a summary
    if _is_no_data(row):
        return True
    # The rows beyond may settle a doubt: a total that adds up without this row, or, if it has
    # neither a number nor a usual category, any row that is surely no data.
    if row.numbers:
        return any(map(_adds_up, outer))
    return not row.categories and any(map(_is_no_data, outer))


def _is_no_data(row: Row) -> bool:
    """A row that holds one of the usual categories is never put out."""
    return not row.categories and (_is_note(row) or _is_summary(row))


def _is_suspect(row: Row) -> bool:
    return _may_be_note(row) or _is_summary(row) or _may_be_summary(row)


def _is_plain_data(row: Row) -> bool:
    """Many real rows hold a median or a maximum, so that is no suspicion. Nor is it plain."""
    return not _is_suspect(row) and not (_holds_statistics(row) and _has_label(row))


# Notes: titles, units, second headers, sources and signatures.


def _is_note(row: Row) -> bool:
    """Real rows have gaps and new categories too, so the row's place or its words must tell."""
    if not _is_mostly_unlike(row):
        return False
    if row.apart or row.looks[-1] is Look.GAP:  # the last cell is usually the target
        return row.unlike >= row.like
    names_numbers = row.above and row.words > 0  # below the data, the word may be "absent"
    return not row.like and (names_numbers or row.unlike > row.free or row.new >= MANY_NEW)


def _may_be_note(row: Row) -> bool:
    begins_oddly = row.looks[:1] == [Look.UNLIKE] and not row.categories
    return begins_oddly or _is_mostly_unlike(row)


def _is_mostly_unlike(row: Row) -> bool:
    """Standing apart counts as one more cell that is unlike the body."""
    usual = row.like + row.free
    return len(row.looks) - usual + row.apart > usual


# Summaries: totals, averages and the like.


def _is_summary(row: Row) -> bool:
    """Its numbers match the columns', and its label or the match itself rules out chance."""
    if TOTAL.fullmatch(row.label):
        return bool(row.numbers)
    if not _holds_statistics(row):
        return False
    if AVERAGE.search(row.label) or sum(each.beyond_chance for each in row.matches) > row.new:
        return True
    stands_out = row.apart or row.looks[0] not in (Look.LIKE, Look.FREE)  # Max may be a pupil
    are_means = _most([each.mean for each in row.matches])
    return stands_out and (_has_total(row) or are_means or bool(EXTREME.fullmatch(row.label)))


def _may_be_summary(row: Row) -> bool:
    if TOTAL.fullmatch(row.label):
        return True
    if not _holds_statistics(row):
        return False
    has_hint = any(each.mean for each in row.matches) or bool(EXTREME.fullmatch(row.label))
    return _has_total(row) or (has_hint and (row.apart or _has_label(row)))


def _holds_statistics(row: Row) -> bool:
    return _most([each.statistic for each in row.matches])


def _has_total(row: Row) -> bool:
    return any(each.total for each in row.matches)


def _adds_up(row: Row) -> bool:
    """Whether all its numbers are such as one row more or less would have changed."""
    return bool(row.matches) and all(each.total or each.beyond_chance for each in row.matches)


def _has_label(row: Row) -> bool:
    """Whether it begins with something other than a number or a usual category, if only a gap."""
    return row.looks[0] is not Look.LIKE


def _most(answers: list[bool]) -> bool:
    return sum(answers) > len(answers) / 2
