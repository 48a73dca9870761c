"""The measures by round as CSV, one value a row."""

import csv
import io
import re

from stateroom.engine import MODERATOR, _
from stateroom.reports.record import Record

# Whatever its quotes, a spreadsheet takes these for a formula, a number or a date.
_NOT_TAKEN_FOR_TEXT = re.compile(r"[=+\-@\t\r].*|\d[\d\s.,/:%eE-]*", re.DOTALL)


def csv_of(record: Record) -> bytes:
    text = io.StringIO()
    rows = csv.writer(text)
    rows.writerow(["round", "measure", "owner", "label", "value", "in_words"])
    for round, measures in record.measures_by_round(MODERATOR).items():
        for measure, value in measures.items():
            owner, name = measure.split(".")
            words = in_words(record, value) if isinstance(value, str | list) else ""
            plain = " ".join(value) if isinstance(value, list) else value
            cells = round, measure, in_words(record, owner), label_of(record, name), plain, words
            rows.writerow(map(as_text, cells))
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles accents


def in_words(record: Record, value: object) -> str:
    """Names in place of ids."""
    is_own = type(value) is str and value not in record.names.seats and value in record.own_names
    return _(record.own_names[str(value)]) if is_own else record.names.show(value)


def label_of(record: Record, name: str) -> str:
    return _(record.own_names.get(name) or record.now.game.label_text(name))


def as_text(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and _NOT_TAKEN_FOR_TEXT.fullmatch(cell) else cell
