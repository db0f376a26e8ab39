"""Numbers as people write them: 1,234.5, 1.234,5, −3, (12), $5, 40 %, 152cm."""

import re
from contextlib import suppress

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from treeviz.cart.arrays import Floats

from .grid import Cells, glance

MARKS = {".": "point", ",": "comma"}
OTHER = {".": ",", ",": "."}
DIGITS = r"(?P<digits>[.,]?\d(?:[\d.,]|[ '’]\d)*(?:[eE][-+]?\d+)?)"
MONEY = r"[A-Z]{0,2}[$£¥\u20a0-\u20bf]|USD|EUR|GBP|CHF"
UNIT = rf"{MONEY}|[%‰°]|°?[^\W\d_²³¹¼-¾⁰-⓿][\w/.]{{0,9}}"
# What may stand around a number's digits, which the 0 stands for.
FRAME = re.compile(rf"[-+−–(]? ?(?:({MONEY}|%) ?[-−–(]?0|0 ?({UNIT})?)\)?")


def read_numbers(cells: Cells, mark: str) -> tuple[Floats, str]:
    """The numbers that are written with `mark` and the commonest unit, else NaN; and that unit."""
    with suppress(pa.ArrowInvalid):  # the quick way, for bare numbers
        for part in glance(cells), cells:  # a cast that fails is slow to say so
            numbers = _cast(part if mark == "." else pc.replace_substring(part, ".", "?"), mark)
        return numbers, ""
    digits, frames = _parts(cells)
    digits = pc.if_else(pc.match_substring_regex(digits, _spelling(mark)), digits, None)
    numbers = _cast(pc.replace_substring_regex(digits, f"[{OTHER[mark]} '’]", ""), mark)
    coded = frames.fill_null("").dictionary_encode()
    meanings = pd.DataFrame(map(_meaning, coded.dictionary.to_pylist()), columns=["sign", "unit"])
    signs, units = meanings.sign.to_numpy()[coded.indices], meanings.unit.take(coded.indices)
    # A bare number is as good as one with a currency sign, or as 0 kg, but not as 12 k or 40%.
    money = [unit for unit in meanings.unit.dropna() if re.fullmatch(MONEY, unit)]
    unit = next(iter([*money, *units.mode()]), "")
    same = units.isin([unit, ""] if money else [unit]) | (numbers == 0)
    return np.where(same, numbers * signs, np.nan), unit


def shown_mark(cells: Cells) -> str | None:
    """The decimal mark under which more cells are numbers: 1,5 shows one, and 1,500 does not."""
    if len(marked := cells.filter(pc.match_substring_regex(cells, r"\d[.,]|[.,]\d"))) == 0:
        return None
    digits, _ = _parts(marked)
    points, commas = (pc.match_substring_regex(digits, _spelling(m)).true_count for m in MARKS)
    return None if points == commas else "." if points > commas else ","


def _spelling(mark: str) -> str:
    """The pattern of a number, with its thousands, or its lakhs and crores, set apart or not."""
    gap = f"[{OTHER[mark]} '’]"
    whole = rf"\d+|[1-9]\d{{0,2}}({gap}\d{{3}})+|[1-9]\d?([{OTHER[mark]}]\d\d)+{gap}\d{{3}}"
    return rf"^(({whole})([{mark}]\d*)?|[{mark}]\d+)([eE][-+]?\d+)?$"


def _parts(cells: Cells) -> tuple[Cells, Cells]:
    """Each cell's digits and the frame around them, or nulls if it has no one run of digits."""
    if pc.string_is_ascii(cells).false_count:
        raised = pc.match_substring_regex(cells, r"\p{No}")  # normalised, 10² would be 102
        cells = pc.if_else(raised, cells, pc.utf8_normalize(cells, "NFKC"))
    before, digits, after = pc.extract_regex(cells, rf"^(?P<a>\D*?){DIGITS}(?P<z>\D*)$").flatten()
    return digits, pc.binary_join_element_wise(before, after, "0")


def _meaning(frame: str) -> tuple[float, str | None]:
    """The sign and the unit that a frame gives. One year and two years have the same unit."""
    if not (found := FRAME.fullmatch(frame)) or frame.count("(") != frame.count(")"):
        return np.nan, None
    unit = re.sub(r"(?<=[a-z]{3})s$", "", found[1] or found[2] or "")
    return -1.0 if re.search("[-−–(]", frame) else 1.0, unit


def _cast(cells: Cells, mark: str) -> Floats:
    cells = cells if mark == "." else pc.replace_substring(cells, ",", ".")
    numbers = cells.cast(pa.float64()).to_numpy(zero_copy_only=False)
    return np.where(np.isfinite(numbers), numbers, np.nan)
