"""From the bytes of an XLSX, XLS or ODS workbook to the rows of one sheet."""

import io
import json
import re
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

from treeviz.datasets import TableError

from .columns import UNSAVED
from .grid import SPARE_ROWS, check_bytes
from .wording import listed, position_of, quoted

Rows = list[list[str]]
ZIP, OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
MOST_SECONDS = 30
DATA_SHARE, MUCH_DATA = 1 / 3, 32  # of a sheet's cells
ASIDE = re.compile(r"(?i)\b(read.?me|notes?|info\w*|about|cover|legend|codebook|summary)\b")
# An XLSX cell with a formula and no value. With t="str", its value is an empty text.
FORMULA = rb'<c (r="\w+")(?![^<>]*t="str")[^<>]*><f\b[^<>]*>(?:[^<>]*</f>)?(?:<v ?/>|<v></v>)?</c>'


def is_workbook(raw: bytes) -> bool:
    return raw.startswith((ZIP, OLD_OFFICE))


def read_workbook(raw: bytes, wanted: str | None) -> tuple[Rows, str, tuple[str, ...]]:
    """A sheet's rows, its name, and the names of all the sheets."""
    sheets = _sheets(_unpacked(raw) if raw.startswith(ZIP) else raw)
    names = tuple(sheets)
    tried = names if wanted is None else [names[position_of(wanted, names, "sheet")]]
    tables = [name for name in tried if sum(sum(map(bool, row)) > 1 for row in sheets[name]) > 1]
    if not tables:
        raise TableError(f"There is no table of two rows and two columns in {listed(tried)}.")
    name = max(tables, key=lambda name: _merits(name, sheets[name]))  # the first of the best
    return sheets[name], name, names


def _merits(name: str, rows: Rows) -> tuple[bool, bool, bool]:
    """Signs of a table, the weightiest first. Notes have few numbers and repeated values."""
    data = []
    for column in zip(*[row for row in rows if any(row)][:SPARE_ROWS], strict=True):
        data += [cell[-1].isdigit() or column.count(cell) > 1 for cell in column if cell]
    return not ASIDE.search(name), sum(data) >= DATA_SHARE * len(data), sum(data) >= MUCH_DATA


def _unpacked(raw: bytes) -> bytes:
    """The same archive, in which a formula with no saved value can be told from an empty cell."""
    copy, marked = io.BytesIO(), rb'<c \1 t="str"><v>%s</v></c>' % UNSAVED.encode()
    try:
        with ZipFile(io.BytesIO(raw)) as archive, ZipFile(copy, "w") as to:
            names = set(archive.namelist())
            if not names & {"xl/workbook.xml", "content.xml"}:
                raise TableError("The file is an archive or a document. Save the table as CSV.")
            check_bytes(sum(part.file_size for part in archive.filelist), "Unpacked, the workbook")
            for name in names:
                part = archive.read(name)
                to.writestr(name, re.sub(FORMULA, marked, part) if b"</f>" in part else part)
    except TableError:
        raise
    except Exception as error:  # each kind of compression has errors of its own
        raise TableError(f"The workbook is damaged: {quoted(error)}") from error
    return copy.getvalue()


def _sheets(raw: bytes) -> dict[str, Rows]:
    # -P keeps this folder's numbers.py from hiding the standard library's.
    command = [sys.executable, "-P", str(Path(__file__).with_name("sheets.py"))]
    try:
        done = subprocess.run(command, input=raw, capture_output=True, timeout=MOST_SECONDS)
    except (subprocess.TimeoutExpired, OSError):
        raise TableError("The workbook could not be opened in time. Save it as CSV.") from None
    if re.search(rb"memory alloc|MemoryError|capacity overflow|limit exceeded", done.stderr):
        raise TableError("The workbook is too large. Delete any stray cells far from the table.")
    if done.returncode:
        cause = done.stderr.decode(errors="replace").strip().rpartition("\n")[2].split(": ", 1)[-1]
        raise TableError(f"The workbook is damaged or has a password: {quoted(cause)}")
    check_bytes(len(done.stdout) // 2, "The workbook's text")  # the rest is JSON's punctuation
    return dict(json.loads(done.stdout))
