"""A table as an Excel workbook: its figures by round, story and talk, and people's parts and answers."""

import io
from collections.abc import Iterator
from dataclasses import astuple
from itertools import zip_longest
from typing import Any

from stateroom.engine import MODERATOR, Measures, Names, _
from stateroom.engine.view import by_owner
from stateroom.reports.figures import in_words, label_of
from stateroom.reports.lesson import Lesson
from stateroom.reports.participation import Part, parts_of
from stateroom.reports.record import Record
from stateroom.reports.reflection import answers_in
from stateroom.tables.actions.talk import TABLE, privately, recipients
from stateroom.tables.state.events import Posted, Said

Rows = Iterator[list[object]]
WIDEST = 80


def workbook_of(lesson: Lesson[Any]) -> bytes:
    from xlsxwriter import Workbook

    record = lesson.record
    rounds = {round: by_owner(measures) for round, measures in record.measures_by_round(MODERATOR).items()}
    seats = {seat.id for seat in record.now.game.seats}
    others = {owner for owners in rounds.values() for owner in owners} - seats - {TABLE}
    sheets = {
        _("Seats"): _figures(record, rounds, seats),
        _("Table"): _figures(record, rounds, {TABLE}),
        **({_("Other figures"): _figures(record, rounds, others)} if others else {}),
        _("Story"): _story(record, lesson.names),
        _("Talk"): _talk(record, lesson.names),
        _("People"): _people(record, parts_of(lesson)),
        _("Answers"): _answers(record),
    }
    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        bold, wrapped = book.add_format({"bold": True, "bottom": 1}), book.add_format({"text_wrap": True})
        for title, (headings, *rows) in sheets.items():
            sheet = book.add_worksheet(title)
            # Left to itself, it would make a formula or a link of a name that looks like one.
            sheet.add_write_handler(str, type(sheet).write_string)
            sheet.write_row(0, 0, headings, bold)
            for number, row in enumerate(rows, 1):
                sheet.write_row(number, 0, row)
            for at, column in enumerate(zip_longest(headings, *rows)):
                width = max(len(str(cell)) for cell in column) + 4
                sheet.set_column(at, at, min(width, WIDEST), wrapped if width > WIDEST else None)
            sheet.freeze_panes(1, 0)
            sheet.autofilter(0, 0, len(rows), len(headings) - 1)
    return file.getvalue()


def _figures(record: Record, rounds: dict[int, dict[str, Measures]], wanted: set[str]) -> Rows:
    rows = [(round, *own) for round, owners in rounds.items() for own in owners.items() if own[0] in wanted]
    names = list({name: None for *_whose, figures in rows for name in figures if name != "round"})
    yield [_("Round"), _("Name"), *(label_of(record, name) for name in names)]
    for round, owner, figures in rows:
        cells = (in_words(record, v) if isinstance(v, str | list) else v for v in map(figures.get, names))
        yield [round, record.now.room.heading if owner == TABLE else in_words(record, owner), *cells]


def _story(record: Record, names: Names) -> Rows:
    yield [_("Round"), _("Told to"), _("What happened"), _("Dice")]
    for _step, _position, told in record.story(MODERATOR):
        dice = " ".join(map(str, told.dice)) or None
        yield [told.round, recipients(told.audience or [TABLE], names), told.event.sentence(names), dice]


def _talk(record: Record, names: Names) -> Rows:
    yield [_("Round"), _("From"), _("To"), _("Words")]
    for _step, _position, told in record.entries:
        match told.event:
            case Said(writer, words, to) if words:
                yield [told.round, recipients([privately(writer)], names), recipients(to, names), words]
            case Posted(seat, words) if words:
                yield [told.round, recipients([seat or MODERATOR], names), _("everyone"), words]


def _people(record: Record, parts: dict[str, Part]) -> Rows:
    room, names = record.now.room, record.names
    seated = {member: seat.id for seat in record.now.game.seats for member in seat.members}
    yield [_("Name"), _("Seat"), _("Team’s name"), _("Bot"), *Part.headings()]
    for member, seat in (seated | room.listed).items():
        part = astuple(parts[member]) if member in parts else [_("Never joined")] * (member in room.listed)
        yield [names.member(member), names.seat(seat), room.teams.get(seat), member in room.bots, *part]


def _answers(record: Record) -> Rows:
    yield [_("Name"), _("Question"), _("Answer")]
    for member, given in sorted(answers_in(record).items()):
        for question, words in given.items():
            yield [record.names.member(member), question, words]
