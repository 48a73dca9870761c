"""Turns a file or pasted text into rows of cells. The content tells the format, never the extension."""

import csv
import io
import re
import subprocess
import sys
from itertools import islice
from pathlib import Path

import msgspec

from stateroom.engine import Malformed, _
from stateroom.engine.limits import (
    ROSTER_COLUMNS,
    ROSTER_ROWS,
    WORKBOOK_BYTES,
    WORKBOOK_MEMORY_BYTES,
    WORKBOOK_SECONDS,
)
from stateroom.roster.headings import Row, find_header, headings_in

_WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "mac_roman"]
_OTHER_FORMAT = re.compile(r"\s*(%PDF|<[?!]|<html|<table|\{|\[\s*[{\"\[])|[^\0]*\0", re.IGNORECASE)
_TOO_LARGE = re.compile(rb"MemoryError|memory allocation|limit exceeded")
_ADDRESS = re.compile(r" ?<[^<>@\s]+@[^<>@\s]+>")


def read_sheets(source: bytes | str) -> dict[str, list[Row]]:
    if isinstance(source, str):
        return {"": _split(source)}
    if source.startswith(_WORKBOOK_MARKS):
        return _open_workbook(source)
    from charset_normalizer import from_bytes

    # Names are in no one language, and a short list of them always looks untidy: judge neither.
    text = from_bytes(source, cp_isolation=_ENCODINGS, threshold=1, language_threshold=2).best()
    return {"": _split("\0" if text is None else str(text))}


def _open_workbook(source: bytes) -> dict[str, list[Row]]:
    program = Path(__file__).with_name("workbook.py")
    command = [sys.executable, "-P", *map(str, (program, WORKBOOK_BYTES, WORKBOOK_MEMORY_BYTES))]
    try:
        done = subprocess.run(
            command, input=source, capture_output=True, timeout=WORKBOOK_SECONDS, check=True
        )
    except subprocess.SubprocessError as error:
        if isinstance(error, subprocess.CalledProcessError) and not _TOO_LARGE.search(error.stderr):
            problem = _("This is not a workbook, or it is damaged or has a password. Save the list as CSV.")
        else:
            problem = _("This workbook is too large once opened. Copy the class list into a new one.")
        raise Malformed(problem) from None
    return msgspec.json.decode(done.stdout, type=dict[str, list[Row]])


def _split(text: str) -> list[Row]:
    if _OTHER_FORMAT.match(text):
        raise Malformed(_("This is not a class list. Use plain text, CSV, XLSX, XLS or ODS."))
    text = _ADDRESS.sub("", text.replace("\ufeff", ""))
    separator = max("\t;|,", key=lambda separator: _fit(text[:50_000], separator))
    text = re.sub(f'(?<=") +(?=[{separator}\r\n]|$)|(?<=[{separator}]) +(?=")', "", text)
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, strict=True)
    rows, line = [], 1
    try:
        for cells in reader:
            if line > ROSTER_ROWS or len(cells) > ROSTER_COLUMNS:
                problem = _("A class list may have at most {0:,} rows and {1:,} columns.")
                raise Row(line, cells).fault(problem.format(ROSTER_ROWS, ROSTER_COLUMNS))
            if any(map(str.strip, cells)):
                rows.append(Row(line, cells))
            line = reader.line_num + 1
    except csv.Error:
        raise Row(line, []).fault(_("A quotation mark has no partner, or a cell is far too long.")) from None
    return rows


def _fit(sample: str, separator: str) -> tuple[int, bool]:
    """The best separator brings out the most headings or, failing that, splits most lines."""
    lines = islice(csv.reader(io.StringIO(sample, newline=None), delimiter=separator), 200)
    rows = [Row(0, cells) for cells in lines if cells]
    header = find_header(rows)
    if header is None:
        return 0, 2 * sum(len(row.cells) > 1 for row in rows) >= len(rows)
    return len(headings_in(rows[header].cells)), len(rows[header].cells) > 1
