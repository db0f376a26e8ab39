"""From the bytes of a CSV, TSV or other delimited file to rows of cells."""

import codecs
import csv
import io
import re
from collections import Counter
from collections.abc import Iterator

from charset_normalizer import from_bytes

from treeviz.datasets import TableError

from .grid import MOST_ROWS, SPARE_ROWS
from .wording import Notice, Rank, quoted

# Commas also occur in numbers, and spaces in names, so those two lose a tie.
SEPARATORS = {"\t": "tab", ";": "semicolon", "|": "bar", ",": "comma", " ": "space"}
ENCODINGS = {
    "utf-8": "Unicode (UTF-8)",
    "utf-16": "Unicode (UTF-16)",
    "cp1252": "Western European (Windows-1252)",
    "iso8859-1": "Western European (Latin-1)",
    "mac-roman": "Western European (Mac)",
    "cp1250": "Central European (Windows-1250)",
    "cp1251": "Cyrillic (Windows-1251)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "cp932": "Japanese (Shift JIS)",
    "gb18030": "Chinese (GB 18030)",
    "cp949": "Korean (Windows-949)",
}
LONGEST_LINE = 2**20


def decode(raw: bytes, encoding: str | None) -> tuple[str, str, list[Notice]]:
    """The text with plain line ends, its encoding, and a notice if that is a guess."""
    try:
        used = codecs.lookup(encoding or _fitting(raw)).name
        text = raw.decode(used).removeprefix("\ufeff")
        text.encode()  # some codecs give halves of characters
    except (LookupError, TypeError):
        raise TableError(f"There is no encoding {quoted(encoding)}. Try cp1252.") from None
    except ValueError:
        raise TableError(f"The file is not in the encoding {quoted(encoding)}.") from None
    if len(re.findall("[\x01-\x08\x0e-\x19]", text[:4096])) > 8:
        raise TableError("The file is not text. Save the table as CSV or XLSX.")
    if re.match(r'\s*(\[\s*[\[{]|\{\s*"|<(\?xml|!doctype|html|table)|%PDF)', text, re.IGNORECASE):
        raise TableError("The file is JSON, HTML, XML or PDF. Save the table as CSV or XLSX.")
    notices = []
    if not encoding and not used.startswith("utf") and (odd := re.search(r"[^\0-\x7f]", text)):
        word = re.search(r"\w*[^\0-\x7f][^,;|\t\r\n]*", text[max(odd.start() - 20, 0) :][:60])
        told = f"The text was read as {ENCODINGS[used]}, which gives {quoted(word and word[0])}."
        notices.append((Rank.DOUBT, f"{told} If that is garbled, set the encoding."))
    return text.replace("\r\n", "\n").replace("\r", "\n"), used, notices


def _fitting(raw: bytes) -> str:
    # With next to no sample to judge by, the first encoding that fits every byte is taken.
    # Judging the text would turn away tables that are rich in symbols.
    tried = ["utf_8", "utf_16", "cp1252", "latin_1"]
    matches = from_bytes(raw, 1, 1, 100, cp_isolation=tried, preemptive_behaviour=False)
    return min((match.encoding for match in matches), key=tried.index)


def find_separator(text: str) -> str:
    """The one that gives the most lines the same number of cells."""
    lines = [line.strip(" ") for line in text[:LONGEST_LINE].split("\n") if line.strip()][:200]
    # What is in quotation marks becomes one letter, so that no separator in it counts.
    bare = [re.sub(r'"[^"]*"|(?<!\w)\'[^\']*\'(?!\w)', "q", line) for line in lines] or [""]

    def split(line: str, separator: str) -> list[str]:
        return re.split(r"\s+" if separator == " " else f"[{separator}]", line)

    def agreeing(separator: str) -> int:
        widths = Counter(len(split(line, separator)) for line in bare)
        return max((count for width, count in widths.items() if width > 1), default=0)

    best = max("\t;|,", key=agreeing)
    # Spaces are most often within cells. They separate where nothing else does, or where
    # the other separator would leave two numbers in a cell, and not as in 1 000.
    two_numbers = re.compile(r"-?[\d.,]+( +-?[\d.,]+)* (?!\d{3}\b) *-?[\d.,]+( +-?[\d.,]+)*")
    stuck = any(two_numbers.fullmatch(cell.strip()[:200]) for cell in split(bare[-1], best))
    spaced, parted = agreeing(" "), agreeing(best)
    if 2 * spaced > len(lines) and (spaced >= parted if stuck else spaced > 3 * parted):
        return " "
    return best if parted else ","


def remarks(text: str, separator: str) -> set[int]:
    """The first lines that are written as comments or as prose, unlike those below."""
    lines = text[:LONGEST_LINE].rstrip().split("\n")[:SPARE_ROWS]
    prose = "^# " if f"{separator} " in lines[-1] else f"^# |[{separator}] "
    return {number for number, line in enumerate(lines, 1) if re.search(prose, line)}


def read_rows(text: str, separator: str) -> Iterator[list[str]]:
    # Spreadsheets can add a million rows of bare separators.
    end = text.find("\n", len(text.rstrip(f"\n {separator}")))
    text = text if end < 0 else text[:end]
    if text.count("\n") > 5 * MOST_ROWS:
        raise TableError(f"The file has too many lines. The limit is {MOST_ROWS:,} rows.")
    if separator == " ":
        text = re.sub(r"(?m)(?<! ) +$", "", text.replace("\t", " "))
    lines = [*io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8"), "\n"]
    if max(map(len, lines)) > LONGEST_LINE:
        raise TableError("The file has a line of more than a million characters.")
    style = {"delimiter": separator, "quotechar": _quote(text, separator), "skipinitialspace": True}
    reader, number, line = csv.reader(lines, **style), 0, 0  # type: ignore[arg-type]
    try:
        for row in reader:
            if reader.line_num > line + 1:  # a quotation mark left open swallows the next lines
                list(csv.reader(lines[line : reader.line_num], strict=True, **style))  # type: ignore[arg-type]
            number, line = number + 1, reader.line_num
            yield row
    except csv.Error:
        raise TableError(
            f"Row {number + 1} has a quotation mark that is not closed at the end of its cell, "
            "or a cell of more than 131,072 characters."
        ) from None


def _quote(text: str, separator: str) -> str:
    """A single quotation mark counts if each cell that opens with one closes with one."""
    if '"' in text or "'" not in text:
        return '"'
    cells = re.findall(rf"(?m)(?:^|[{separator}]) ?'((?:[^'\n]|'')*+'(?=[{separator}]|$))?", text)
    return "'" if cells and all(cells) else '"'
