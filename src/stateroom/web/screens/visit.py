"""Who is looking at which of a table's screens, and whether they may."""

import re
from functools import cached_property
from typing import Any, Self
from urllib.parse import urlencode

from litestar.di import NamedDependency, Provide
from litestar.exceptions import HTTPException, NotFoundException, PermissionDeniedException
from litestar.params import FromPath
from markupsafe import Markup

from stateroom.engine import MODERATOR, Action, _
from stateroom.tables.hosting.classroom import Classroom
from stateroom.tables.table import Answer, Table
from stateroom.tables.tokens import HOST, digest
from stateroom.web.look import look_of
from stateroom.web.replies import SHEET_LINK, Reply, WebRequest, go_to, page, sheets_of
from stateroom.web.screens.desk import desk
from stateroom.web.screens.overview import overview, wall
from stateroom.web.screens.painting import painter
from stateroom.web.screens.parts import Parts
from stateroom.web.site import Connection, runs, site_of

SCREENS = ("player", "projector", "moderator", "class", "wall")
"""The last two are a whole class's: its teacher's page and its projector's."""
A_SHORT_ABSENCE = 600


async def table_at(connection: Connection, code: str) -> tuple[Table, Classroom] | None:
    """It is looked up once for a request, though the guards and the route all ask."""
    site, state, code = site_of(connection), connection.scope["state"], code.upper()
    if f"table {code}" not in state and (table := await site.hall.find("code", code)):
        # A player's own screen shows nothing of the class's other tables.
        is_seated = table.signed_in(digest(site.read_cookie(connection, "table")))
        is_own_screen = is_seated and connection.scope["path"] == f"/t/{code}"
        state[f"table {code}"] = table, await site.hall.with_classmates(table, up_to_date=not is_own_screen)
    found: tuple[Table, Classroom] | None = state.get(f"table {code}")
    return found


