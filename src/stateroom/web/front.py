"""The front page, the rules, and all that only the host may do."""

import time
from contextlib import suppress
from datetime import timedelta
from typing import Annotated, Any

from babel.dates import format_timedelta
from litestar import Router, get, post
from litestar.exceptions import NotFoundException, PermissionDeniedException
from litestar.handlers import BaseRouteHandler
from litestar.params import FromPath, FromQuery, QueryParameter
from msgspec import DecodeError, Struct, field, to_builtins

from stateroom.engine import MODERATOR, Game, _
from stateroom.engine.actions import Malformed, Start
from stateroom.engine.header import Header, Settings, check_seat_count, suggested_seats
from stateroom.engine.library import convert, installed_games
from stateroom.engine.words import Names, field_types
from stateroom.store import StoredTable
from stateroom.tables import codec
from stateroom.tables.moderating import ConfigureTable
from stateroom.tables.people import JoinTable, tidy
from stateroom.tables.table import snapshot_of
from stateroom.tables.tokens import digest, new_token
from stateroom.web.forms import fields_of, posted
from stateroom.web.joining import VISITOR, sign_in
from stateroom.web.language import language_tag
from stateroom.web.look import Look, look_of
from stateroom.web.replies import Reply, WebRequest, go_to, page
from stateroom.web.site import Connection, site_of
from stateroom.web.visit import Visit, host_only

TABLES_A_PAGE = 20
TRIAL_PACE = 2


class _NewTable(Struct):
    seats: int
    title: str | None = None
    options: dict[str, Any] = {}
    settings: Settings = field(default_factory=Settings)


class _Text(Struct):
    text: str = ""


class _Listing(Struct):
    code: str
    title: str
    opened: str
    game: Game | None
    """None if its game is no longer installed, or no longer reads this table."""

    @classmethod
    def of(cls, stored: StoredTable) -> "_Listing":
        age = timedelta(seconds=stored.created - time.time())
        opened = format_timedelta(age, add_direction=True, locale=language_tag().replace("-", "_"))
        listing = cls(stored.code, codec.read_room(stored.room).title, opened, None)
        with suppress(Malformed, DecodeError):
            listing.game = snapshot_of(stored).game
        return listing


@get("/healthz")
async def healthz() -> str:
    return "ok"


@get("/")
async def front_page(request: WebRequest, skip: Annotated[int, QueryParameter(ge=0, le=10**9)] = 0) -> Reply:
    site = site_of(request)
    is_host = site.is_host(request)
    stored = await site.hall.store.newest_tables(skip, TABLES_A_PAGE + 1) if is_host else []
    tables = [_Listing.of(table) for table in stored[:TABLES_A_PAGE]]
    older = skip + TABLES_A_PAGE if len(stored) > TABLES_A_PAGE else None
    looks = [look_of(name) for name in installed_games()]
    return page(request, "front", is_host=is_host, looks=looks, tables=tables, older=older)


@get("/host")
async def host_link(request: WebRequest, key: FromQuery[str] = "") -> Reply:
    site = site_of(request)
    if not site.is_host_key(key):
        raise PermissionDeniedException(host_only())
    return go_to(request, "", [site.cookie("host", key)])


@get("/games/{game:str}/rules")
async def rules(request: WebRequest, game: FromPath[str]) -> Reply:
    return page(request, "rules", _look(game))


@get("/games/{game:str}/new")
async def new_table_form(request: WebRequest, game: FromPath[str]) -> Reply:
    look = _look(game)
    return page(request, "new_table", look, options=fields_of(_options_type(look), look.game, Names(), {}))


@post("/games/{game:str}/new")
async def new_table(request: WebRequest, game: FromPath[str]) -> Reply:
    look, form = _look(game), convert(await posted(request), _NewTable, strict=False)
    check_seat_count(look.game, form.seats)
    options = to_builtins(convert(form.options, _options_type(look), strict=False)) | to_builtins(
        form.settings
    )
    header = Header(
        game, suggested_seats(look.game, form.seats), options, title=form.title and tidy(form.title)
    )
    table, _tokens = await site_of(request).hall.create(header, *header.lay_out())
    return go_to(request, f"t/{table.code}/moderator")


@post("/games/{game:str}/try")
async def try_it(request: WebRequest, game: FromPath[str]) -> Reply:
    kind, token = _look(game).game, new_token()
    options = kind.short_options | {"automatic": True, "pace": TRIAL_PACE}
    title = _("{game} against bots").format(game=_(kind.title))
    header = Header(game, suggested_seats(kind, kind.short_seats), options, title=title)
    table, _tokens = await site_of(request).hall.create(header, *header.lay_out())
    visit = await Visit.of(request, table.code)
    await visit.act(VISITOR, JoinTable(_("Host"), digest(token), table.now.game.seats[0].id))
    await visit.act(MODERATOR, Start())
    return sign_in(request, visit, token)


@post("/t/{code:str}/rename")
async def rename_table(request: WebRequest, code: FromPath[str]) -> Reply:
    title = convert(await posted(request), _Text).text
    visit = await Visit.of(request, code)
    await visit.act(MODERATOR, ConfigureTable(title=title))
    return go_to(request, "")


@post("/t/{code:str}/delete")
async def delete_table(request: WebRequest, code: FromPath[str]) -> Reply:
    await site_of(request).hall.delete(code)
    return go_to(request, "")


@post("/t/{code:str}/address")
async def choose_address(request: WebRequest, code: FromPath[str]) -> Reply:
    visit = await Visit.of(request, code)
    await visit.site.choose_url(convert(await posted(request), _Text).text)
    visit.table.notify()
    return go_to(request, visit.path("moderator"))


def _look(game: str) -> Look:
    if game not in installed_games():
        raise NotFoundException(_("There is no such game."))
    return look_of(game)


def _options_type(look: Look) -> Any:
    return field_types(look.game)["options"]


async def _host_guard(connection: Connection, _handler: BaseRouteHandler) -> None:
    if not site_of(connection).is_host(connection):
        raise PermissionDeniedException(host_only())


for_everyone = [healthz, front_page, host_link, rules]
for_the_host = Router(
    "/",
    guards=[_host_guard],
    route_handlers=[new_table_form, new_table, try_it, rename_table, delete_table, choose_address],
)
