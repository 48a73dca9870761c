"""Reads a class list, as a file or as pasted text, and keeps only names and teams."""

from stateroom.engine import Malformed, _
from stateroom.engine.limits import ROSTER_BYTES
from stateroom.roster.headings import find_header
from stateroom.roster.people import Person, read_people
from stateroom.roster.sheets import read_sheets

__all__ = ["Person", "read_roster"]


def read_roster(source: bytes | str) -> list[Person]:
    """Raises `Malformed` rather than guess. A workbook can block for seconds, so call this in a thread."""
    if len(source) > ROSTER_BYTES:
        raise Malformed(_("A class list may have at most {size} MB.").format(size=ROSTER_BYTES >> 20))
    sheets = read_sheets(source)
    headed = {title: rows for title, rows in sheets.items() if find_header(rows) is not None}
    lists = {}
    for title, rows in (headed or sheets).items():
        try:
            if people := read_people(rows):
                lists[title] = people
        except Malformed as error:
            if len(sheets) == 1:
                raise
            raise Malformed(_("sheet {title!r}, {problem}").format(title=title, problem=error)) from None
    if not lists:
        raise Malformed(_("There are no students' names in this list."))
    fullest = max(lists, key=lambda title: sum(2 if person.team else 1 for person in lists[title]))
    known = {*lists[fullest], *(Person(person.name) for person in lists[fullest])}
    for title, people in lists.items():
        if not known.issuperset(people):
            problem = _("The sheets {one!r} and {other!r} hold different lists. Keep one, or paste it.")
            raise Malformed(problem.format(one=fullest, other=title))
    return lists[fullest]
