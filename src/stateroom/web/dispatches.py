"""A round's dispatch: the moderator edits and publishes it, and then anyone may read it."""

from typing import Annotated, Literal

from litestar import Response, get, post
from litestar.exceptions import NotFoundException
from litestar.params import FromPath, QueryParameter
from msgspec import Struct

from stateroom.engine import LARGEST_NUMBER, MODERATOR, View, _
from stateroom.engine.library import convert
from stateroom.engine.limits import DISPATCH_BYTES
from stateroom.reports.dispatch import Dispatch, dispatch_of
from stateroom.tables import outline
from stateroom.tables.publishing import DISPATCH, Publish
from stateroom.web.forms import posted
from stateroom.web.picture import png_of
from stateroom.web.replies import HEADERS, Reply, WebRequest, go_to, page
from stateroom.web.screens import painter
from stateroom.web.visit import Visit

EDITED = "edited dispatch"
Round = Annotated[int, QueryParameter(ge=0, le=LARGEST_NUMBER)]
Format = Annotated[Literal["markdown", "bbcode", "discord"], QueryParameter()]


class _Edit(Struct):
    then: Literal["save", "publish", "restart"]
    text: str | None = None


async def _dispatch(visit: Visit, round: int) -> Dispatch:
    if not 1 <= round <= visit.table.now.game.round:
        raise NotFoundException(_("That round has not been played."))
    return await dispatch_of(visit.table, round)


async def _text(visit: Visit, round: int, dispatch: Dispatch) -> tuple[str, bool]:
    """And whether she has edited it."""
    edited = await visit.table.store.attachment(visit.table.id, EDITED, str(round))
    return (edited.decode(), True) if edited else (dispatch.public(), False)


def _private_parts(dispatch: Dispatch) -> dict[str, str]:
    return {seat.id: part for seat in dispatch.game.seats if (part := dispatch.private(seat.id))}


@get("/t/{code:str}/dispatch")
async def editor(
    request: WebRequest, code: FromPath[str], round: Round = 0, format: Format = "markdown"
) -> Reply:
    visit = await Visit.of(request, code, "moderator")
    round = round or visit.table.now.game.last_finished_round or 1
    dispatch, write = await _dispatch(visit, round), outline.FORMATS[format]
    text, is_edited = await _text(visit, round, dispatch)
    picture = f"{visit.site.url}/{visit.path('board.png')}?round={round}" if visit.look.draws_board else ""
    return page(
        request,
        "dispatch",
        visit.look,
        visit=visit,
        round=round,
        format=format,
        text=text,
        is_edited=is_edited,
        blocks=outline.blocks(text),
        pieces=write(text, picture),
        private={seat: write(part, "") for seat, part in _private_parts(dispatch).items()},
    )


@post("/t/{code:str}/dispatch", request_max_body_size=DISPATCH_BYTES)
async def edit(
    request: WebRequest, code: FromPath[str], round: Round = 0, format: Format = "markdown"
) -> Reply:
    visit, form = await Visit.of(request, code, "moderator"), convert(await posted(request), _Edit)
    table, dispatch = visit.table, await _dispatch(visit, round)
    if form.text or form.then == "restart":
        is_own = form.text and form.then != "restart" and form.text != dispatch.public()
        await table.store.attach(table.id, EDITED, str(round), str(form.text).encode() if is_own else None)
    if form.then == "publish":
        text, _is_edited = await _text(visit, round, dispatch)
        # The same words go out only once, however often she taps.
        await visit.act(MODERATOR, Publish(round, text, _private_parts(dispatch)), key=f"{round} {text}")
    return go_to(request, f"{visit.path('dispatch')}?round={round}&format={format}")


@get("/t/{code:str}/news")
async def news(request: WebRequest, code: FromPath[str], round: Round = 0) -> Reply:
    visit = await Visit.of(request, code)
    table, seat = visit.table, visit.table.now.game.seat_of(visit.member)
    round = round or max(table.now.room.published, default=0)
    if not (text := await table.store.attachment(table.id, DISPATCH, str(round))):
        raise NotFoundException(_("That dispatch has not been published."))
    own = (await dispatch_of(table, round)).private(seat) if seat else ""
    blocks = outline.blocks(text.decode())
    return page(request, "news", visit.look, visit=visit, round=round, blocks=blocks, own=outline.blocks(own))


@get("/t/{code:str}/board.png")
async def board_picture(request: WebRequest, code: FromPath[str], round: Round = 0) -> Reply:
    """As it is now, or as that round left it."""
    visit = await Visit.of(request, code)
    if not visit.look.draws_board:
        raise NotFoundException(_("This game has no drawn board."))
    game = (await dispatch_of(visit.table, round)).game if round else visit.table.now.game
    board = painter(visit.table).part("board", **visit.look.board(View(game, None, ())))
    return Response(await png_of(str(board), game.files), media_type="image/png", headers=HEADERS)


routes = [editor, edit, news, board_picture]
