"""Looking back at a table: its whole story, the moments to rewind to, and its board as a picture."""

import asyncio
from typing import Annotated

from litestar import Response, get
from litestar.exceptions import NotFoundException
from litestar.params import FromPath, FromQuery, QueryParameter
from msgspec import msgpack

from stateroom.engine import LARGEST_NUMBER, _
from stateroom.engine.dice import commitment
from stateroom.engine.events import AnyTold
from stateroom.tables import codec
from stateroom.tables.story import audiences
from stateroom.tables.vocabulary import vocabulary
from stateroom.web.look import WEB, look_of
from stateroom.web.replies import HEADERS, Reply, WebRequest, page
from stateroom.web.screens import painter
from stateroom.web.visit import Visit

Count = Annotated[int, QueryParameter(ge=0, le=LARGEST_NUMBER)]

EVENTS_A_PAGE = 500
STEPS_A_PAGE = 150
EVENTS_A_STEP = 20


@get("/t/{code:str}/story")
async def story(request: WebRequest, code: FromPath[str], after: Count = 0) -> Reply:
    visit = await Visit.of(request, code)
    table, now = visit.table, visit.table.now
    bodies = await table.store.events(table.id, audiences(now.game, visit.member), after, EVENTS_A_PAGE + 1)
    return page(
        request,
        "story",
        look_of(now.room.game),
        table=table,
        story=[codec.read_told(type(now.game), body) for body in bodies[:EVENTS_A_PAGE]],
        later=after + EVENTS_A_PAGE if len(bodies) > EVENTS_A_PAGE else None,
        seeds=[(commitment(seed), seed if now.game.outcome else None) for seed in now.room.seeds],
    )


@get("/t/{code:str}/rewind")
async def moments(
    request: WebRequest, code: FromPath[str], last: Count = LARGEST_NUMBER, every: FromQuery[bool] = False
) -> Reply:
    visit = await Visit.of(request, code, "moderator")
    table, now, kind = visit.table, visit.table.now, type(visit.table.now.game)
    steps = await table.store.steps(table.id, last, STEPS_A_PAGE)
    known, most = audiences(now.game, None), STEPS_A_PAGE * EVENTS_A_STEP
    stories: dict[int, list[AnyTold]] = {}
    for step, _position, body in reversed(await table.store.latest_events(table.id, known, last, most)):
        stories.setdefault(step, []).append(codec.read_told(kind, body))
    rows = [
        (step, vocabulary(kind).get(msgpack.decode(step.action).get("do")), stories.get(step.number, []))
        for step in steps
        if every or step.number in stories
    ]
    earlier = steps[-1].number - 1 if steps[-1].number else None
    look = look_of(now.room.game)
    return page(request, "rewind", look, step=now.step, table=table, rows=rows, earlier=earlier, every=every)


@get("/t/{code:str}/board.png")
async def board_picture(request: WebRequest, code: FromPath[str]) -> Reply:
    from resvg_py import svg_to_bytes

    drawing = painter((await Visit.of(request, code)).table)
    if not drawing.look.draws_board:
        raise NotFoundException(_("This game has no drawn board."))
    board, fonts = str(drawing.public["board"]), [str(WEB / "static" / "fraunces.ttf")]
    picture = await asyncio.to_thread(svg_to_bytes, board, width=1600, font_files=fonts)
    return Response(bytes(picture), media_type="image/png", headers=HEADERS)
