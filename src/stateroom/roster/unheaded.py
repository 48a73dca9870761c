"""Without headings, few shapes are certain: names, names beside teams, and "Family, Given"."""

import re
from collections.abc import Iterable
from itertools import takewhile

from stateroom.engine import _
from stateroom.roster.headings import Columns, Row, headings_in
from stateroom.roster.words import LABEL, LIST_MARK, PARTICLE, TEAM, TITLE, plain

_NOT_WORDS = re.compile(r"\S*[@\d]\S*|[\W\d]*")
_GRADE_OR_ID = re.compile(r"\S*@\S*|[\W\d]*|[a-z][+-]?")
_DASH = re.compile(r"(?<=\w)(?: [-–—]|:) (?=\w)")


def as_table(rows: list[Row]) -> list[Row]:
    """One person a row, without titles and remarks."""
    rows = [row for row in rows if not row.is_remark]
    rows = rows[len(list(takewhile(bool, map(_is_title, rows, rows[1:10])))) :]
    if len(rows) == 1 and not any(map(_NOT_WORDS.fullmatch, names := rows[0].filled)):
        in_full = all(" " in name and not TEAM.match(plain(name)) for name in names)
        if in_full or len(names) > 2:
            return [Row(rows[0].number, [name]) for name in names]
    return [Row(number, _DASH.split(cells[0]) + cells[1:]) for number, cells in rows]


def guessed_columns(rows: list[Row]) -> Columns:
    rows = [row for row in rows[:200] if not LABEL.fullmatch(plain(",".join(row.filled)))]
    if not rows:
        return {}
    table: dict[int, list[str]] = {}
    for row in rows:
        for at, cell in enumerate(row.cells):
            if cell.strip():
                table.setdefault(at, []).append(cell[:200])
    words = [
        at for at in sorted(table) if _most(not _NOT_WORDS.fullmatch(cell.strip()) for cell in table[at])
    ]
    first = rows[0]
    # One word above numbers, addresses or full names is a heading, if not one that we know.
    headed = any(
        at not in words or (len(table) > 1 and len(rows) > 2 and all(map(_is_full_name, table[at][1:])))
        for at, cell in enumerate(first.cells)
        if cell.isalpha()
    )
    if not headed and not headings_in(first.cells):
        for name in words:
            teams = [at for at in table if at != name and _are_teams(table[at], table[name], at > name)]
            if len(teams) <= 1 and {name, *teams} >= set(words):
                return {"name": [name], "team": teams}
        after_comma = len(words) == 2 and all(cell.startswith(" ") for cell in table[words[1]])
        if after_comma and not all(map(_is_full_name, table[words[0]])):
            return {"name": words}
    problem = _('It is not clear which column holds the names. Add headings, such as "Name" and "Team".')
    raise first.fault(problem)


def _is_title(row: Row, after: Row) -> bool:
    text = plain(" ".join(row.filled))
    apart = after.number > row.number + 1
    odd = len(row.filled) < len(after.filled) or (_has_digit(text) and not _has_digit("".join(after.cells)))
    return (
        not LABEL.fullmatch(text)
        and len(headings_in(row.cells)) < 2
        and bool(TITLE.search(text) or (apart and odd))
    )


def _are_teams(cells: list[str], names: list[str], after_names: bool) -> bool:
    """Teams repeat. So do grades, but they seldom run 1, 2, 3."""
    teams = {plain(cell) for cell in cells}
    if all(map(TEAM.match, teams)):
        return True
    if teams != {str(n + 1) for n in range(len(teams))} and any(map(_GRADE_OR_ID.fullmatch, teams)):
        return False
    if _most(map(_is_full_name, names)):
        return 4 * len(teams) <= 3 * len(cells)
    return after_names and len(set(names)) == len(names) >= 4 and 2 * len(teams) <= len(cells)


def _is_full_name(name: str) -> bool:
    name = LIST_MARK.sub("", name.strip())
    return " " in name and not PARTICLE.match(name)


def _has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


def _most(votes: Iterable[bool]) -> bool:
    return sum(1 if vote else -1 for vote in votes) >= 0
