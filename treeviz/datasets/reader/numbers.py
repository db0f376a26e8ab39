"""Numbers as people write them: 1,234.5, 1.234,5, −3, (12), $5, 40 %, 152cm."""

import re
from collections import Counter
from contextlib import suppress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from treeviz.cart.arrays import Floats

from .grid import Cells

MARKS = {".": "point", ",": "comma"}
OTHER = {".": ",", ",": "."}
MONEY = r"[A-Z]{0,2}[$£¥\u20a0-\u20bf]|USD|EUR|GBP|CHF"
UNIT = rf"{MONEY}|[%‰°]|°?[^\W\d_²³¹¼-¾⁰-⓿][^\d\s()+-]{{0,9}}"  # the ² of 10² is no unit
WHOLE = r"\d+|[1-9]\d{0,2}(?:[,\s'’]\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3}"  # or in lakhs and crores
NUMBER = re.compile(
    rf"\+?(?P<minus>[-−–(])?(?:(?P<before>%|{MONEY})\s?(?P<late>[-−–(])?)?"
    rf"(?P<digits>(?:(?:{WHOLE})(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?)"
    rf"(?P<trailing>(?<=\.\d\d)-)?\s?(?P<after>{UNIT})?\)?"  # 4.50- is a debt, but 4- is a grade
)
GAPS = re.compile(r"[,\s'’]")
TO_POINT = {".": str.maketrans("．，－", ".,-"), ",": str.maketrans(".,．，－", ",.,.-")}


def number(text: str, mark: str) -> tuple[float, str | None]:
    """The number that a text spells with that decimal mark, and its unit; or NaN and None."""
    found = NUMBER.fullmatch(text.translate(TO_POINT[mark]))
    if not found or text.count("(") != text.count(")"):
        return np.nan, None
    minus, before, late, digits, trailing, _ = found.groups("")
    value, unit = float(GAPS.sub("", digits)), before + text[slice(*found.span("after"))]
    if len(unit) > 3:  # "days" is "day", but "ms" is not "m"
        unit = unit.rstrip("s")
    return (-value if minus or late or trailing else value), unit


def read_numbers(cells: Cells, mark: str) -> tuple[Floats, str]:
    """The numbers that are written with `mark` and the commonest unit, else NaN; and that unit."""
    with suppress(pa.ArrowInvalid):  # the quick way, for bare numbers
        for part in cells[:200], cells:  # a cast that fails is slow to say so
            if mark == ",":
                part = pc.replace_substring(pc.replace_substring(part, ".", "?"), ",", ".")
            numbers = part.cast(pa.float64()).to_numpy(zero_copy_only=False)
        return np.where(np.isfinite(numbers), numbers, np.nan), ""
    read = [number(text or "", mark) for text in cells.to_pylist()]
    units = [unit for unit, _ in Counter(u for _, u in read).most_common() if unit is not None]
    # A bare number is as good as one with a currency sign, or as 0 kg, but not as 12 k or 40%.
    money = [unit for unit in units if re.fullmatch(MONEY, unit)]
    alike = [money[0], ""] if money else units[:1] or [""]
    numbers = np.array([value if unit in alike or not value else np.nan for value, unit in read])
    return np.where(np.isfinite(numbers), numbers, np.nan), alike[0]


def shown_mark(cells: Cells) -> str | None:
    """The decimal mark under which more cells are numbers: 1,5 shows one, and 1,500 does not."""
    texts = marked(cells).to_pylist()
    points, commas = (sum(number(text, mark)[1] is not None for text in texts) for mark in MARKS)
    if points == commas:
        return None
    return "." if points > commas else ","


def marked(cells: Cells) -> Cells:
    """Those with a point or a comma before a digit."""
    return cells.filter(pc.match_substring_regex(cells, r"[.,]\d"))
