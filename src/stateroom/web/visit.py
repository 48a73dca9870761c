"""Who is looking at which of a table's screens, and whether they may."""

from dataclasses import dataclass
from typing import Self
from urllib.parse import urlencode

from litestar.exceptions import HTTPException, NotFoundException, PermissionDeniedException

from stateroom.engine import MODERATOR, Action, _
from stateroom.tables.table import Table
from stateroom.tables.tokens import digest
from stateroom.web.look import Look, look_of
from stateroom.web.screens import Parts, painter
from stateroom.web.site import Connection, Site, site_of


@dataclass
class Visit:
    site: Site
    table: Table
    is_host: bool
    token_digest: str
    screen: str
    """`player`, `projector` or `moderator`."""
    stands_in_for: str | None
    """The member as whom the moderator views the table."""

    @classmethod
    async def of(cls, connection: Connection, code: str, screen: str = "player") -> Self:
        site = site_of(connection)
        table = await site.hall.find("code", code.upper())
        if not table:
            raise NotFoundException(_("No table has that code. Check it and try again."))
        token_digest = digest(site.read_cookie(connection, "table"))
        member = connection.query_params.get("as") if screen == "player" else None
        visit = cls(site, table, site.is_host(connection), token_digest, screen, member)
        if (screen == "moderator" or member) and not visit.is_moderator:
            raise PermissionDeniedException(host_only())
        return visit

    @property
    def look(self) -> Look:
        return look_of(self.table.now.room.game)

    @property
    def is_moderator(self) -> bool:
        return self.is_host or self.table.signed_in(self.token_digest) == MODERATOR

    @property
    def member(self) -> str | None:
        member = self.stands_in_for or self.table.signed_in(self.token_digest)
        return member if self.table.now.game.seat_of(member) else None

    @property
    def was_signed_out(self) -> bool:
        return self.token_digest != digest("") and not self.table.signed_in(self.token_digest)

    @property
    def actor(self) -> str | None:
        if self.screen == "moderator" or self.stands_in_for:
            return MODERATOR if self.is_moderator else None
        return self.member if self.screen == "player" else None

    def is_welcome(self) -> bool:
        """Asked again before every push, since a link can end at any moment."""
        if self.table.closed or self.screen == "projector":
            return not self.table.closed
        return bool(self.actor and (self.screen == "moderator" or self.member))

    async def act(self, by: str, action: Action, ask: str | None = None, key: str | None = None) -> None:
        """A refusal becomes the reply."""
        if reason := (await self.table.act(by, action, ask, key)).reason:
            raise HTTPException(reason, status_code=409)

    def parts(self) -> Parts:
        if self.screen == "moderator":
            return painter(self.table).moderator(self.site, self.is_host)
        if self.screen == "player" and (member := self.member):
            if not self.stands_in_for:
                self.table.presence.see(member)
            return painter(self.table).player(member)
        return painter(self.table).projector(self.site)

    @property
    def query(self) -> str:
        return f"?{urlencode({'as': self.stands_in_for})}" if self.stands_in_for else ""

    def path(self, screen: str = "player") -> str:
        return f"t/{self.table.code}" + ("" if screen == "player" else f"/{screen}")


def host_only() -> str:
    return _("This is for the host. The host’s link is printed in the window where Stateroom was started.")
