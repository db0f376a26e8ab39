"""From the bytes of an XLSX workbook to a Grid."""

import io
import re
from collections import Counter
from zipfile import ZipFile

import pyarrow as pa
from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from treeviz.datasets.dataset import TableError

from .grid import SPARE_ROWS, Grid, check_bytes, check_shape
from .wording import listed, position_of, quoted

ZIP, OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
MOST_CELLS = 10_000_000  # several times what fits in MOST_BYTES, unless nearly all are empty

# In a sheet's XML: the address of a cell that is not empty, and a cell that has no address.
ADDRESS = re.compile(rb"<(?:\w+:)?c\s(?:[^<>]*?\s)??r\s*=\s*.([A-Za-z]+)(\d+)[^<>]*+(?<!/)>")
UNPLACED = re.compile(rb"<(?:\w+:)?c(?=[\s>/])(?![^<>]*?\sr\s*=)")
ROW = re.compile(rb"<(?:\w+:)?row\b(?:[^<>]*?\sr\s*=\s*.(\d+))?")
SHARED_TEXT = re.compile(rb"""t=["']s["'][^<>]{0,200}>\s*<(?:\w+:)?v>(\d+)""")


def is_workbook(raw: bytes) -> bool:
    return raw.startswith((ZIP, OLD_OFFICE))


def read_workbook(raw: bytes, sheet: str | None) -> Grid:
    if raw.startswith(OLD_OFFICE):
        raise TableError("The file is an XLS workbook or has a password. Save it as plain XLSX.")
    try:
        _check_size(raw)
        with CalamineWorkbook.from_filelike(io.BytesIO(raw)) as book:
            return _grid(book, sheet)
    except (TableError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a panic in calamine is not an Exception
        raise TableError(f"The workbook is damaged: {quoted(error)}") from error


def _grid(book: CalamineWorkbook, wanted: str | None) -> Grid:
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    sheets.sort(key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible)
    names = [sheet.name for sheet in sheets]
    tried = names if wanted is None else [names[position_of(wanted, names, "sheet")]]
    for name in tried:
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        if min(sheet.height, sheet.width) > 1:  # not a cover sheet
            return Grid(_columns(sheet), None, name, tuple(names))
    raise TableError(f"There is no table of at least two rows and two columns in {listed(tried)}.")


def _columns(sheet: CalamineSheet) -> list[pa.Array]:
    check_shape(sheet.height - SPARE_ROWS, sheet.width)
    above = [""] * (sheet.start or (0, 0))[0]
    columns = zip(*sheet.to_python(), strict=True)
    return [pa.array([*above, *map(_text, cells)], pa.string()) for cells in columns]


def _text(cell: object) -> str:
    if not isinstance(cell, float):
        return str(cell)
    if cell.is_integer() and abs(cell) < 2**53:
        return str(int(cell))
    text = f"{cell:.15g}"  # as the spreadsheet shows it
    return f"{text}0" if text[-4:-3] == "." else text  # 1.2340 cannot be taken for a thousand


def _check_size(raw: bytes) -> None:
    """Refuse what calamine would run out of memory on, since that ends the whole process."""
    with ZipFile(io.BytesIO(raw)) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            raise TableError("The file is an archive or a document. Save the table as CSV or XLSX.")
        check_bytes(sum(part.file_size for part in archive.infolist()), "Unpacked, the workbook")
        parts = {part.filename.lower(): archive.read(part) for part in archive.infolist()}
        if len(parts) < len(archive.infolist()):
            raise TableError("The workbook is damaged: two of its parts have the same name.")
    # A text is stored once, but copied into every cell that uses it.
    texts, copied = re.split(rb"</(?:\w+:)?si>", parts.get("xl/sharedstrings.xml", b"")), 0
    for xml in (part for part in parts.values() if b"sheetData" in part):
        rows, columns = _extent(xml)
        if rows * columns > MOST_CELLS:
            raise TableError(
                f"A sheet reaches over {rows:,} rows and {columns:,} columns, which is too many. "
                "Delete stray cells far from the table."
            )
        uses = Counter(map(int, SHARED_TEXT.findall(xml)))
        copied += sum(len(texts[text]) * count for text, count in uses.items() if text < len(texts))
    check_bytes(copied // 4, "The workbook's text")  # short texts are mostly markup


def _extent(xml: bytes) -> tuple[int, int]:
    """At least as many rows and columns as a sheet's cells reach."""
    addresses = ADDRESS.findall(xml)
    rows = max(map(int, {row for _, row in addresses}), default=0)
    columns = max(map(_column_number, {letters for letters, _ in addresses}), default=0)
    if UNPLACED.search(xml):  # such cells follow one another, as do rows with no number
        _, *pieces = ROW.split(xml)
        numbers, contents = pieces[::2], pieces[1::2]
        rows = max([rows, *(int(n) for n in numbers if n)]) + numbers.count(None)
        columns += max((len(UNPLACED.findall(row)) for row in contents), default=0)
    return rows, columns


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(letters.upper()[:-9:-1]))
