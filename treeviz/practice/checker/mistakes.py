"""Naming the likely mistake. One is named only if it accounts for every trial that bears on it."""

import re
from collections.abc import Callable, Iterator, Sequence
from math import isnan
from typing import Any

from treeviz.practice.checker import slips
from treeviz.practice.checker.cases import Case
from treeviz.practice.checker.trials import Subject, Trial, agree, items_of, judge_split, number

Trials = Sequence[Trial]

CHANCE = 1e-4
ENOUGH = 5  # failures, before a pattern in them means anything
LOG_WARNING = "zero encountered in log"
LOG_OF_ZERO = "It takes the logarithm of 0. Leave out the classes that have no rows."
EMPTY_SIDE = "It tries a threshold that leaves one side with no rows. Skip any such threshold."
START = "Can every split beat the score that it starts from?"
TRAITS: dict[str, Callable[[Case], bool]] = {
    "It fails only where no threshold divides the rows. Return None there.": (
        lambda case: case.has_features and not case.gains
    ),
    "It fails only on a single row.": lambda case: len(case.y) == 1,
    "It fails only where all the rows have the same target.": lambda case: len(set(case.y)) == 1,
    "It fails only where no split gains anything. Return None there.": (
        lambda case: case.has_features and None in case.right
    ),
    "It fails only where a feature has one value, and so no threshold. Skip that feature.": (
        lambda case: any(len(set(column)) == 1 for column in case.columns)
    ),
    "It assumes two classes, 0 and 1. Use the classes that y holds.": (
        lambda case: not case.regression and max(case.y) > 1
    ),
    "It fails only where X has negative numbers.": (
        lambda case: any(min(column) < 0 for column in case.columns)
    ),
    "It fails only where X has fractions. Is a threshold rounded, or divided with //?": (
        lambda case: any(value % 1 for row in case.X for value in row)
    ),
}


def mistake(subject: Subject, shown: Trial, trials: Trials) -> str:
    """What explains the `shown` failure, if anything does. The most exact evidence comes first."""
    trials = [shown, *trials]
    if shown.fault == "raised":
        found = _from_error(shown, trials)
    elif shown.case.has_features:
        found = _from_splits(subject, shown, trials)
    else:
        found = _from_impurities(shown, trials)
    return next(found, "")


def _from_error(shown: Trial, trials: Trials) -> Iterator[str]:
    kind, said = type(shown.call.error), shown.call.problem.partition("\n")[0]
    if re.search("math domain error|expected a positive input", said):
        yield LOG_OF_ZERO
    alike = [trial for trial in trials if type(trial.call.error) is kind]
    yield from _from_traits(alike, trials)
    if re.search("ZeroDivision|empty|zero-size", said) and all(t.call.met_no_rows for t in alike):
        yield EMPTY_SIDE


def _from_traits(failures: Trials, trials: Trials) -> Iterator[str]:
    """What the failures' tables all have, and would not all have by chance."""
    for words, has in TRAITS.items():
        share = sum(has(trial.case) for trial in trials) / len(trials)
        if share ** len(failures) < CHANCE and all(has(trial.case) for trial in failures):
            yield words


def _from_splits(subject: Subject, shown: Trial, trials: Trials) -> Iterator[str]:
    # Where nothing can be gained, a function often has a separate fault of its own.
    plain = [each for each in trials if each.fault != "raised" and None not in each.case.right]
    failures = [trial for trial in plain if trial.fault]
    if failures:
        yield from _from_misreading(subject, plain)
    if shown.fault == "wrong":
        answered = [trial for trial in plain if trial.fault in ("", "wrong")]
        for words, scores in slips.of_split(shown.case.criterion):
            if _is_how_it_chooses(scores, shown, answered):
                yield words
    if shown.fault != "unreadable" and len(failures) >= ENOUGH:
        yield from _from_failures(subject, shown, failures)
    if shown.fault == "one-sided":
        yield EMPTY_SIDE
    gives_up = shown.fault == "wrong" and all(t.fault == "wrong" and not t.split for t in failures)
    if gives_up:
        yield from _from_dropped(plain, failures)
    yield from _from_traits([trial for trial in trials if trial.fault == shown.fault], trials)
    if gives_up:
        yield f"Its splits are right, but it gives up too soon. Does it have a limit? {START}"


