"""All of a server's tables. Memory is only a cache of the store."""

import logging
import secrets
import time
from contextlib import suppress

from msgspec import DecodeError

from stateroom.engine import MODERATOR, Game, Names, _
from stateroom.engine.actions import Malformed
from stateroom.engine.bots import bots_of
from stateroom.engine.dice import new_seed
from stateroom.engine.header import Header
from stateroom.store import Change, Conflict, StepRow, Store
from stateroom.tables import codec
from stateroom.tables.people import visible
from stateroom.tables.room import Room
from stateroom.tables.story import load_story
from stateroom.tables.table import Table, snapshot_of
from stateroom.tables.tokens import digest, new_code, new_token

log = logging.getLogger(__name__)


class Hall:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._open: dict[tuple[str, str], Table] = {}

    async def resume(self) -> None:
        """Opens the tables whose bots have something to do."""
        for table_id in await self.store.due_tables():
            try:
                await self.find("id", table_id)
            except (Malformed, DecodeError) as error:  # its game is gone, or has changed
                log.error("Table %s cannot be resumed: %s", table_id, error)

    def close(self) -> None:
        for table in self._open.values():
            table.close()

    async def find(self, column: str, value: str) -> Table | None:
        """The table with this `id` or `code`."""
        if (column, value) not in self._open and (stored := await self.store.table(column, value)):
            now = snapshot_of(stored)
            story = await load_story(self.store, stored.id, now.game, now.step)
            # Another request may have opened it meanwhile.
            table = self._open.setdefault(("id", stored.id), Table(self.store, stored, now, story))
            self._open["code", stored.code] = table
            table.wake_bots()
        return self._open.get((column, value))

    async def create(self, header: Header, game: Game, names: Names) -> tuple[Table, dict[str, str]]:
        """Returns the table, and a token for its moderator and for each member."""
        settings = header.settings()
        for member, bot in settings.bots.items():
            if member not in names.members or bot not in bots_of(type(game)):
                message = _("`bots` must give members one of these bots: {bots}.")
                raise Malformed(message.format(bots=", ".join(bots_of(type(game)))))
        tokens = {who: new_token() for who in (MODERATOR, *names.members)}
        seed = new_seed() if header.seed is None else str(header.seed)
        digests = {digest(token): who for who, token in tokens.items()}
        for named in (names.seats, names.members):
            named.update({owner: visible(name) for owner, name in named.items()})
        title = visible(header.title or "") or _(game.title)
        room = Room(header.game, title, names, settings, [seed], digests)
        while True:
            table_id, now = secrets.token_hex(8), time.time()
            first = StepRow(
                table_id, 0, now, MODERATOR, codec.encode(header), codec.encode([]), codec.encode(game)
            )
            with suppress(Conflict):  # the code is taken
                await self.store.save(
                    Change(first, columns={"code": new_code(), "created": now, "room": codec.encode(room)})
                )
                if table := await self.find("id", table_id):
                    return table, tokens

    async def delete(self, code: str) -> None:
        """Without opening it, so that even a table whose game is gone can be deleted."""
        if stored := await self.store.table("code", code):
            table = self._open.get(("id", stored.id))
            await (table.delete() if table else self.store.delete_table(stored.id))
            self._open.pop(("id", stored.id), None)
            self._open.pop(("code", code), None)
