"""A program that turns the workbook on its input into JSON: each visible sheet's rows, with their numbers.

Calamine allocates the whole rectangle around a sheet's cells, and aborts if it cannot. One stray cell in a
far corner would end the server, so it runs in a process of its own.
"""

import contextlib
import io
import json
import sys

from python_calamine import CalamineSheet, CalamineWorkbook, SheetVisibleEnum

MEMORY_BYTES = 256 * 1024 * 1024


def rows_of(sheet: CalamineSheet) -> list[tuple[int, list[str]]]:
    rows = sheet.to_python(skip_empty_area=False)
    for (top, column), (bottom, _right) in sheet.merged_cell_ranges or ():
        for row in rows[top + 1 : bottom + 1]:  # A team is often written once, beside all its members.
            row[column : column + 1] = rows[top][column : column + 1]
    return [
        (number, [f"{cell:.15g}" if isinstance(cell, float) else str(cell) for cell in row])
        for number, row in enumerate(rows, 1)
        if any(row)
    ]


if __name__ == "__main__":
    with contextlib.suppress(ImportError, ValueError, OSError):  # Windows and macOS have no such limit.
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))
    book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    titles = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
    print(json.dumps({title: rows_of(book.get_sheet_by_name(title)) for title in titles}))