def _from_dropped(plain: Trials, failures: Trials) -> Iterator[str]:
    """Which splits are lost by a function whose only fault is to return none."""
    if not (returned := [trial.split for trial in plain if trial.split]):
        yield f"It never returns a split. Is a return missing? {START}"
    is_first = [any(split and split[0] == 0 for split in t.case.right) for t in failures]
    if is_first and all(is_first) and all(feature for feature, _ in returned):
        yield (
            "It drops the best split when its feature is 0. Python takes 0 for false, so write "
            "“if feature is not None”, not “if feature”."
        )


def _is_how_it_chooses(scores: slips.Scores, shown: Trial, answered: Trials) -> bool:
    """Scores that tie everywhere would fit any function, so they must also force some failure."""
    forces = False
    for trial in answered:
        best = trial.case.best(its := scores(trial.case))
        # With no candidate of its own, it may fall back on any.
        if trial.split not in best and (its or trial is shown):
            return False
        forces |= not best & trial.case.right
    return forces and any(trial.split for trial in answered)


def _from_misreading(subject: Subject, plain: Trials) -> Iterator[str]:
    """The answers make sense, but not when they are read in the way that was asked."""

    def would_pass(read: Callable[[tuple[Any, ...]], Any]) -> bool:
        answers = ((t.case, read(items_of(t.call.returned))) for t in plain)
        return not any(judge_split(*answer, subject.left)[0] for answer in answers)

    other = "<" if subject.left == "<=" else "<="
    as_other = {judge_split(t.case, t.call.returned, other)[0] for t in plain}
    if "one-sided" in {t.fault for t in plain} - as_other and any(t.split for t in plain):
        yield (
            f"Its thresholds read as if rows with x {other} threshold go left. If your tree does "
            f'that, pass left="{other}". If not, return the point halfway between two values.'
        )
    if would_pass(lambda items: items[1::-1]):
        yield "The threshold comes before the feature. Return (feature, threshold)."
    if would_pass(lambda items: items[1:]):
        yield "Something comes before the feature. Return (feature, threshold) first."
    if would_pass(lambda items: [(number(each) or 0) - 1 for each in items[:1]] + [*items[1:]]):
        yield "Features are counted from 1. Count them from 0."


def _from_failures(subject: Subject, shown: Trial, failures: Trials) -> Iterator[str]:
    """What the wrong splits have in common."""
    if all(map(_took_log_of_zero, [shown, *failures])):
        yield LOG_OF_ZERO
    if all(map(_is_at_equal_values, [shown, *failures])):
        yield "It cuts between two equal values, which no threshold can part. Skip those places."
    # Equal values are another matter, so only one column of different values is put in order.
    single = [t.case for t in failures if t.case.size == (len(set(t.case.X)), 1)]
    ordered = (subject.trial(case.in_order()) for case in [shown.case, *single])
    if len(single) >= ENOUGH and not any(trial.fault for trial in ordered):
        yield "It is right once the rows are in order. Sort each feature, and y along with it."


def _took_log_of_zero(trial: Trial) -> bool:
    """NumPy says so, and a class is absent from a side of the split taken or of a right one."""
    case = trial.case
    sides = (side for split in {trial.split, *case.right} if split for side in case.sides[split])
    lacks = any(len(set(side)) <= max(*case.y, 1) for side in sides)
    return lacks and LOG_WARNING in trial.call.warnings


def _is_at_equal_values(trial: Trial) -> bool:
    items = items_of(trial.call.returned)
    threshold = number(items[1]) if len(items) > 1 else None
    return any(column.count(threshold) > 1 for column in trial.case.columns)


def _from_impurities(shown: Trial, trials: Trials) -> Iterator[str]:
    if shown.fault == "unreadable":
        return
    given = [(t.case, value) for t in trials if (value := number(t.call.returned)) is not None]
    if isnan(given[0][1]) and LOG_WARNING in shown.call.warnings:
        yield LOG_OF_ZERO
    for words, slip in slips.of_impurity(shown.case.criterion):
        if all(agree(value, slip(case.y)) for case, value in given):
            yield words
    if all(
        value == round(value, 3) and abs(value - case.impurity) < 0.051 for case, value in given
    ):
        yield "It is rounded, which can make different splits tie. Round only what you print."
    yield from _from_traits([trial for trial in trials if trial.fault == "wrong"], trials)
