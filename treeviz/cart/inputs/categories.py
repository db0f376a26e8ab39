"""Telling which values are the same category."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from decimal import Decimal

from .values import NUMBER, folded, plain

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
        is_number = not isinstance(value, str) and NUMBER.fullmatch(name)
        if name in exact and not is_number:
            codes.append(exact[name])
            continue
        alike = alike or _by_meaning(names)
        found = alike.get(Decimal(name) if is_number else folded(name), [])
        if is_number and len(found) > 1:
            first, second = (names[code] for code in found[:2])
            raise ValueError(f'{name} could be "{first}" or "{second}"')
        codes.append(found[0] if len(found) == 1 else UNSEEN)
    return codes


def _by_meaning(names: Sequence[str]) -> dict[str | Decimal, list[int]]:
    """The positions of the names that each folded text, and each number, could stand for."""
    meanings: dict[str | Decimal, list[int]] = defaultdict(list)
    for code, name in enumerate(map(folded, names)):
        meanings[name].append(code)
        if NUMBER.fullmatch(name):
            meanings[Decimal(name)].append(code)
    # Where they are all that a column holds, true and false are the same as 1 and 0.
    if meanings.keys() <= TRUTH.keys():
        return {**meanings, **{Decimal(bit): meanings[word] for word, bit in TRUTH.items()}}
    if set(names) <= {"0", "1"}:
        return {**meanings, **{word: meanings[Decimal(bit)] for word, bit in TRUTH.items()}}
    return meanings
