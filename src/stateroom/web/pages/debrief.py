"""The debrief's pages: to read, to project, and for the teacher's eyes."""

import asyncio
from collections.abc import Iterator
from dataclasses import astuple
from typing import Annotated, Any
from weakref import WeakKeyDictionary

from litestar import get, post
from litestar.exceptions import NotFoundException, PermissionDeniedException
from litestar.params import FromQuery
from msgspec import Meta, Struct, structs

from stateroom.engine import MODERATOR, Malformed, Prose, _
from stateroom.engine.limits import MOST_QUESTIONS
from stateroom.engine.words import catalogue
from stateroom.reports import reflection
from stateroom.reports.debrief import Debrief, debrief_of, side_by_side
from stateroom.reports.participation import Part
from stateroom.reports.record import aside, record_of
from stateroom.reports.slides import Cell, Row, Slide
from stateroom.tables.actions.moderating import OpenDebrief
from stateroom.tables.hosting.classroom import number_of
from stateroom.tables.table import Table
from stateroom.web.files.report import setting
from stateroom.web.forms import posted_as, posted_text
from stateroom.web.look import look_of
from stateroom.web.replies import Reply, WebRequest
from stateroom.web.screens.visit import AT_THE_CLASS, AT_THE_DESK, AT_THE_TABLE, Visit, Visiting

_kept = WeakKeyDictionary[Table, tuple[object, dict[object, "asyncio.Task[Debrief]"]]]()


class _Answer(Struct):
    question: Prose
    words: Prose = ""


class _Answers(Struct):
    answers: Annotated[list[_Answer], Meta(max_length=MOST_QUESTIONS)]


async def kept_debrief(table: Table) -> Debrief:
    """Made once in each language, and kept until the game or the room changes. Talk changes neither."""
    version, language = (table.now.state, structs.replace(table.now.room, knocks={})), catalogue.get()
    if table not in _kept or _kept[table][0] != version:
        _kept[table] = version, {}
    tasks = _kept[table][1]
    if language not in tasks:
        tasks[language] = asyncio.create_task(_make(table))
    try:
        return await asyncio.shield(tasks[language])
    except Exception:
        tasks.pop(language, None)
        raise


async def _make(table: Table) -> Debrief:
    async with table.server.reporting:
        record, look = await record_of(table), look_of(table.now.room.game)
        return await aside(lambda: debrief_of(look.lesson(record), look.board if look.draws_board else None))


def _check_is_over(visit: Visit) -> None:
    if not visit.table.now.game.outcome:
        raise NotFoundException(_("The debrief is ready once the game is over."))


def _her_tables(visit: Visit) -> list[Table]:
    """A table's own moderator has no say over the rest of its class."""
    return visit.classroom.tables if visit.is_owner else [visit.table]


def _finished(visit: Visit) -> list[Table]:
    return [table for table in _her_tables(visit) if table.now.game.outcome]


async def _page(visit: Visit, template: str, **context: Any) -> Reply:
    now = visit.table.now
    context |= setting(visit.table.code, now.room, now.game)
    # Not on the reports' own thread, where it would wait for another table's debrief.
    return await asyncio.to_thread(visit.page, template, **context)


@get("/t/{code:str}/debrief", dependencies=AT_THE_TABLE)
async def debrief_page(visit: Visiting, saved: FromQuery[bool] = False) -> Reply:
    _check_is_over(visit)
    table, member = visit.table, visit.member or ""
    debrief = await kept_debrief(table)
    return await _page(
        visit,
        "debrief",
        slides=debrief.slides,
        summary=debrief.summaries.get(table.now.game.seat_of(member) or ""),
        part=member in debrief.parts and zip(Part.headings(), astuple(debrief.parts[member]), strict=True),
        questions=await reflection.questions_at(table) if member and not visit.stands_in_for else [],
        answers=(await reflection.answers_at(table)).get(member, {}),
        saved=saved,
    )


