"""The HTTP and WebSocket API."""

import asyncio
from contextlib import suppress
from typing import Annotated, Any

import msgspec
from litestar import MediaType, Response, Router, get, post, websocket
from litestar.exceptions import (
    HTTPException,
    NotAuthorizedException,
    NotFoundException,
    PermissionDeniedException,
    TooManyRequestsException,
    WebSocketDisconnect,
)
from litestar.params import FromPath, FromQuery, QueryParameter
from msgspec import Struct

from stateroom.engine import MODERATOR, Malformed, Measures, Names, _
from stateroom.engine.dice import Wanted, commitment
from stateroom.engine.header import Header
from stateroom.engine.library import convert, read_action
from stateroom.engine.limits import SECONDS_TO_SIGN_IN
from stateroom.store import StoreError
from stateroom.tables.actions.vocabulary import vocabulary
from stateroom.tables.hosting.founding import found_table
from stateroom.tables.state import codec
from stateroom.tables.state.snapshot import OpenOffer, Snapshot
from stateroom.tables.story import audiences, page_of_story, talk_audiences
from stateroom.tables.table import Table
from stateroom.tables.tokens import digest, is_guessable
from stateroom.web.forms import Count, cleaned
from stateroom.web.guards.guessing import address_of, wait_in_line
from stateroom.web.pages.exports import download
from stateroom.web.replies import Reply, WebRequest, explain
from stateroom.web.screens.sockets import SIGNED_OUT, Feed, Socket, if_open
from stateroom.web.site import Connection, site_of

EVENTS_A_PAGE = 200
MOST_EVENTS_A_PAGE = 1000
STATUS = {"done": 200, "awaiting_dice": 202, "refused": 409}

_encode = msgspec.json.Encoder().encode
_decode = msgspec.json.Decoder(dict[str, Any]).decode


class Created(Struct):
    id: str
    code: str
    tokens: dict[str, str]


class About(Struct):
    game: str
    title: str
    code: str
    you: str
    seats: dict[str, list[str]]
    names: Names
    seed_hashes: list[str]
    seeds: list[str]
    """Empty until the game ends."""
    papers: Any


class Countdown(Struct, omit_defaults=True):
    ends: float | None
    """In seconds since 1970, by the server's clock. None while it stands still."""
    left: float | None
    """Its seconds, while it stands still."""
    closes: float | None = None
    """By post, when it will end early."""


class TableView(Struct, omit_defaults=True):
    measures: Measures
    offers: list[OpenOffer]
    waiting_for: list[str]
    details: Any = None
    paused: bool = False
    notice: str = ""
    dice_wanted: Wanted | None = None
    clock: Countdown | None = None


class Result(Struct, omit_defaults=True):
    status: int
    reason: str | None = None
    rule: str | None = None
    idempotency_key: str | None = None


class EventPage(Struct):
    events: list[dict[str, Any]]
    next: int
    """The `after` of the next page."""
    more: bool


class _Envelope(Struct):
    ask: str | None = None
    idempotency_key: str | None = None


@post("/tables")
async def create_table(request: WebRequest) -> Reply:
    site, key = site_of(request), _bearer(request)
    owner = await site.owner_with(key)
    if not owner or is_guessable(key):
        await wait_in_line(request, None if owner else key)
    if not owner:
        raise PermissionDeniedException(_("Only the host’s key, or a teacher’s, opens a table."))
    header = convert(_read_json(await request.body()), Header)
    founded = await found_table(site.hall.store, owner, header, *await asyncio.to_thread(header.ready))
    return _json(Created(*founded), 201)


@get("/tables/{table_id:str}")
async def about(request: WebRequest, table_id: FromPath[str]) -> Reply:
    table, who = await _sign_in(request, table_id, _link(request))
    room, game = table.now.room, table.now.game
    seats, hashes = {seat.id: seat.members for seat in game.seats}, [commitment(seed) for seed in room.seeds]
    seeds = table.now.shown_seeds if game.outcome else []
    papers = game.papers(table.now.knower(who))
    return _json(About(room.game, room.heading, table.code, who, seats, room.names, hashes, seeds, papers))


@post("/tables/{table_id:str}/actions")
async def act(request: WebRequest, table_id: FromPath[str]) -> Reply:
    body = await request.body()
    table, who = await _sign_in(request, table_id, link := _link(request))
    data, key = _read_json(body), request.headers.get("idempotency-key")
    result = await _act(table, who, link, data, convert(data, _Envelope).ask, key)
    return _json(result, result.status)


@get("/tables/{table_id:str}/view")
async def view(request: WebRequest, table_id: FromPath[str]) -> Reply:
    table, who = await _sign_in(request, table_id, _link(request))
    return _json(_view(table.now, who))


