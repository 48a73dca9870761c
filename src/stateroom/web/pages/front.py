"""The front page: the games with their rules, and an owner's tables."""

import time
from contextlib import suppress
from datetime import timedelta

from babel.dates import format_timedelta
from litestar import get, post
from litestar.params import FromPath
from msgspec import DecodeError, Struct

from stateroom.engine import MODERATOR, Game, Malformed
from stateroom.engine.library import GAMES, installed_games
from stateroom.engine.words import locale_name
from stateroom.store import StoredTable
from stateroom.tables.actions.moderating import ConfigureTable
from stateroom.tables.rows import snapshot_of
from stateroom.tables.state import codec
from stateroom.tables.tokens import HOST
from stateroom.web.forms import Count, posted_text
from stateroom.web.look import LOOKS, installed_look, look_of
from stateroom.web.replies import Reply, WebRequest, go_to, page
from stateroom.web.screens.visit import AT_THE_TABLE, Visiting, check_accepted
from stateroom.web.site import site_of

TABLES_A_PAGE = 20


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
        listing = cls(stored.code, codec.read_room(stored.room).name, opened, bool(stored.class_code), None)
        with suppress(Malformed, DecodeError):
            listing.game = snapshot_of(stored, {}).game
        return listing


@get("/")
async def front_page(request: WebRequest, skip: Count = 0) -> Reply:
    site = site_of(request)
    owner = await site.owner(request)
    stored = await site.hall.store.newest_tables(owner, skip, TABLES_A_PAGE + 1) if owner else []
    tables = [_Listing.of(table) for table in stored[:TABLES_A_PAGE]]
    older = skip + TABLES_A_PAGE if len(stored) > TABLES_A_PAGE else None
    teachers = await site.hall.store.owners.teachers() if owner and owner != HOST else []
    return page(
        request,
        "front",
        teacher=next((each.name for each in teachers if each.id == owner), None),
        is_owner=bool(owner),
        owns_server=owner == HOST,
        looks=[look_of(name) for name in installed_games()],
        faults=[*GAMES.faults.values(), *LOOKS.faults.values()] if owner == HOST else [],
        tables=tables,
        older=older,
        skip=skip,
    )


@get("/games/{game:str}/rules")
async def rules(request: WebRequest, game: FromPath[str]) -> Reply:
    return page(request, "rules", installed_look(game))


@post("/t/{code:str}/rename", dependencies=AT_THE_TABLE)
async def rename_table(request: WebRequest, visit: Visiting) -> Reply:
    title = await posted_text(request, "text")
    for table in visit.classroom.tables:
        check_accepted(await table.act(MODERATOR, ConfigureTable(title=title)))
    return go_to(request, "")


@post("/t/{code:str}/delete")
async def delete_table(request: WebRequest, code: FromPath[str]) -> Reply:
    await site_of(request).hall.delete(code.upper())
    return go_to(request, "")
