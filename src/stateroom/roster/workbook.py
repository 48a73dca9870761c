"""A program that turns the workbook on its input into JSON: each visible sheet's rows, with their numbers.

Calamine allocates the whole rectangle around a sheet's cells, up to gigabytes, and aborts if it cannot. One
stray cell far down a sheet could end the server, so it runs in a process of its own.
"""

import io
import json
import sys
import zipfile

from python_calamine import CalamineWorkbook, MergedCellsNotSupported, SheetVisibleEnum


def rows_of(book: CalamineWorkbook, title: str) -> list[tuple[int, list[str]]]:
    try:
        sheet = book.get_sheet_by_name(title, load_merged_cells=True)
        merged = sheet.merged_cell_ranges
    except MergedCellsNotSupported:
        sheet, merged = book.get_sheet_by_name(title, load_merged_cells=False), []
    rows = sheet.to_python(skip_empty_area=False)
    for (top, column), (bottom, _right) in merged:
        for row in rows[top + 1 : bottom + 1]:  # A team is often written once, beside all its members.
            row[column : column + 1] = rows[top][column : column + 1]
    return [
        (number, [f"{cell:.15g}" if isinstance(cell, float) else str(cell) for cell in row])
        for number, row in enumerate(rows, 1)
        if any(row)
    ]


if __name__ == "__main__":
    most_unpacked, most_memory = map(int, sys.argv[1:])
    if sys.platform == "linux":  # Elsewhere, only the time is limited.
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_DATA, (most_memory, most_memory))
    source = sys.stdin.buffer.read()
    parts = zipfile.ZipFile(io.BytesIO(source)).infolist() if source.startswith(b"PK") else []
    if sum(part.file_size for part in parts) > most_unpacked:
        raise MemoryError
    book = CalamineWorkbook.from_filelike(io.BytesIO(source))
    titles = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
    print(json.dumps({title: rows_of(book, title) for title in titles}))
