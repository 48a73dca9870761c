"""Replay: the table's own screens, drawn from the states that it stored. A fork can begin at any of them."""

import re
from bisect import bisect_left, bisect_right

from litestar import get, post
from litestar.exceptions import PermissionDeniedException
from litestar.params import FromQuery
from markupsafe import Markup
from msgspec import Struct, structs

from stateroom.engine import MODERATOR, _
from stateroom.engine.events import EVERYONE
from stateroom.reports.moving import fork
from stateroom.tables.state import codec
from stateroom.tables.state.snapshot import Snapshot, asked_at
from stateroom.tables.story import audiences, load_story
from stateroom.tables.table import Table
from stateroom.web.forms import Count, posted_as
from stateroom.web.replies import Reply, WebRequest, go_to
from stateroom.web.screens.painting import Painter
from stateroom.web.screens.parts import Parts
from stateroom.web.screens.visit import AT_THE_TABLE, Visiting

_HREF = re.compile(r'(<a\b[^>]*?) href="[^"]*"')


class _Moment(Struct):
    step: int


@get("/t/{code:str}/replay", dependencies=AT_THE_TABLE)
async def replay(
    visit: Visiting, at: Count = 0, seat: FromQuery[str | None] = None, near: Count = 0
) -> Reply:
    """`at` counts that seat's moments, and `near` all that the reader may know. Steps would show the gaps."""
    table, now = visit.table, visit.table.now
    own, knows_all = now.game.seat_of(visit.member), visit.is_moderator or now.room.debrief
    seat = (own or EVERYONE) if seat is None else seat
    choices = audiences(now, MODERATOR if knows_all else visit.member)
    if seat not in choices:
        raise PermissionDeniedException(_("The moderator has not opened the secrets."))
    known = choices if seat == MODERATOR else list(dict.fromkeys([EVERYONE, seat]))
    moments, every = [await _moments(table, now, each) for each in (known, choices)]
    if near:
        at = max(bisect_right(moments, every[min(near, len(every) - 1)]) - 1, 0)
    at = min(at, len(moments) - 1)
    painter = await _painter_at(table, now, moments[at], known)
    members = next((each.members for each in painter.game.seats if each.id == seat), [])
    # A teammate's view may have their own ballot, so someone who sat elsewhere then only watches.
    viewer = visit.member if visit.member in members else members[0] if members and knows_all else None
    return visit.page(
        "replay",
        parts=_parts(painter, MODERATOR if seat == MODERATOR else viewer),
        choices=choices,
        seat=seat,
        at=at,
        last=len(moments) - 1,
        near=bisect_left(every, moments[at]),
        knows_all=knows_all,
        fork_at=moments[at] if visit.is_owner and not painter.game.outcome else None,
    )


async def _moments(table: Table, now: Snapshot, known: list[str]) -> list[int]:
    told = await table.store.steps_told(table.id, known, now.step)
    return [step for step in told if not now.room.is_undone(step)] or [0]


async def _painter_at(table: Table, now: Snapshot, step: int, known: list[str]) -> Painter:
    (row,) = await table.store.steps(table.id, step, 1)
    game = codec.read_game(type(now.game), row.state, now.game.options, now.game.files)
    room = structs.replace(now.room, pending=None, paused=False, debrief=False)
    then = Snapshot(step, room, b"", game, row.state, asked_at(room, game))
    return Painter(table, then, await load_story(table.store, table.id, then, known))


def _parts(painter: Painter, viewer: str | None) -> Parts:
    """Their links are dead, since each would lead to the game as it is now."""
    parts = painter.public | {"story": painter.story(viewer)}
    if viewer:
        parts |= (
            {"standing": painter.secrets()}
            if viewer == MODERATOR
            else painter.personal(painter.now.view(viewer))
        )
    return {name: Markup(_HREF.sub(r"\1", str(html))) for name, html in parts.items()}


@post("/t/{code:str}/fork", dependencies=AT_THE_TABLE)
async def what_if(request: WebRequest, visit: Visiting) -> Reply:
    moment = await posted_as(request, _Moment)
    _id, new_code, _tokens = await fork(visit.table, moment.step)
    return go_to(request, f"t/{new_code}/moderator")