@get("/tables/{table_id:str}/events")
async def events(
    request: WebRequest,
    table_id: FromPath[str],
    after: Count = 0,
    limit: Annotated[int, QueryParameter(ge=1, le=MOST_EVENTS_A_PAGE)] = EVENTS_A_PAGE,
) -> Reply:
    table, who = await _sign_in(request, table_id, _link(request))
    known = audiences(table.now, who) + talk_audiences(table.now, who)
    story, more = await page_of_story(table.store, table.id, table.now, known, after, limit)
    entries = [
        {"number": number, **msgspec.structs.asdict(told), "text": told.event.sentence(table.now.room.names)}
        # Only the moderator learns the steps: a gap in them would betray a secret act.
        | ({"step": step} if who == MODERATOR else {})
        for number, (step, _position, told) in enumerate(story, after + 1)
    ]
    return _json(EventPage(entries, after + len(story), more))


@get("/tables/{table_id:str}/export")
async def export(
    request: WebRequest,
    table_id: FromPath[str],
    format: FromQuery[str] = "",
    anonymous: FromQuery[bool] = False,
) -> Reply:
    table, who = await _sign_in(request, table_id, _link(request))
    if who != MODERATOR:
        raise PermissionDeniedException(_("Only the moderator may do that."))
    return await download(table, format, anonymous)


@websocket("/tables/{table_id:str}/live")
async def live(socket: Socket, table_id: FromPath[str]) -> None:
    held_by = socket.app.state.sockets.held_by
    await socket.accept()
    with suppress(WebSocketDisconnect, OSError):
        try:
            with held_by(address_of(socket)):
                first = _read_json(await asyncio.wait_for(socket.receive_text(), SECONDS_TO_SIGN_IN))
                table, who = await _sign_in(socket, table_id, link := digest(str(first.get("token"))))
            with held_by(link):
                await _Views(socket, table, who, link).follow()
        except (StoreError, TooManyRequestsException) as error:
            await if_open(socket.close(4000 + explain(error)[0]))
        except (HTTPException, Malformed, TimeoutError):
            await if_open(socket.close(SIGNED_OUT, _("The first message must give a token for this table.")))


class _Views(Feed):
    def __init__(self, socket: Socket, table: Table, who: str, link: str) -> None:
        super().__init__(socket, [table])
        self._table, self._who, self._link, self._sent = table, who, link, b""

    def is_welcome(self) -> bool:
        return self._table.signed_in(self._link) == self._who

    def news(self) -> bytes | None:
        last, self._sent = self._sent, _encode(_view(self._table.now, self._who))
        return self._sent if self._sent != last else None

    async def hear(self, message: str) -> None:
        key = None
        try:
            data = _read_json(message)
            envelope, key = convert(data, _Envelope), data.pop("idempotency_key", None)
            result = await _act(self._table, self._who, self._link, data, envelope.ask, key)
        except Exception as error:
            result = Result(*explain(error))
        # The new view is answer enough for a plain success.
        if key or result.status != 200:
            result.idempotency_key = key
            self.line.push(_encode(result))


async def _act(
    table: Table, who: str, link: str, data: dict[str, Any], ask: str | None, key: str | None
) -> Result:
    data.pop("ask", None)
    answer = await table.act(who, read_action(data, vocabulary(type(table.now.game))), ask, key, link=link)
    return Result(STATUS[answer.status], answer.reason, answer.rule)


def _view(now: Snapshot, who: str) -> TableView:
    view, room = now.view(who), now.room
    known = now.view(MODERATOR) if room.debrief else view
    measures, offers = now.public_measures | known.secrets, now.offers(view)
    shown = TableView(measures, offers, now.waiting_for, known.details, room.paused, room.notice)
    if room.pending and (pending := now.pending(who)):
        shown.dice_wanted = pending.wanted
    if clock := room.clock:
        shown.clock = Countdown(clock.ends, None if clock.ends else clock.left, clock.closes)
    return shown


def _bearer(request: WebRequest) -> str:
    scheme, _space, token = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not token.strip():
        raise NotAuthorizedException(_("Send a token as `Authorization: Bearer …`."))
    return token.strip()


def _link(request: WebRequest) -> str:
    return digest(_bearer(request))


async def _sign_in(connection: Connection, table_id: str, link: str) -> tuple[Table, str]:
    """A link is the digest of a token."""
    table = await site_of(connection).hall.find("id", table_id)
    if table and (who := table.signed_in(link)):
        return table, who
    await wait_in_line(connection, (table_id, link))
    if not table:
        raise NotFoundException(_("There is no such table."))
    raise PermissionDeniedException(_("That token is not for this table."))


def _read_json(body: bytes | str) -> dict[str, Any]:
    try:
        codec.encode(data := _decode(body))  # JSON's numbers have no limit, but the store's do
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise Malformed(_("The body must be a JSON object: {error}").format(error=error)) from None
    except OverflowError:
        raise Malformed(_("A number in the body is too large.")) from None
    return {name: cleaned(value) for name, value in data.items()}


def _json(content: Struct, status: int = 200) -> Reply:
    return Response(_encode(content), media_type=MediaType.JSON, status_code=status)


router = Router(
    "/api",
    route_handlers=[create_table, about, act, view, events, export, live],
    opt={"exclude_from_csrf": True},
)
