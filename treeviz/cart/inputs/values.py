"""Single values: what one means, and how one is written."""

import re
from datetime import timedelta
from decimal import Decimal
from math import inf
from numbers import Real
from typing import Any

import numpy as np

NUMBER = re.compile(r"[-+]?((\d+\.?\d*|\.\d+)(e[-+]?\d{1,4})?|inf)", re.ASCII | re.IGNORECASE)
BLANKS = frozenset({"", "?", "-", "na", "n/a", "nan", "nat", "null", "<na>"})


def plain(value: object, digits: int | None = None) -> str:
    """A value as one would write it: 2 for 2.0, and 0.00001 for 1e-05.

    A float reads back as exactly itself, unless it is rounded to `digits` significant digits.
    """
    if not isinstance(value, float | np.floating):
        return str(value)
    number: Any = value if digits is None else float(f"{value:.{digits}g}")
    if number == 0:
        return "0"
    if 1e-9 <= abs(number) < 1e16:
        return np.format_float_positional(number, trim="-")
    return str(number)


def folded(text: str) -> str:
    """Text without the differences that a reader overlooks: case and spacing."""
    return " ".join(text.split()).casefold()


def is_missing(value: object) -> bool:
    try:
        return value is None or bool(value != value)
    except TypeError:  # pandas' NA is neither equal nor unequal to itself
        return True


def is_blank(value: object) -> bool:
    """Whether this is text that stands for no value, such as "" or "NA"."""
    return isinstance(value, str) and value.strip().lower() in BLANKS


def as_number(value: Any) -> float | None:
    """The number that a value is or spells, if any. A duration counts in days."""
    if isinstance(value, float):
        return value
    if isinstance(value, str):
        return float(value) if NUMBER.fullmatch(value.strip()) else None
    if isinstance(value, np.floating):  # a float32 means the decimal that it prints as
        return float(str(value))
    if isinstance(value, timedelta | np.timedelta64):
        return float(np.timedelta64(value, "us") / np.timedelta64(1, "D"))
    if not isinstance(value, Real | Decimal | np.bool_):
        return None
    try:
        return float(value)
    except OverflowError:
        return inf


def typed_number(text: str) -> float:
    """A number as a person types it, with a point or a comma for the decimal mark."""
    spelled = text.strip().replace("−", "-")
    if re.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}", spelled):
        whole, fraction = spelled.replace(",", ""), spelled.replace(",", ".")
        raise ValueError(f"{spelled} could be {whole} or {fraction}. Type the one that you mean.")
    number = as_number(spelled.replace(",", "."))
    if number is None or abs(number) == inf:
        raise ValueError(f'"{text.strip()}" is not a number. Type one such as 3.5 or 1200.')
    return number
