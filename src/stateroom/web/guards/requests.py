"""What every page, and every page's socket, must pass before its own rule is asked."""

import re
from contextlib import suppress
from urllib.parse import urlsplit

from litestar.enums import ScopeType
from litestar.exceptions import NotFoundException, PermissionDeniedException
from litestar.handlers import BaseRouteHandler
from litestar.types import Guard
from msgspec import DecodeError

from stateroom.engine import Malformed, _
from stateroom.tables.table import Table
from stateroom.tables.tokens import HOST, digest, is_guessable
from stateroom.web.guards.guessing import wait_in_line
from stateroom.web.screens.visit import host_only, table_at
from stateroom.web.site import Connection, runs, site_of


async def check_origin(connection: Connection, _handler: BaseRouteHandler) -> None:
    """A page's socket is signed in by a cookie, which another site's page could send too."""
    if connection.scope["type"] == ScopeType.WEBSOCKET:
        ours = (connection.headers.get("host"), urlsplit(site_of(connection).url).netloc)
        if connection.headers.get("origin", "").partition("://")[2] not in filter(None, ours):
            raise PermissionDeniedException


async def slow_guessing(connection: Connection, _handler: BaseRouteHandler) -> None:
    """A code or a key is a try, unless it comes with what no guesser could have."""
    # Of two fields with one name, a route reads the last.
    site, query = site_of(connection), dict(connection.query_params.multi_items())
    code, key = connection.path_params.get("code") or query.get("code", ""), query.get("key", "")
    tables = await _tables_at(connection, code)
    cookies = site.read_cookie(connection, "table") + site.read_cookie(connection, "host")
    if code and not tables:
        await wait_in_line(connection, (code.upper(), key))
    elif key and not _opens(tables, key, None if is_guessable(key) else await site.owner_with(key)):
        await wait_in_line(connection, None if not code and await site.owner_with(key) else key)
    elif not key and (code or cookies) and not await is_signed_in(connection, code):
        is_invited = digest(query.get("pass", "")) == digest(site.pass_to(code))
        if not is_invited:
            await wait_in_line(connection, cookies)


async def owners_only(connection: Connection, _handler: BaseRouteHandler) -> None:
    """A teacher passes unless the address names someone else's table."""
    site, code = site_of(connection), connection.path_params.get("code")
    owner = await site.owner(connection)
    stored = await site.hall.store.table("code", code.upper()) if owner and code else None
    if not owner or (stored and not runs(owner, stored.owner)):
        raise PermissionDeniedException(host_only())


async def the_host_only(connection: Connection, _handler: BaseRouteHandler) -> None:
    if (owner := await site_of(connection).owner(connection)) != HOST:
        raise PermissionDeniedException(
            _("Only the host of this server may do that.") if owner else host_only()
        )


async def is_signed_in(connection: Connection, code: str) -> bool:
    """By a cookie: at that table or, with no code, as the host or a teacher."""
    site = site_of(connection)
    tables, token = await _tables_at(connection, code), site.read_cookie(connection, "table")
    return _opens(tables, token, await site.owner(connection))


def _opens(tables: list[Table], token: str, owner: str | None) -> bool:
    token_digest = digest(token)
    if any(table.signed_in(token_digest) or token_digest in table.now.room.knocks for table in tables):
        return True
    return bool(owner) and all(runs(owner, table.owner) for table in tables)


async def _tables_at(connection: Connection, code: str) -> list[Table]:
    """That table and the rest of its class, if it can be opened. One that cannot may still be deleted."""
    with suppress(Malformed, DecodeError):
        if code and (found := await table_at(connection, re.sub(r"\W", "", code))):
            return found[1].tables
    return []


def only_for(*games: str) -> Guard:
    """A game's own pages are no pages of another game's tables."""

    async def guard(connection: Connection, _handler: BaseRouteHandler) -> None:
        tables = await _tables_at(connection, connection.path_params.get("code", ""))
        if any(table.now.room.game not in games for table in tables):
            raise NotFoundException

    return guard


GUARDS = [check_origin, slow_guessing]
