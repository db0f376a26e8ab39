"""From the bytes of a CSV, TSV or other delimited file to a Grid."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, zip_longest

import pyarrow as pa
import pyarrow.csv
from charset_normalizer import from_bytes

from treeviz.datasets.dataset import TableError

from .grid import MOST_BYTES, MOST_ROWS, SPARE_ROWS, Cells, Grid, check_shape, too_long

# Commas also occur in numbers, and spaces in names, so those two lose a tie.
SEPARATORS = {"\t": "tab", ";": "semicolon", "|": "bar", ",": "comma", " ": "space"}
SAMPLE_LINES = 200
SAMPLE_CHARACTERS = 2**20
MOST_LINES = 5 * MOST_ROWS  # with empty lines, and line breaks within cells
BATCH_CELLS = 2**18


def read_delimited(raw: bytes, separator: str | None) -> Grid:
    text = _decode(raw).replace("\r\n", "\n").replace("\r", "\n")
    if not text or text.isspace():
        raise TableError("The file is empty.")
    head = text[:SAMPLE_CHARACTERS].replace("\0", "")
    if len(re.findall("[\x01-\x08\x0e-\x19]", head[:4096])) > 8:
        raise TableError("The file is not text. Save the table as CSV or XLSX.")
    if re.match(r'\s*(\[\s*[\[{]|\{\s*"|<(\?xml|!doctype|html|table)|%PDF)', head, re.IGNORECASE):
        raise TableError("The file is JSON, HTML, XML or PDF. Save the table as CSV or XLSX.")
    sample = [line[0] for line in islice(re.finditer(r"[^\n]+\n?", head), SAMPLE_LINES)]
    separator = separator or _separator(sample)
    if separator not in SEPARATORS:
        raise TableError(f"The separator must be one of {', '.join(map(repr, SEPARATORS))}.")
    width = max(_widths(sample, separator), default=1)
    check_shape(0, width - 1)  # the last may be empty, after a closing separator
    text = _without_empty_end(text, separator)
    lines = text.count("\n") + 1
    if lines > MOST_LINES or lines * width > MOST_BYTES:  # empty cells take time and memory too
        raise TableError(
            f"The file has {lines:,} lines of up to {width} cells, which is too many. "
            f"The limit is {MOST_ROWS:,} rows."
        )
    return Grid(
        _regular(text, separator, width, lines) or _ragged(text, separator, width), separator
    )


def _decode(raw: bytes) -> str:
    # With next to no sample to judge by, the first encoding that fits every byte is taken.
    # Judging the text would turn away tables that are rich in symbols.
    match = from_bytes(
        raw,
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        steps=1,
        chunk_size=1,
        threshold=100,
        preemptive_behaviour=False,
    ).best()
    if match is None:
        raise TableError("The file is not UTF-8, UTF-16 or Windows-1252 text, nor a workbook.")
    return str(match)


def _separator(sample: list[str]) -> str:
    """The one that gives the most lines the same number of cells."""

    def agreeing(separator: str) -> int:
        if separator == " " and re.search(r"[,;|] |\t", "".join(sample[-3:])):
            return 0  # those spaces are padding, or within cells
        widths = Counter(width for width in _widths(sample, separator) if width > 1)
        return max(widths.values(), default=0)

    best = max(SEPARATORS, key=agreeing)
    return "," if best == " " and agreeing(best) * 2 <= len(sample) else best


def _widths(sample: list[str], separator: str) -> list[int]:
    widths = []
    with suppress(csv.Error):  # it is reported, with its row, when the whole file is read
        for row in csv.reader(sample, delimiter=separator, skipinitialspace=True):
            widths.append(len(row))
    return widths


def _without_empty_end(text: str, separator: str) -> str:
    """Spreadsheets can add a million rows of bare separators."""
    end = text.find("\n", len(text.rstrip(f"\n {separator}")))
    return text if end < 0 else text[:end]


def _regular(text: str, separator: str, width: int, lines: int) -> list[Cells] | None:
    """The quick way, for a file in which every line is one row of the same width."""
    if separator == " " or re.search(f' "(?<=[{separator}] ")|  "', text):
        return None  # Arrow would take a quote after padding for part of the cell
    names = [str(column) for column in range(width)]
    try:
        table = pyarrow.csv.read_csv(
            pa.BufferReader(f"{text}\n".encode()),
            pyarrow.csv.ReadOptions(column_names=names, block_size=2**22),
            pyarrow.csv.ParseOptions(
                delimiter=separator, ignore_empty_lines=False, newlines_in_values=True
            ),
            pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string())),
        )
    except pa.ArrowInvalid:
        return None
    return [column.combine_chunks() for column in table.columns] if len(table) == lines else None


def _ragged(text: str, separator: str, width: int) -> list[Cells]:
    rows, batches = _rows(text, separator, width), []
    while batch := list(islice(rows, BATCH_CELLS // width)):
        # A first row of full width, cut off again, pads the batch to that width.
        columns = zip_longest([None] * width, *batch)
        batches.append([pa.array(cells, pa.string())[1:] for cells in columns])
    return [pa.concat_arrays(parts) for parts in zip(*batches, strict=True)]


def _rows(text: str, separator: str, width: int) -> Iterator[list[str]]:
    lines = io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    number = filled = 0
    try:
        for number, row in enumerate(reader, 1):
            filled += any(row)
            check_shape(filled - SPARE_ROWS, 0)
            if len(row) > width:
                if "".join(row[width:]).strip():
                    raise too_long(number)
                del row[width:]
            yield row
    except csv.Error:
        raise TableError(
            f"Row {number + 1} has a quotation mark that is not closed at the end of its cell, "
            "or a cell of more than 131,072 characters."
        ) from None
