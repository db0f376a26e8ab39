"""Users' words: tidying them, matching them, and quoting them in notices and errors."""

import unicodedata
from collections.abc import Sequence

from treeviz.datasets.dataset import TableError

LONGEST = 80


def tidy(text: str) -> str:
    """Text on one line, without the differences that nobody can see."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def position_of(wanted: object, names: Sequence[str], noun: str) -> int:
    """Where a name is, whatever its letter case and padding."""
    name = tidy(str(wanted))
    alike = [at for at, other in enumerate(names) if tidy(other).casefold() == name.casefold()]
    if not alike:
        raise TableError(f"There is no {noun} {quoted(name)}. Choose from {listed(names, 30)}.")
    return next((at for at in alike if names[at] == name), alike[0])


def quoted(text: object) -> str:
    text = str(text)
    return f"“{text}”" if len(text) <= LONGEST else f"“{text[:LONGEST]}…”"


def listed(texts: Sequence[object], most: int = 5) -> str:
    rest = f" and {len(texts) - most:,} more" if len(texts) > most else ""
    return ", ".join(map(quoted, texts[:most])) + rest


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
