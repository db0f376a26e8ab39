"""How much room text takes where there is no browser to ask, and lines that fit a label."""

import re
import unicodedata
from math import isqrt

from treeviz.figures.text import wrap

FONT = "Helvetica, Arial, 'Liberation Sans', sans-serif"  # the three have the same widths
BOLDER = 0.06  # what bold adds to a letter, in ems
LINE = 18  # letters; a long text gets longer lines, so that its box does not become a tower
LETTER = 0.75  # in ems: a line is broken inside a word only if its letters average more

# Widths in ems, rounded up.
_ALIKE = {
    0.23: "'ijlιłі",
    0.28: " !,./:;I[\\]ft|Ιı",
    0.34: "()-`r{}²",
    0.44: '"*ζτгк°',
    0.5: "Jcksvxyzγεκλνξςзстух",
    0.56: "#$0123456789?L^_abdeghnopquΓδηθουχГавеийнопрчьэя≤≥đ",
    0.62: "+<=>FTZ~ΖΣΤαβμρЗКТбдлц×−ßøµ",
    0.67: "&ABEKPSVXYΑΒΔΕΚΛΞΡΥΧσφАБВЕЛРУХЧЬжъ",
    0.73: "CDHNRUwΗΝΠπψДИЙНПСЭЯм",
    0.78: "GOQΘΟΩОЦ",
    0.84: "MmΜΦΨωМФЪфшщыю",
    0.95: "%WЖШЫ",
}
_UNWRITABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


class _Widths(dict[str, float]):
    def __missing__(self, sign: str) -> float:
        """Other scripts come from whichever font the reader has, so they get room to spare."""
        kind = unicodedata.category(sign)
        if kind in ("Mn", "Me", "Cf"):  # accents and joiners
            return 0
        if (base := unicodedata.normalize("NFD", sign)[0]) in self:
            return self[base] + 0.05
        if unicodedata.bidirectional(sign) in ("R", "AL"):
            return 0.8
        return 1.35 if kind == "So" else 1.05


_WIDTHS = _Widths({sign: ems for ems, signs in _ALIKE.items() for sign in signs})


def width(line: str, bold: bool = False) -> float:
    """In ems."""
    return sum(map(_WIDTHS.__getitem__, line)) + BOLDER * bold * len(line)


def writable(text: str) -> str:
    """On one line, and with a visible sign for each character that XML cannot hold."""
    return _UNWRITABLE.sub(lambda found: " " if found[0] in "\t\n\r" else "\ufffd", text)


def folded(text: str) -> str:
    """All of a text, in lines for a label. They break between words where there are any."""
    text = writable(text)
    if len(text) <= LINE and text.isascii():
        return text
    most = max(LINE, 3 * isqrt(len(text)))
    return "\n".join(_broken(line, LETTER * most) for line in wrap(text, most).split("\n"))


def _broken(line: str, ems: float) -> str:
    """In pieces of even length."""
    whole = width(line)
    if whole <= ems:
        return line
    each, used, pieces = whole / -(-whole // ems), 0.0, [""]
    for sign in line:
        if used >= each * len(pieces) and _WIDTHS[sign]:
            pieces.append("")
        pieces[-1] += sign
        used += _WIDTHS[sign]
    return "\n".join(pieces)