class Visit:
    def __init__(
        self, connection: Connection, table: Table, classroom: Classroom, owner: str | None, screen: str
    ) -> None:
        self.connection, self.site, self.screen = connection, site_of(connection), screen
        self.table, self.classroom, self.look = table, classroom, look_of(table.now.room.game)
        self.owner = owner
        """Whose key they have."""
        self.token = self.site.read_cookie(connection, "table")
        self.token_digest = digest(self.token)
        self.stands_in_for: str | None = connection.query_params.get("as") if screen == "player" else None
        """The member as whom the moderator views the table."""

    @classmethod
    async def of(cls, connection: Connection, code: str, screen: str = "player") -> Self:
        if not (found := await table_at(connection, code)):
            raise NotFoundException(_("No table has that code. Check it and try again."))
        visit = cls(connection, *found, await site_of(connection).owner(connection), screen)
        if (screen in ("moderator", "class") or visit.stands_in_for) and not visit.is_moderator:
            raise PermissionDeniedException(host_only())
        return visit

    @property
    def tables(self) -> list[Table]:
        """Those that the screen shows."""
        return self.classroom.tables if self.screen in ("class", "wall") else [self.table]

    @property
    def is_owner(self) -> bool:
        """Of this table: its teacher, or the server's host."""
        return runs(self.owner, self.table.owner)

    @property
    def is_moderator(self) -> bool:
        """A table's own moderator has no say over the rest of its class."""
        return self.is_owner or (
            self.screen != "class" and self.table.signed_in(self.token_digest) == MODERATOR
        )

    @property
    def member(self) -> str | None:
        member = self.stands_in_for or self.table.signed_in(self.token_digest)
        return member if self.table.now.seat_of(member) else None

    @property
    def actor(self) -> str | None:
        if self.screen in ("moderator", "class") or self.stands_in_for:
            return MODERATOR if self.is_moderator else None
        return self.member if self.screen == "player" else None

    @property
    def viewer(self) -> str | None:
        """A screen that may be on a wall has a watcher's view."""
        return {"moderator": MODERATOR, "player": self.member}.get(self.screen)

    def is_welcome(self) -> bool:
        if self.table.closed:
            return False
        if self.screen == "player":
            return bool(self.member) and (not self.stands_in_for or self.is_moderator)
        return self.screen in ("projector", "wall") or self.is_moderator

    async def act(
        self,
        by: str,
        action: Action,
        ask: str | None = None,
        key: str | None = None,
        files: dict[str, bytes] | None = None,
    ) -> None:
        link = self.token_digest if self.table.signed_in(self.token_digest) == by else None
        check_accepted(await self.table.act(by, action, ask, key, files, link))

    def parts(self) -> Parts:
        match self.screen:
            case "class":
                return overview(self.classroom, self.site, self.owner == HOST)
            case "wall":
                return wall(self.classroom, self.site)
            case "moderator":
                return desk(painter(self.table), self.site, self.is_owner, self.owner == HOST)
            case "player" if member := self.member:
                now = self.table.now
                if not self.stands_in_for:
                    self.table.see(member, 0 if now.room.settings.schedule else A_SHORT_ABSENCE)
                is_guided = now.game.round <= self._guided_until and not now.game.outcome
                return painter(self.table).player(member, is_guided)
        return painter(self.table).projector(self.site)

    @cached_property
    def _guided_until(self) -> int:
        """The last round in which they are shown the guide to their first turn."""
        until = self.site.read_cookie(self.connection, "guide")
        return int(until) if re.fullmatch("[0-9]{1,9}", until) and not self.stands_in_for else -1

    def with_own_links(self, html: str) -> Markup:
        """Its sheets open as this screen's. Many share a part, so it cannot be drawn that way."""
        if self.stands_in_for:
            return Markup(sheets_of(self.stands_in_for, html))
        screen = {"player": "", "moderator": "/moderator"}.get(self.screen, "/projector")
        return Markup(SHEET_LINK.sub(rf'href="\1{screen}\2"', str(html)))

    def page(self, template: str, **context: Any) -> Reply:
        now = self.table.now
        about: dict[str, Any] = {"visit": self, "table": self.table, "room": now.room, "game": now.game}
        return page(self.connection, template, self.look, **about | context)

    def go_to(self, path: str) -> Reply:
        """One of this table's pages."""
        return go_to(self.connection, self.path(path))

    @property
    def address(self) -> str:
        """Of the live screen itself."""
        query = f"?{urlencode({'as': self.stands_in_for})}" if self.stands_in_for else ""
        return self.path(self.screen) + query

    def path(self, screen: str = "player", table: Table | None = None) -> str:
        return f"t/{(table or self.table).code}" + ("" if screen == "player" else f"/{screen}")

    @property
    def back(self) -> str:
        """The live screen to which a page about the table leads back."""
        is_at_the_desk = self.screen == "moderator" or (self.is_moderator and not self.member)
        return self.path("moderator" if is_at_the_desk else "player")

    @property
    def home(self) -> str:
        """The moderator's main page."""
        if self.table.now.room.in_class and self.is_owner:
            return self.path("class", self.classroom.tables[0])
        return self.path("moderator")


def _visiting(screen: str) -> dict[str, Provide]:
    async def visit(request: WebRequest, code: FromPath[str]) -> Visit:
        return await Visit.of(request, code, screen)

    return {"visit": Provide(visit)}


# A page about a table takes one of these as its `dependencies`, and is then handed its `visit`.
# Only a moderator gets to the desk, and only its teacher to the class.
AT_THE_TABLE, AT_THE_DESK, AT_THE_CLASS = map(_visiting, ("player", "moderator", "class"))
Visiting = NamedDependency[Visit]


def check_accepted(answer: Answer) -> None:
    """A refusal becomes the reply."""
    if answer.reason:
        raise HTTPException(answer.reason, status_code=409)


def host_only() -> str:
    return _(
        "This is for the host, or for the teacher whose table it is. "
        "The host’s link is printed in the window where Stateroom was started."
    )
