import io
import zipfile

import pytest
import xlsxwriter
import xlwt

from stateroom.engine.refusals import Malformed
from stateroom.roster import Person, read_roster

ROWS = [["Civics"], [], ["Surname", "First name", "Team"], ["Müller", "Zoë", 1], ["Wei", "Li", 2]]
PEOPLE = [Person("Zoë Müller", "1"), Person("Li Wei", "2")]


def xlsx(change=lambda sheet: None, **sheets):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        for title, rows in sheets.items():
            sheet = book.add_worksheet(title)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
        change(sheet)
    return file.getvalue()


def xls(rows):
    file, book = io.BytesIO(), xlwt.Workbook()
    sheet = book.add_sheet("Class")
    for number, row in enumerate(rows):
        for column, cell in enumerate(row):
            sheet.write(number, column, cell)
    book.save(file)
    return file.getvalue()


def ods(rows, repeat=1):
    def cell(value):
        kind = "string" if isinstance(value, str) else f'float" office:value="{value}'
        return f'<table:table-cell office:value-type="{kind}"><text:p>{value}</text:p></table:table-cell>'

    start = f'<table:table-row table:number-rows-repeated="{repeat}">'
    table = "".join(f"{start}{''.join(map(cell, row))}</table:table-row>" for row in rows)
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="Class">{table}</table:table>')
    return file.getvalue()


@pytest.mark.parametrize("save", [lambda rows: xlsx(Class=rows), xls, ods], ids=["xlsx", "xls", "ods"])
def test_each_format(save):
    assert read_roster(save(ROWS)) == PEOPLE


def test_the_list_is_found_among_other_sheets():
    grades = [["Name", "Essay"], ["Li Wei", 7]]
    book = xlsx(
        lambda last: last.hide(),
        Empty=[],
        Notes=[["Bring dice"]],
        Grades=grades,
        Class=ROWS,
        Old=[["Name"], ["Bo"]],
    )
    assert read_roster(book) == PEOPLE


def test_a_merged_team_cell_holds_for_all_its_rows():
    rows = [["Team", "Name"], ["", "Ann"], ["", "Bo"], ["", "Cy"]]
    book = xlsx(lambda sheet: sheet.merge_range("A2:A3", "North"), Class=rows)
    assert read_roster(book) == [Person("Ann", "North"), Person("Bo", "North"), Person("Cy")]


def padded(book):
    file = io.BytesIO(book)
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("padding.xml", bytes(70_000_000))
    return file.getvalue()


REFUSALS = {
    "workbook is too large": lambda: padded(xlsx(Class=ROWS)),
    "sheets 'A' and 'B' hold different lists": lambda: xlsx(A=ROWS, B=[["Name"], ["Bo"]]),
    "sheet 'B', row 2: Columns 1 and 2": lambda: xlsx(A=[], B=[[], ["Name", "Name"]]),
    "damaged": lambda: xlsx(Class=ROWS)[:900],
    "too large": lambda: xlsx(lambda sheet: sheet.write("XFD1048576", "x"), Class=ROWS),
    "too large once opened": lambda: ods([["Ann"] * 50], repeat=1_000_000),
}


@pytest.mark.parametrize("reason", REFUSALS)
def test_refusals(reason):
    with pytest.raises(Malformed, match=reason):
        read_roster(REFUSALS[reason]())
