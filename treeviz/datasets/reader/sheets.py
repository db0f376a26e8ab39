"""A program that reads a workbook on its input and writes the sheets' cells as JSON.

calamine ends the whole process when it runs out of memory, as one stray cell far from a table
makes it do. So it runs here, in a process of its own with little memory to take.
"""

import io
import json
import sys
from contextlib import suppress

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

MOST_MEMORY = 2**30


def text(cell: object) -> str:
    if not isinstance(cell, float):
        return str(cell)
    if cell.is_integer() and abs(cell) < 2**53:
        return str(int(cell))
    shown = f"{cell:.15g}"  # as the spreadsheet shows it
    return f"{shown}0" if shown[-4:-3] == "." else shown  # 1.2340 cannot be taken for a thousand


if __name__ == "__main__":
    with suppress(ImportError, ValueError):  # not every system has these limits
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
    book, sheets = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read())), {}
    for about in sorted(book.sheets_metadata, key=lambda s: s.visible != SheetVisibleEnum.Visible):
        if about.typ == SheetTypeEnum.WorkSheet:
            sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
            above: list[list[str]] = [[]] * (sheet.start or (0, 0))[0]
            sheets[about.name] = above + [list(map(text, row)) for row in sheet.to_python()]
    sys.stdout.write(json.dumps(sheets))
