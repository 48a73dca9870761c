"""The front page, the rules, and all that only the host or a teacher may do."""

import re
import time
from contextlib import suppress
from datetime import timedelta
from typing import Annotated

from babel.dates import format_timedelta
from litestar import Router, get, post
from litestar.exceptions import PermissionDeniedException
from litestar.handlers import BaseRouteHandler
from litestar.params import FromPath, FromQuery, QueryParameter
from msgspec import DecodeError, Struct

from stateroom.engine import MODERATOR, Game, Malformed, _
from stateroom.engine.languages import check_language
from stateroom.engine.library import GAMES, convert, installed_games
from stateroom.engine.limits import ARCHIVE_BYTES
from stateroom.engine.words import locale_name
from stateroom.store import StoredTable
from stateroom.tables import codec
from stateroom.tables.moderating import ConfigureTable
from stateroom.tables.rows import snapshot_of
from stateroom.tables.tokens import HOST
from stateroom.web import documents, exports, notifying, opening, rehearsal, replay, teachers
from stateroom.web.forms import posted
from stateroom.web.look import LOOKS, installed_look, look_of, picture_of
from stateroom.web.replies import Reply, WebRequest, go_to, page
from stateroom.web.site import Connection, runs, site_of
from stateroom.web.visit import Visit, check_accepted, host_only

TABLES_A_PAGE = 20


class _Text(Struct):
    text: str = ""


class _Listing(Struct):
    code: str
    title: str
    opened: str
    is_class: bool
    game: Game | None
    """None if its game is no longer installed, or no longer reads this table."""

    @classmethod
    def of(cls, stored: StoredTable) -> "_Listing":
        age = timedelta(seconds=stored.created - time.time())
        opened = format_timedelta(age, add_direction=True, locale=locale_name())
        listing = cls(stored.code, codec.read_room(stored.room).title, opened, bool(stored.class_code), None)
        with suppress(Malformed, DecodeError):
            listing.game = snapshot_of(stored, {}).game
        return listing


@get("/healthz")
async def healthz(request: WebRequest) -> str:
    """A database that cannot be reached makes it 503."""
    await site_of(request).hall.store.last_steps([])
    return "ok"


@get("/")
async def front_page(request: WebRequest, skip: Annotated[int, QueryParameter(ge=0, le=10**9)] = 0) -> Reply:
    site = site_of(request)
    owner = await site.owner(request)
    stored = await site.hall.store.newest_tables(owner, skip, TABLES_A_PAGE + 1) if owner else []
    tables = [_Listing.of(table) for table in stored[:TABLES_A_PAGE]]
    older = skip + TABLES_A_PAGE if len(stored) > TABLES_A_PAGE else None
    pictures = {name: picture_of(name) for name in installed_games()}
    return page(
        request,
        "front",
        is_owner=bool(owner),
        owns_server=owner == HOST,
        looks=[look_of(name) for name in pictures],
        pictures=pictures,
        faults=[*GAMES.faults.values(), *LOOKS.faults.values()] if owner == HOST else [],
        tables=tables,
        older=older,
        most=ARCHIVE_BYTES,
    )


@get("/host")
async def host_link(request: WebRequest, key: FromQuery[str] = "") -> Reply:
    site = site_of(request)
    if not await site.owner_with(key):
        raise PermissionDeniedException(
            _(
                "This link does not work. A teacher can ask the host for a new one. "
                "The host’s link is printed in the window where Stateroom was started."
            )
        )
    return go_to(request, "", [site.cookie("host", site.unguessable(key))])


@get("/language/{language:str}")
async def choose_language(request: WebRequest, language: FromPath[str]) -> Reply:
    """Leads back to the page that it came from, and never off this site."""
    site, origin = site_of(request), request.headers.get("referer", "")
    back = re.sub(rf"^\w+://[^/]*{re.escape(site.root)}|^.*", "", origin, count=1).lstrip("/\\\t ")
    return go_to(request, back, [site.cookie("language", check_language(language))])


@get("/games/{game:str}/rules")
async def rules(request: WebRequest, game: FromPath[str]) -> Reply:
    return page(request, "rules", installed_look(game))


@post("/t/{code:str}/rename")
async def rename_table(request: WebRequest, code: FromPath[str]) -> Reply:
    title = convert(await posted(request), _Text).text
    visit = await Visit.of(request, code)
    for table in visit.classroom.tables:
        check_accepted(await table.act(MODERATOR, ConfigureTable(title=title)))
    return go_to(request, "")


@post("/t/{code:str}/delete")
async def delete_table(request: WebRequest, code: FromPath[str]) -> Reply:
    await site_of(request).hall.delete(code.upper())
    return go_to(request, "")


@post("/t/{code:str}/address")
async def choose_address(request: WebRequest, code: FromPath[str]) -> Reply:
    visit = await Visit.of(request, code)
    await visit.site.choose_url(convert(await posted(request), _Text).text)
    for table in visit.classroom.tables:
        table.notify()
    return go_to(request, visit.home)


async def _owner_guard(connection: Connection, _handler: BaseRouteHandler) -> None:
    """A teacher passes unless the address names someone else's table."""
    site, code = site_of(connection), connection.path_params.get("code")
    owner = connection.state.owner = await site.owner(connection)
    stored = await site.hall.store.table("code", code.upper()) if owner and code else None
    if not owner or (stored and not runs(owner, stored.owner)):
        raise PermissionDeniedException(host_only())


async def _host_guard(connection: Connection, _handler: BaseRouteHandler) -> None:
    if (owner := await site_of(connection).owner(connection)) != HOST:
        raise PermissionDeniedException(
            _("Only the host of this server may do that.") if owner else host_only()
        )


for_everyone = [healthz, front_page, host_link, choose_language, rules]
for_owners = Router(
    "/",
    guards=[_owner_guard],
    route_handlers=[
        rename_table,
        delete_table,
        exports.import_archive,
        replay.what_if,
        *opening.routes,
        rehearsal.rehearsal,
        *documents.routes,
    ],
)
for_the_host = Router(
    "/", guards=[_host_guard], route_handlers=[choose_address, *notifying.routes, *teachers.routes]
)
