"""Finds which columns hold names and teams: by their headings or, without any, by what is in them."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from stateroom.engine import _
from stateroom.engine.actions import Malformed
from stateroom.roster.words import HEADINGS, LIST_MARK, NOT_A_PERSON, TEAM, WHOSE, plain

Columns = dict[str, list[int]]
NAME_KINDS = ("name", "given", "family")
_NOT_WORDS = re.compile(r"\S*[@\d]\S*|[\W\d]*")
_GRADE_OR_ID = re.compile(r"\S*@\S*|[\W\d]*|[a-z][+-]?")


class Row(NamedTuple):
    number: int
    cells: list[str]


def fault(row: int, problem: str) -> Malformed:
    return Malformed(_("row {row}: {problem}").format(row=row, problem=problem))


@lru_cache(4096)
def _key(heading: str) -> str:
    return WHOSE.sub("", re.sub(r"\(\D*\)|[\W_]", "", plain(heading)))


_MEANINGS = {
    _key(word): (kind, rank)
    for kind, words in HEADINGS.items()
    for rank, word in reversed(list(enumerate(words.split(","))))
}


def headings_in(row: Row) -> list[tuple[str, int, int]]:
    """The kind, rank and column of each known heading."""
    keys = (_key(cell[:80]) for cell in row.cells[:1000])
    return sorted((*_MEANINGS[key], column) for column, key in enumerate(keys) if key in _MEANINGS)


def is_header(row: Row) -> bool:
    return any(kind in NAME_KINDS for kind, _rank, _column in headings_in(row))


def find_header(rows: list[Row]) -> int | None:
    """A title such as "Students: 24" looks like a header too, but the real one has more headings."""
    headers = [at for at, row in enumerate(rows[:50]) if is_header(row) and not is_remark(row)]
    return max(headers, key=lambda at: len(headings_in(rows[at])), default=None)


def is_remark(row: Row) -> bool:
    return bool(NOT_A_PERSON.fullmatch(plain(",".join(row.cells).strip(", "))))


def headed_columns(header: Row) -> Columns:
    columns: Columns = {}
    best: dict[str, int] = {}
    for kind, rank, column in headings_in(header):
        if best.setdefault(kind, rank) == rank or kind == "identity":
            columns.setdefault(kind, []).append(column)
    if "given" in columns and "family" in columns:
        columns.pop("name", None)
    for kind in (*NAME_KINDS, "team"):
        if len(found := columns.get(kind, [])) > 1:
            problem = _("Columns {0} and {1} are both headed {heading!r}. Rename or remove one.")
            heading = header.cells[found[0]][:40]
            raise fault(header.number, problem.format(found[0] + 1, found[1] + 1, heading=heading))
    return columns


def guessed_columns(rows: list[Row]) -> Columns:
    """Without headings, few shapes are certain: names, names beside teams, and "Family, Given"."""
    table: dict[int, list[str]] = {}
    for row in rows[:200]:
        for column, cell in enumerate(row.cells[:1000]):
            if cell.strip():
                table.setdefault(column, []).append(cell[:200])
    first = rows[0]
    words = [
        at for at in sorted(table) if _most(not _NOT_WORDS.fullmatch(cell.strip()) for cell in table[at])
    ]
    # Words above numbers or addresses are headings, but none that we know.
    headed = any(cell.isalpha() for at, cell in enumerate(first.cells[:1000]) if at not in words)
    if words and not headed and not (len(table) > 1 and headings_in(first)):
        for name in words:
            teams = [at for at in table if at != name and _are_teams(table[at], table[name], at > name)]
            if len(teams) <= 1 and {name, *teams} >= set(words):
                return {"name": [name], "team": teams}
        spaced = len(words) == 2 and all(cell.startswith(" ") for cell in table[words[1]])
        if spaced and not all(" " in _unmarked(cell) for cell in table[words[0]]):
            return {"name": words}
    problem = _("It is not clear which column holds what. Put headings above the list, such as {0} or {1}.")
    raise fault(first.number, problem.format('"Name, Team"', '"First name, Last name"'))


def _are_teams(cells: list[str], names: list[str], after_names: bool) -> bool:
    teams = {plain(cell) for cell in cells}
    if all(map(TEAM.match, teams)):
        return True
    if teams != {str(n + 1) for n in range(len(teams))} and any(map(_GRADE_OR_ID.fullmatch, teams)):
        return False
    if _most(" " in _unmarked(name) for name in names):
        return 4 * len(teams) <= 3 * len(cells)
    return after_names and len(set(names)) == len(names) >= 4 and 2 * len(teams) <= len(cells)


def _unmarked(name: str) -> str:
    return LIST_MARK.sub("", name.strip())


def _most(votes: Iterable[bool]) -> bool:
    return sum(1 if vote else -1 for vote in votes) >= 0
