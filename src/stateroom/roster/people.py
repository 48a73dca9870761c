"""Turns rows into people, and leaves out the rows that are not students."""

import re
import unicodedata
from collections.abc import Iterator

from msgspec import Struct

from stateroom.engine import _
from stateroom.engine.limits import LONGEST_GIVEN_NAME, ROSTER_PEOPLE
from stateroom.roster import words
from stateroom.roster.headings import Columns, Row, find_header, headed_columns, headings_in, is_header
from stateroom.roster.unheaded import as_table, guessed_columns
from stateroom.roster.words import plain

_UNSEEN = re.compile("[\0-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff]")
_SECTION = re.compile(r"\d\. \w")


class Person(Struct, frozen=True):
    name: str
    team: str | None = None


def read_people(rows: list[Row]) -> list[Person]:
    people: list[Person] = []
    seen: dict[tuple[str, str], tuple[int, Person]] = {}
    spellings: dict[str, str] = {}
    for row, cells in _records(rows):
        name, team = _name(row, cells), words.NOT_A_TEAM.sub("", cells["team"]).strip()
        if words.STAFF.search(plain(cells["role"])) or words.NOT_A_PERSON.fullmatch(plain(name)):
            continue
        if not any(map(str.isalpha, name)):
            if "@" in "".join(cells.values()):
                raise row.fault(_("There is an e-mail address but no name. Add it, or remove the row."))
            continue
        if max(len(name), len(team)) > LONGEST_GIVEN_NAME:
            raise row.fault(_("A name may have at most {most} characters.").format(most=LONGEST_GIVEN_NAME))
        if words.GARBLED.search(name):
            raise row.fault(_("{name!r} looks garbled. Save the list as CSV UTF-8.").format(name=name))
        person = Person(name, spellings.setdefault(team.casefold(), team) or None)
        # Namesakes are two people, unless an address, an id or a log of comings and goings says otherwise.
        if re.search(r"[@\d]", identity := cells.get("identity", "")) or "action" in cells:
            number, known = seen.setdefault((name, identity), (row.number, person))
            if known != person:
                problem = _("{name} has another team in row {row}. Keep one of the two rows.")
                raise row.fault(problem.format(name=name, row=number))
            if known is not person:
                continue
        people.append(person)
        if len(people) > ROSTER_PEOPLE:
            raise row.fault(_("A class list may have at most {most:,} people.").format(most=ROSTER_PEOPLE))
    return people


def _records(rows: list[Row]) -> Iterator[tuple[Row, dict[str, str]]]:
    """Each row that may be a person, with its cells by kind."""
    if (start := find_header(rows)) is None:
        start, header, rows = -1, None, as_table(rows)
        columns = guessed_columns(rows)
    else:
        header = rows[start]
        columns = headed_columns(header)
    label, labelled = "", any(map(_label, rows[max(start, 0) + 1 :][: 2 * ROSTER_PEOPLE]))
    for at, row in enumerate(rows):
        cells = _by_kind(row, columns)
        if header and at > start and _starts_table(row, header, columns):
            header, columns = row, headed_columns(row)
            label = "" if _is_of_staff(label) else label
        elif text := _label(row):
            label = text.rstrip(":") if labelled else ""
        elif at > start and not (len(row.filled) == 1 and row.is_remark):
            if header and len(header.filled) > 1 and len(row.filled) == 1:
                above_table = any(_starts_table(after, header, columns) for after in rows[at + 1 : at + 2])
                if above_table and _SECTION.match(row.filled[0]):
                    return  # Teams goes on to list the same people again.
                apart = row.number > rows[at - 1].number + 1
                if apart and (above_table or ":" in row.filled[0]):
                    continue
            if header and "".join(row.cells[len(header.cells) :]).strip():
                raise row.fault(_("There are more cells than headings. Add one, or quote text with a comma."))
            yield row, {"team": label, "role": label if _is_of_staff(label) else ""} | cells


def _starts_table(row: Row, header: Row, columns: Columns) -> bool:
    known = [row.cells[at] for places in columns.values() for at in places if at < len(row.cells)]
    return is_header(known) and 2 * len(headings_in(row.cells)) > len(headings_in(header.cells))


def _label(row: Row) -> str:
    """A line such as "Team 1", "North:" or "Teachers" holds for the people below it."""
    filled = row.filled
    return _tidy(filled[0]) if len(filled) == 1 and words.LABEL.fullmatch(plain(filled[0])) else ""


def _is_of_staff(label: str) -> bool:
    """Only if it starts so: "Team Designers" are students."""
    return bool(words.STAFF.match(plain(label)))


def _by_kind(row: Row, columns: Columns) -> dict[str, str]:
    return {
        kind: _tidy(",".join(row.cells[at] for at in places if at < len(row.cells)))
        for kind, places in columns.items()
        if places
    }


def _tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", _UNSEEN.sub(" ", text[:1000])).split())


def _name(row: Row, cells: dict[str, str]) -> str:
    name, given, family = (cells.get(kind, "") for kind in ("name", "given", "family"))
    # Beside "Vorname", "Name" is the family name. Beside "Apellidos", "Nombre" is the given one.
    part = given or family
    if part and not set(part.split()) < set(name.replace(",", " ").split()):
        parts = (given or name, cells.get("particle"), family or name, cells.get("second family"))
        name = " ".join(filter(None, parts)).replace(",", " ")
    name = words.NOT_OF_A_NAME.sub("", words.LIST_MARK.sub("", name).replace(",", " , "))
    name = re.sub(rf" (?=({words.SUFFIX.pattern})$)", ",", name.strip())
    pieces = [piece for piece in map(str.strip, name.split(",")) if piece]
    suffixes = list(filter(words.SUFFIX.fullmatch, pieces))
    pieces = [piece for piece in pieces if piece not in suffixes]
    if len(pieces) > 2:
        raise row.fault(_("There are several names in one cell. Give each person a row."))
    return " ".join(" ".join(pieces[1:] + pieces[:1] + suffixes).split()).strip("-–; ")