@post("/t/{code:str}/debrief", dependencies=AT_THE_TABLE)
async def save_answers(request: WebRequest, visit: Visiting) -> Reply:
    _check_is_over(visit)
    if not visit.member or visit.stands_in_for:
        raise PermissionDeniedException(_("Only a player can answer these."))
    answers = (await posted_as(request, _Answers)).answers
    await reflection.answer(
        visit.table, visit.member, {each.question: each.words.strip() for each in answers}
    )
    return visit.go_to("debrief?saved=true#reflection")


@get("/t/{code:str}/debrief/slides", dependencies=AT_THE_TABLE)
async def slides(visit: Visiting) -> Reply:
    _check_is_over(visit)
    deck = (await kept_debrief(visit.table)).slides
    return await _page(visit, "slides", slides=deck, tables=_finished(visit))


@post("/t/{code:str}/debrief/slides", dependencies=AT_THE_DESK)
async def open_secrets(visit: Visiting) -> Reply:
    _check_is_over(visit)
    if not visit.table.now.room.debrief:
        await visit.act(MODERATOR, OpenDebrief())
    return visit.go_to("debrief/slides#lesson")


@get("/t/{code:str}/debrief/class", dependencies=AT_THE_CLASS)
async def class_slides(visit: Visiting) -> Reply:
    over = _finished(visit)
    debriefs = {number_of(table): await kept_debrief(table) for table in over}
    slide = side_by_side(debriefs) if over else Slide(_("No table has finished yet."))
    return await _page(visit, "slides", slides=[slide], tables=over)


def _parts_at(table: Table, debrief: Debrief) -> Iterator[Row]:
    game, room = table.now.game, table.now.room
    absent = [Cell(_("Never joined"), tone="bad"), *"–" * (len(Part.headings()) - 1)]
    for member, seat in ({who: game.seat_of(who) or "" for who in debrief.parts} | room.listed).items():
        where = room.names.seat(seat)
        if room.in_class:
            where = _("Table {number}: {seat}").format(number=number_of(table), seat=where)
        part = absent if member in room.listed else astuple(debrief.parts[member])
        yield [room.names.member(member), where, *part]


@get("/t/{code:str}/debrief/teacher", dependencies=AT_THE_DESK)
async def teachers_page(visit: Visiting) -> Reply:
    rows = list[Row]()
    questions = await reflection.questions_at(visit.table)
    answers: dict[str, list[tuple[str, str]]] = {question: [] for question in questions}
    for table in _her_tables(visit):
        names = table.now.room.names
        rows += _parts_at(table, await kept_debrief(table)) if table.now.game.outcome else ()
        for member, given in (await reflection.answers_at(table)).items():
            for question, words in given.items():
                answers.setdefault(question, []).append((names.member(member), words))
    parts = Slide(
        _("Each player’s part"),
        "" if rows else _("It appears here once a game with people in it is over."),
        [_("Name"), _("Seat"), *Part.headings()],
        sorted(rows, key=lambda row: str(row[0]).casefold()),
        note=_(
            "A missed turn is a round in which play moved on, or the moderator answered, while they were "
            "being asked. What was said aloud is not counted."
        ),
    )
    return await _page(
        visit, "teacher", tables=_her_tables(visit), parts=parts, questions=questions, answers=answers
    )


@post("/t/{code:str}/debrief/teacher", dependencies=AT_THE_DESK)
async def set_questions(request: WebRequest, visit: Visiting) -> Reply:
    lines = (await posted_text(request, "questions", Prose)).splitlines()
    questions = list(dict.fromkeys(filter(None, map(str.strip, lines))))
    if len(questions) > MOST_QUESTIONS:
        raise Malformed(_("Ask at most {most} questions.").format(most=MOST_QUESTIONS))
    await asyncio.gather(*(reflection.ask(table, questions) for table in _her_tables(visit)))
    return visit.go_to("debrief/teacher")


routes = [debrief_page, save_answers, slides, open_secrets, class_slides, teachers_page, set_questions]
