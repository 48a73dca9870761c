"""Turns rows into people, and leaves out the rows that are not students."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import zip_longest

from msgspec import Struct

from stateroom.engine import _
from stateroom.roster.columns import (
    Columns,
    Row,
    fault,
    find_header,
    guessed_columns,
    headed_columns,
    headings_in,
    is_header,
    is_remark,
)
from stateroom.roster.words import LIST_MARK, NOT_A_PERSON, STAFF, SUFFIX, TEAM, TITLE, plain

MOST_PEOPLE = 2000
LONGEST_NAME = 200
_UNSEEN = re.compile("[\0-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff]")
_PRIVATE = re.compile(
    r"(?<!\S)(\S+@\S+|[(\[]?[A-Za-z]{0,3}\d{6,}[)\]]?|\((Guest|External|Unverified)\))(?!\S)"
)
_GARBLED = re.compile(
    r"[a-z][À-ÖØ-ÞŠŽŸŒ]|[A-Z][À-ÖØ-ÞŠŽŸŒ][a-z]|\w[¡-©¬®-³µ¶¸¹¼-¿†‡‰ˆ˜›‹‚„√]|[à-ÿ]{5}|\ufffd"
)
_SECTION = re.compile(r"\d\. \w")


class Person(Struct, frozen=True):
    name: str
    team: str | None = None


def read_people(rows: list[Row]) -> list[Person]:
    people: dict[object, tuple[int, Person]] = {}
    for row, cells in _records(rows):
        name = _name(cells)
        if STAFF.search(plain(cells.get("role", ""))) or NOT_A_PERSON.fullmatch(plain(name)):
            continue
        if not any(map(str.isalpha, name)):
            if "@" in "".join(cells.values()):
                raise fault(
                    row, _("There is an e-mail address but no name. Add the name, or remove the row.")
                )
            continue
        person = Person(name, _tidy(_PRIVATE.sub("", cells.get("team", ""))).strip("-– ") or None)
        if max(len(name), len(person.team or "")) > LONGEST_NAME:
            raise fault(row, _("A name may have at most {most} characters.").format(most=LONGEST_NAME))
        if _GARBLED.search(name):
            raise fault(row, _("{name!r} looks garbled. Save the list as CSV UTF-8.").format(name=name))
        # Namesakes are two people, unless an address, an id or a log of comings and goings says otherwise.
        identity = cells.get("identity", "")
        same = "action" in cells or re.search(r"@|\d", identity)
        first_row, known = people.setdefault(
            (name, identity) if same else row + len(people) * 1j, (row, person)
        )
        if known != person:
            problem = _("{name} has another team in row {row}. Keep one of the two rows.")
            raise fault(row, problem.format(name=name, row=first_row))
        if len(people) > MOST_PEOPLE:
            raise fault(row, _("A class list may have at most {most:,} people.").format(most=MOST_PEOPLE))
    return [person for _row, person in people.values()]


def _records(rows: list[Row]) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row's number, and its cells by kind."""
    header = find_header(rows)
    if header is None:
        yield from _unheaded_records(rows)
        return
    columns, width = headed_columns(rows[header]), len(rows[header].cells)
    for before, row, after in zip_longest(rows[header:-1], rows[header + 1 :], rows[header + 2 :]):
        if after and (lone := _lone_cell(row)) and is_header(after):
            if width > 1 and _SECTION.match(lone):
                return  # Teams goes on to list the same people again.
            if row.number > before.number + 1:
                continue  # The title of the next table.
        if is_remark(row):
            continue
        cells = _by_kind(row, columns)
        if is_header(Row(0, list(cells.values()))) and _repeats(row, rows[header]):
            columns, width = headed_columns(row), len(row.cells)
        elif any(cell.startswith(" ") and cell.strip() for cell in row.cells[width:]):
            raise fault(
                row.number, _("There are more cells than headings. Put a name with a comma in quotes.")
            )
        else:
            yield row.number, cells


def _repeats(row: Row, header: Row) -> bool:
    return 2 * len(headings_in(row)) > len(headings_in(header))


def _unheaded_records(rows: list[Row]) -> Iterator[tuple[int, dict[str, str]]]:
    rows = [row for row in rows if not is_remark(row)]
    labels = {row.number: lone for row in rows if (lone := _lone_cell(row)) and _is_label(lone)}
    rows = [row for row in rows if row.number not in labels]
    while rows and _is_title(rows[0]):
        rows = rows[1:]
    if len(rows) == 1 and _is_line_of_names(rows[0].cells):
        rows = [Row(rows[0].number, [cell]) for cell in rows[0].cells]
    columns = guessed_columns(rows) if rows else {}
    teams = sorted(labels.items()) if len(labels) > 1 else []
    team = ""
    for row in rows:
        while teams and teams[0][0] < row.number:
            team = teams.pop(0)[1].rstrip(":")
        yield row.number, {"team": team, "role": team} | _by_kind(row, columns)


def _is_label(text: str) -> bool:
    """ "Team 1" or "North:", above its members."""
    return text.endswith(":") or bool(TEAM.match(plain(text)))


def _is_title(row: Row) -> bool:
    return bool(TITLE.search(plain(" ".join(row.cells))))


def _is_line_of_names(cells: list[str]) -> bool:
    return not any(TEAM.match(plain(cell)) or "@" in cell for cell in cells) and (
        len(cells) > 2 or all(" " in cell.strip() for cell in cells)
    )


def _lone_cell(row: Row) -> str:
    cells = [cell for cell in map(str.strip, row.cells) if cell]
    return cells[0] if len(cells) == 1 else ""


def _by_kind(row: Row, columns: Columns) -> dict[str, str]:
    return {
        kind: _tidy(",".join(row.cells[at] for at in places if at < len(row.cells)))
        for kind, places in columns.items()
        if places
    }


def _tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", _UNSEEN.sub(" ", text[:1000])).split())


def _name(cells: dict[str, str]) -> str:
    name, given, family = (cells.get(kind, "") for kind in ("name", "given", "family"))
    # Beside "Vorname", "Name" is the family name. Beside "Apellidos", "Nombre" is the given one.
    if not name or ((part := given or family) and f" {part} " not in f" {name.replace(',', ' ')} "):
        parts = (given or name, cells.get("particle"), family or (given and name), cells.get("second family"))
        name = " ".join(filter(None, parts))
    name = _PRIVATE.sub("", LIST_MARK.sub("", name).replace(",", " , "))
    pieces = [piece for piece in map(str.strip, name.split(",")) if piece]
    suffixes = list(filter(SUFFIX.fullmatch, pieces))
    pieces = [piece for piece in pieces if piece not in suffixes]
    return _tidy(" ".join(pieces[1:] + pieces[:1] + suffixes)).strip("-–; ")
