"""A Dataset as a CSV that is safe to open in a spreadsheet."""

import re

from treeviz.cart import plain
from treeviz.datasets import Dataset

# Where a cell would begin as a formula, also for a spreadsheet that splits at semicolons or tabs.
FORMULA = re.compile(r"""(^|[;\t\r\n])(?=[\s"]*[=+\-@＝＋－＠])""")


def to_csv(data: Dataset) -> bytes:
    """The features, then the target. An apostrophe marks text that would run as a formula."""
    frame = data.X.copy()
    frame[data.y.name] = data.y
    for name in frame.select_dtypes(exclude=["number", "datetime", "bool"]):
        frame[name] = frame[name].astype("category").map(_as_text, na_action="ignore")
    frame = frame.rename(columns=_as_text)
    return frame.to_csv(index=False, float_format=plain).encode("utf-8-sig")


def _as_text(cell: object) -> object:
    return FORMULA.sub(r"\1'", cell) if isinstance(cell, str) else cell
