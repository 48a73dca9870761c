"""A round's dispatch: the moderator edits and publishes it, and then anyone may read it."""

from typing import Literal

from litestar import get, post
from litestar.exceptions import NotFoundException
from msgspec import Struct, msgpack

from stateroom.engine import MODERATOR, View, _
from stateroom.engine.limits import DISPATCH_BYTES
from stateroom.reports.dispatch import Dispatch, dispatch_of, round_of
from stateroom.tables.actions.publishing import DISPATCH, Publish
from stateroom.tables.mail import outline
from stateroom.tables.mail.letters import deadline_line
from stateroom.tables.table import Table
from stateroom.web.files.picture import png_of
from stateroom.web.forms import Count, posted_as
from stateroom.web.replies import Reply, WebRequest, reply
from stateroom.web.screens.painting import painter
from stateroom.web.screens.visit import AT_THE_DESK, AT_THE_TABLE, Visit, Visiting

EDITED = "edited dispatch"


class _Form(Struct):
    then: Literal["save", "publish", "restart"]
    text: str = ""


class _Edit(Struct):
    text: str
    original: str
    """Once the round tells another story, she is warned."""


async def _dispatch(visit: Visit, round: int) -> Dispatch:
    if not 1 <= round <= visit.table.now.game.round:
        raise NotFoundException(_("That round has not been played."))
    return await dispatch_of(visit.table, round, visit.look.dispatch)


async def _edit_of(table: Table, round: int) -> _Edit | None:
    stored = await table.store.attachment(table.id, EDITED, str(round))
    return msgpack.decode(stored, type=_Edit) if stored else None


def _private_parts(dispatch: Dispatch) -> dict[str, str]:
    return {seat.id: part for seat in dispatch.game.seats if (part := dispatch.private(seat.id))}


def _copies(text: str, picture: str) -> dict[str, list[str]]:
    return {name: write(text, picture) for name, write in outline.FORMATS.items()}


@get("/t/{code:str}/dispatch", dependencies=AT_THE_DESK)
async def editor(visit: Visiting, round: Count = 0) -> Reply:
    now = visit.table.now
    round = round or now.game.last_finished_round or 1
    dispatch = await _dispatch(visit, round)
    original, edit = dispatch.public(), await _edit_of(visit.table, round)
    text = edit.text if edit else original
    deadline = deadline_line(now) if round == now.game.last_finished_round else ""
    picture = f"{visit.site.url}/{visit.path('board.png')}?round={round}" if visit.look.draws_board else ""
    return visit.page(
        "dispatch",
        step=now.step,
        round=round,
        text=text,
        is_edited=bool(edit),
        is_stale=edit and edit.original != original,
        blocks=outline.blocks(text),
        public=_copies(f"{text}\n{outline.HEADING}{deadline}" if deadline else text, picture),
        private={seat: _copies(part, "") for seat, part in _private_parts(dispatch).items()},
    )


@post("/t/{code:str}/dispatch", dependencies=AT_THE_DESK, request_max_body_size=DISPATCH_BYTES)
async def save_or_publish(request: WebRequest, visit: Visiting, round: Count = 0) -> Reply:
    form = await posted_as(request, _Form)
    table, dispatch = visit.table, await _dispatch(visit, round)
    original = dispatch.public()
    text = original if form.then == "restart" else form.text.strip() or original
    edit = msgpack.encode(_Edit(text, original)) if text != original else None
    await table.store.attach(table.id, EDITED, str(round), edit)
    if form.then == "publish":
        shown = (await request.form()).get("_step")  # a double tap publishes once
        publish = Publish(round, text, _private_parts(dispatch))
        await visit.act(MODERATOR, publish, key=f"{shown} {round} {text}")
    return visit.go_to(f"dispatch?round={round}")


@get("/t/{code:str}/news", dependencies=AT_THE_TABLE)
async def news(visit: Visiting, round: Count = 0) -> Reply:
    table, seat = visit.table, visit.table.now.game.seat_of(visit.member)
    round = round or max(table.now.room.published, default=0)
    text = await table.store.attachment(table.id, DISPATCH, str(round))
    if not (text and round in table.now.room.published):
        raise NotFoundException(_("That dispatch has not been published."))
    own = (await _dispatch(visit, round)).private(seat) if seat else ""
    blocks = outline.blocks(text.decode())
    return visit.page("news", round=round, blocks=blocks, own=outline.blocks(own))


@get("/t/{code:str}/board.png", dependencies=AT_THE_TABLE)
async def board_picture(visit: Visiting, round: Count = 0) -> Reply:
    """As it is now, or as that round left it."""
    if not visit.look.draws_board:
        raise NotFoundException(_("This game has no drawn board."))
    game = (await round_of(visit.table, round))[1] if round else visit.table.now.game
    board = painter(visit.table).part("board", **visit.look.board(View(game, None, ())))
    return reply(await png_of(str(board), game.files), "image/png")


routes = [editor, save_or_publish, news, board_picture]
