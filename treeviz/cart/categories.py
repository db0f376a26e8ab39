"""Telling which values are the same category."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from decimal import Decimal

from .values import NUMBER, as_number, folded, is_bool, plain

UNSEEN = -1  # the code of a category or class that the training data did not have
TRUTH = {"false": 0, "true": 1}


def identity(name: str) -> str:
    """What makes a name its own category: all of it, except that True, TRUE and true are one."""
    return lower if (lower := name.lower()) in TRUTH else name


def codes_of(values: Iterable[object], names: Sequence[str]) -> list[int]:
    """Each value's position in `names`, or UNSEEN.

    Two programs that read one file may give " yes" or "Yes", True or "true", and 7 or "007". So a
    value that is not among the names takes the one name that means the same, if there is one.
    """
    exact = {name: code for code, name in enumerate(names)}
    alike: dict[str | Decimal, list[int]] = {}
    codes = []
    for value in values:
        name = plain(value)
        is_number = not isinstance(value, str) and as_number(value) is not None
        if name in exact and not is_number:
            codes.append(exact[name])
            continue
        alike = alike or _by_meaning(names)
        by_number = is_number and not is_bool(value) and NUMBER.fullmatch(name)
        found = alike.get(Decimal(name) if by_number else folded(name), [])
        if by_number and len(found) > 1:
            first, second = (names[code] for code in found[:2])
            raise ValueError(f'{name} could be "{first}" or "{second}"')
        codes.append(found[0] if len(found) == 1 else exact.get(name, UNSEEN))
    return codes


def _by_meaning(names: Sequence[str]) -> dict[str | Decimal, list[int]]:
    meanings: dict[str | Decimal, list[int]] = defaultdict(list)
    only_truth = all(folded(name) in TRUTH for name in names)
    for code, name in enumerate(map(folded, names)):
        meanings[name].append(code)
        if only_truth:  # in an array of numbers they are 0 and 1
            meanings[Decimal(TRUTH[name])].append(code)
        elif NUMBER.fullmatch(name):
            meanings[Decimal(name)].append(code)
    return meanings
