"""Numbers as people write them: 1,234.5, 1.234,5, −3, (12), $5, 40 %."""

import re
from contextlib import suppress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from treeviz.cart.arrays import Floats

from .grid import Cells

GLANCE = 200  # cells looked at before work is spent on a whole column
UNIT = r"[$€£¥₹%]"
PLAIN = r"^[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?$"
EITHER_WAY = r"^[+-]?[1-9]\d{0,2}[.,]\d{3}$"  # a thousand times more under one mark
REWRITES = [
    (rf"\s?{UNIT}\s?", ""),
    ("[−–]", "-"),
    (r"^\(([\d.,]+)\)$", r"-\1"),
    (r"^([\d.,]+)-$", r"-\1"),
    (r"[ '’](\d{3})", r"\1"),
]
MARKS = {".": "point", ",": "comma"}
OTHER = {".": ",", ",": "."}


def read_numbers(cells: Cells, mark: str) -> Floats:
    """Each cell's number, or NaN. The decimal `mark` settles only cells such as 3,750."""
    if (numbers := read_plain(cells, mark)) is not None:
        return numbers
    cells = _bare(cells)
    for group in ",.":
        grouped = pc.match_substring_regex(cells, _grouped(group))
        if group == mark:
            grouped = pc.and_not(grouped, pc.match_substring_regex(cells, EITHER_WAY))
        cells = pc.if_else(grouped, pc.replace_substring(cells, group, ""), cells)
    cells = pc.replace_substring(cells, ",", ".")
    return _cast(pc.if_else(pc.match_substring_regex(cells, PLAIN), cells, None))


def read_plain(cells: Cells, mark: str) -> Floats | None:
    """The quick way, or None unless every cell is a bare number written with `mark`."""
    with suppress(pa.ArrowInvalid):
        for part in cells[:GLANCE], cells:  # a cast that fails is slow to say so
            if mark == ",":
                part = pc.replace_substring(pc.replace_substring(part, ".", "?"), ",", ".")
            numbers = _cast(part)
        return numbers
    return None


def shown_mark(cells: Cells) -> str | None:
    """The decimal mark that most cells give away, as 1,5 and 1.234,567 do and 1,234 does not."""
    cells = _bare(cells)
    cells = cells.filter(pc.invert(pc.match_substring_regex(cells, EITHER_WAY)))

    def votes(mark: str) -> int:
        pattern = rf"^[+-]?\d*[{mark}]\d+([eE][+-]?\d+)?$|{_grouped(OTHER[mark])}"
        return int(pc.match_substring_regex(cells, pattern).true_count)

    points, commas = votes("."), votes(",")
    return None if points == commas else "." if points > commas else ","


def either_way(cells: Cells) -> str | None:
    """The first cell whose number depends on the decimal mark."""
    found = cells.filter(pc.match_substring_regex(_bare(cells), EITHER_WAY))
    return found[0].as_py() if len(found) else None


def without_unit(cells: Cells) -> Cells:
    """12 for "12 kg", if the column has no other word."""
    found = (
        re.fullmatch(r"[-\d.,]+( [^\d\s]{1,8})", cell or "") for cell in cells[:GLANCE].to_pylist()
    )
    units = {match[1] for match in found if match}
    if len(units) != 1:
        return cells
    bare = pc.replace_substring(cells, units.pop(), "")
    return cells if pc.match_substring_regex(bare, r"\pL").true_count else bare


def mixes_units(cells: Cells) -> bool:
    """Whether there are both $5 and €5, say, which cannot share an axis."""
    units = pc.extract_regex(cells, f"(?P<unit>{UNIT})").drop_null().field("unit")
    return len(units.unique()) > 1


def looks_numeric(cell: str) -> bool:
    return re.fullmatch(rf"(?=\D*\d)([-+−–(\d\s.,'’)]|{UNIT})+([eE][+-]?\d+)?", cell) is not None


def _grouped(group: str) -> str:
    """The pattern of a number with `group` between its thousands, or its lakhs and crores."""
    return rf"^[+-]?[1-9]\d{{0,2}}([{group}]\d{{2,3}})*[{group}]\d{{3}}([{OTHER[group]}]\d*)?$"


def _bare(cells: Cells) -> Cells:
    """Without units, spaces between thousands, and unusual digits or minus signs."""
    if not pc.match_substring_regex(cells, r"[^\d.,-]|-$").true_count:
        return cells
    cells = pc.utf8_normalize(cells, "NFKC")
    for pattern, replacement in REWRITES:
        cells = pc.replace_substring_regex(cells, pattern, replacement)
    return cells


def _cast(cells: Cells) -> Floats:
    numbers = cells.cast(pa.float64()).to_numpy(zero_copy_only=False)
    return np.where(np.isfinite(numbers), numbers, np.nan)
