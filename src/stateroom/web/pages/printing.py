"""The print kit, for a table or for its whole class."""

import asyncio

from litestar import get
from litestar.exceptions import PermissionDeniedException

from stateroom.engine import MODERATOR
from stateroom.web.replies import Reply
from stateroom.web.screens.painting import painter
from stateroom.web.screens.visit import AT_THE_DESK, Visiting, host_only


@get("/t/{code:str}/print", dependencies=AT_THE_DESK)
async def print_kit(visit: Visiting) -> Reply:
    table, classroom = visit.table, visit.classroom
    if table.now.room.in_class and not visit.is_owner:
        raise PermissionDeniedException(host_only())
    # A code for each card takes a while, and other tables must not wait for it.
    return await asyncio.to_thread(
        visit.page,
        "print",
        copies=len(classroom.tables),
        names=table.now.room.names,
        order=[seat.id for seat in table.now.game.seats],
        board=painter(table).public["board"] if visit.look.draws_board else "",
        places=classroom.places(),
        door=classroom.tables[0].code,
        **visit.look.handouts(table.now.view(MODERATOR)),
    )
