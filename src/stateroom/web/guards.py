"""What every page, and every page's socket, must pass before its own rule is asked."""

import re
from urllib.parse import urlsplit

from litestar.enums import ScopeType
from litestar.exceptions import NotFoundException, PermissionDeniedException
from litestar.handlers import BaseRouteHandler
from litestar.types import Guard

from stateroom.engine import _
from stateroom.tables.tokens import digest, is_guessable
from stateroom.web.guessing import wait_in_line
from stateroom.web.site import Connection, site_of


async def refuse_nul(connection: Connection, _handler: BaseRouteHandler) -> None:
    """Parts of an address are looked up in the database, and PostgreSQL's text has no NUL."""
    if "\0" in connection.scope["path"] or b"%00" in connection.scope["query_string"]:
        raise NotFoundException(_("There is no such page."))


async def check_origin(connection: Connection, _handler: BaseRouteHandler) -> None:
    """A page's socket is signed in by a cookie, which another site's page could send too."""
    if connection.scope["type"] == ScopeType.WEBSOCKET:
        ours = (connection.headers.get("host"), urlsplit(site_of(connection).url).netloc)
        if connection.headers.get("origin", "").partition("://")[2] not in filter(None, ours):
            raise PermissionDeniedException


async def slow_guessing(connection: Connection, _handler: BaseRouteHandler) -> None:
    """A code or a link's key is a try, unless a cookie shows that its holder is signed in there."""
    # Of two fields with one name, a route reads the last.
    site, query = site_of(connection), dict(connection.query_params.multi_items())
    code = connection.path_params.get("code") or re.sub(r"\W", "", query.get("code", ""))
    table = await site.hall.find("code", code.upper()) if code else None
    classroom = table and await site.hall.with_classmates(table)

    def has_place(token: str) -> bool:
        return bool(classroom and (classroom.table_of(digest(token)) or classroom.knocked_at(digest(token))))

    key, token, host = query.get("key"), *(site.read_cookie(connection, name) for name in ("table", "host"))
    if code and not table:
        await wait_in_line(connection, code.upper())
    elif key and not (has_place(key) or site.is_host_key(key)):
        await wait_in_line(connection, key)
    elif key and is_guessable(key):
        await wait_in_line(connection)
    elif (code or host) and not (key or has_place(token) or site.is_host(connection)):
        await wait_in_line(connection, token + host)


def only_for(game: str) -> Guard:
    """A game's own pages are no pages of another game's tables."""

    async def guard(connection: Connection, _handler: BaseRouteHandler) -> None:
        code = connection.path_params.get("code")
        table = code and await site_of(connection).hall.find("code", code.upper())
        if table and table.now.room.game != game:
            raise NotFoundException(_("There is no such page."))

    return guard


GUARDS = [refuse_nul, check_origin, slow_guessing]
