"""The teacher's form for a whole class: one action at several tables, or a move from one to another."""

import asyncio
from typing import Any

from msgspec import Struct

from stateroom.engine import MODERATOR, _
from stateroom.engine.library import convert, read_action
from stateroom.tables.actions.vocabulary import vocabulary
from stateroom.tables.hosting.classroom import Classroom
from stateroom.tables.table import Answer


class _Move(Struct):
    place: str
    to: str


class _Addressed(Struct):
    at: list[str] | None = None
    """Each a table's code, and after a colon the question that is being answered. None for every table."""


async def direct_class(classroom: Classroom, form: dict[str, Any], key: str | None) -> Answer:
    """Takes one action at every table, or at those that the form names. It is refused only if all refuse."""
    if form.get("do") == "move":
        return await _move(classroom, convert(form, _Move))
    at = convert(form, _Addressed).at
    asks = dict(each.partition(":")[::2] for each in at) if at else {}
    form.pop("at", None)
    tables = [table for table in classroom.tables if not at or table.code in asks]
    action = read_action(form, vocabulary(type(classroom.tables[0].now.game)), strict=False)
    answers = await asyncio.gather(
        *(table.act(MODERATOR, action, asks.get(table.code) or None, key) for table in tables)
    )
    return min(answers, key=lambda answer: bool(answer.reason), default=_no_such_table())


async def _move(classroom: Classroom, move: _Move) -> Answer:
    (source_code, member), (target_code, seat) = move.place.partition(":")[::2], move.to.partition(":")[::2]
    source, target = classroom.table(source_code), classroom.table(target_code)
    return await classroom.move(source, member, target, seat) if source and target else _no_such_table()


def _no_such_table() -> Answer:
    return Answer("refused", _("There is no such table."))
