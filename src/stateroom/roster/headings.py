"""Finds the header, and which columns it says hold what."""

import re
from functools import lru_cache
from typing import NamedTuple

from stateroom.engine import Malformed, _
from stateroom.roster.words import HEADINGS, NO_ONES_NAME, NOT_A_PERSON, TITLE, WHOSE, plain

Columns = dict[str, list[int]]
NAME_KINDS = ("name", "given", "family")


class Row(NamedTuple):
    number: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell.strip() for cell in self.cells if cell.strip()]

    @property
    def is_remark(self) -> bool:
        return bool(NOT_A_PERSON.fullmatch(plain(",".join(self.cells).strip(", "))))

    def fault(self, problem: str) -> Malformed:
        return Malformed(_("row {row}: {problem}").format(row=self.number, problem=problem))


@lru_cache(4096)
def _key(heading: str) -> str:
    return WHOSE.sub("", re.sub(r"\(\D*\)|[\W_]", "", plain(heading)))


_MEANINGS = {
    _key(word): (kind, rank) for kind, words in HEADINGS.items() for rank, word in enumerate(words.split(","))
}


def headings_in(cells: list[str]) -> list[tuple[str, int, int]]:
    """The kind, rank and column of each known heading."""
    keys = (_key(cell[:80]) for cell in cells)
    return sorted((*_MEANINGS[key], column) for column, key in enumerate(keys) if key in _MEANINGS)


def is_header(cells: list[str]) -> bool:
    return any(kind in NAME_KINDS for kind, _rank, _column in headings_in(cells))


def find_header(rows: list[Row]) -> int | None:
    """A title such as "Students, 24" has a heading in it too, so a row with two comes first."""
    rows = rows[:50]
    headers = [at for at, row in enumerate(rows) if is_header(row.cells)]
    if certain := [at for at in headers if len(headings_in(rows[at].cells)) > 1]:
        return certain[0]
    if 2 * len(headers) > len(rows) + 1:
        return None  # "Student" on most rows is a role.
    likely = [at for at in headers if len(rows[at].filled) == 1 or not rows[at].is_remark]
    likely = [at for at in likely if not at or _ends_a_preamble(rows[at - 1], rows[at])]
    return min(likely, key=lambda at: headings_in(rows[at].cells)[0][1], default=None)


def _ends_a_preamble(above: Row, header: Row) -> bool:
    """Nev and Person are names as well as headings, and must not cut off the students above them."""
    is_apart = header.number > above.number + 1 or len(above.filled) != len(header.filled)
    is_title = (
        above.is_remark or TITLE.search(text := plain(" ".join(above.cells))) or re.search(r"[\d:]", text)
    )
    return bool(is_apart or is_title or NO_ONES_NAME.search(plain(" ".join(header.cells))))


def headed_columns(header: Row) -> Columns:
    columns: Columns = {}
    best: dict[str, int] = {}
    for kind, rank, column in headings_in(header.cells):
        if best.setdefault(kind, rank) == rank or kind in ("identity", "role"):
            columns.setdefault(kind, []).append(column)
    if "given" in columns and "family" in columns:
        columns.pop("name", None)
    elif "given" not in columns and "name" not in columns:
        raise header.fault(_('There are only family names. Head a column "First name" or "Name".'))
    for kind in (*NAME_KINDS, "team"):
        if len(found := columns.get(kind, [])) > 1:
            problem = _("Columns {0} and {1} have the same heading. Rename or remove one.")
            raise header.fault(problem.format(found[0] + 1, found[1] + 1))
    return columns
