"""All of a server's tables. Memory is only a cache of the store."""

import asyncio
import logging
import secrets
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from msgspec import DecodeError

from stateroom.engine import MODERATOR, Game, Malformed, Names, _
from stateroom.engine.bots import bots_of
from stateroom.engine.dice import new_seed
from stateroom.engine.header import Header
from stateroom.engine.words import visible
from stateroom.store import Attachment, Change, Conflict, StepRow, Store, StoreError
from stateroom.tables import codec
from stateroom.tables.classroom import Classroom
from stateroom.tables.dealing import Deal, expect
from stateroom.tables.outbox import LETTER
from stateroom.tables.room import InClass, Room
from stateroom.tables.server import Server
from stateroom.tables.table import Table, load, new_files
from stateroom.tables.tokens import digest, new_code, new_token

RECORD_SECONDS = 15
SEEN = "seen"
log = logging.getLogger(__name__)


class Hall:
    def __init__(self, store: Store) -> None:
        self.store, self.server = store, Server(store)
        self._open: dict[tuple[str, str], Table] = {}
        self._classes: dict[str, Classroom] = {}

    @asynccontextmanager
    async def running(self, _app: object = None) -> AsyncIterator[None]:
        await self.resume()
        keeping = asyncio.create_task(self._keep_records())
        try:
            yield
        finally:
            keeping.cancel()
            await self._record()
            self.close()

    async def resume(self) -> None:
        """Opens the tables at which something will happen by itself."""
        await self.server.recall()
        for table_id in {*await self.store.due_tables(), *await self.store.tables_with(LETTER)}:
            try:
                await self.find("id", table_id)
            except (Malformed, DecodeError) as error:  # its game is gone, or has changed
                log.error("Table %s cannot be resumed: %s", table_id, error)

    def close(self) -> None:
        for table in self._open.values():
            table.close()

    async def _keep_records(self) -> None:
        while True:
            await asyncio.sleep(RECORD_SECONDS)
            await self._record()

    async def _record(self) -> None:
        """What is not worth a write of its own: who has seen what, and that deadlines are being watched."""
        tables, visits = set(self._open.values()), []
        for table in tables:
            unsaved, table.presence.unsaved = table.presence.unsaved, {}
            visits += [Attachment(table.id, SEEN, member, b"%d" % step) for member, step in unsaved.items()]
        with suppress(StoreError):
            if visits:
                await self.store.save(Change(attachments=visits))
            if any(table.now.room.settings.schedule and table.now.room.clock for table in tables):
                await self.server.beat()

    async def find(self, column: str, value: str) -> Table | None:
        """The table with this `id` or `code`."""
        if (column, value) not in self._open and (stored := await self.store.table(column, value)):
            now, story = await load(self.store, stored)
            seen = {who: int(step) for who, step in (await self.store.attachments(stored.id, SEEN)).items()}
            # Another request may have opened it meanwhile.
            table = self._open.setdefault(("id", stored.id), Table(self.server, stored, now, story, seen))
            self._open["code", stored.code] = table
            table.wake()
            table.outbox.wake(now.room.notified)
        return self._open.get((column, value))

    async def borrow(self, name: str) -> Table | None:
        """The table with this id or code, with its bots and clocks asleep: a server may be playing them."""
        stored = await self.store.table("id", name) or await self.store.table("code", name.upper())
        return Table(self.server, stored, *await load(self.store, stored), {}) if stored else None

    async def with_classmates(self, table: Table) -> Classroom:
        """Its class. A table outside any is a class of one."""
        in_class = table.now.room.in_class
        code = in_class.code if in_class else table.code
        if code not in self._classes:
            ids = await self.store.tables_of_class(code) if in_class else [table.id]
            tables = [found for table_id in ids if (found := await self.find("id", table_id))]
            self._classes.setdefault(code, Classroom(tables))
        return self._classes[code]

    async def create(self, header: Header, game: Game, names: Names) -> tuple[Table, dict[str, str]]:
        """Returns the table, and a token for its moderator and for each member."""
        room, tokens = _new_room(header, game, names)
        return await self._store_new(header, game, room), tokens

    async def create_class(self, header: Header, tables: list[Deal]) -> Table:
        """Returns its first table."""
        code = None
        for number, deal in enumerate(tables, 1):
            game, names = header.lay_out()
            room, _tokens = _new_room(header, game, names)
            expect(room, game, deal)
            table = await self._store_new(header, game, room, number, code)
            code = code or table.code
        self._classes.pop(str(code), None)  # a visit meanwhile would have found only some of its tables
        return (await self.with_classmates(table)).tables[0]

    async def _store_new(
        self, header: Header, game: Game, room: Room, number: int = 0, class_code: str | None = None
    ) -> Table:
        while True:
            table_id, code, now = secrets.token_hex(8), new_code(), time.time()
            room.in_class = InClass(class_code or code, number) if number else None
            logged = codec.encode(header), codec.encode([])
            first = StepRow(table_id, 0, now, MODERATOR, *logged, codec.write_game(game))
            columns: dict[str, object] = {
                "code": code,
                "created": now,
                "class_code": room.in_class and room.in_class.code,
                "options": codec.encode(game.options),
                "room": codec.encode(room),
            }
            with suppress(Conflict):  # the code is taken
                await self.store.save(
                    Change(first, columns=columns, attachments=new_files(table_id, game.files, {}))
                )
                if table := await self.find("id", table_id):
                    return table

    async def delete(self, code: str) -> None:
        """With its class, and without opening it, so that even a table whose game is gone can be deleted."""
        stored = await self.store.table("code", code)
        if stored and stored.class_code:
            stored = await self.store.table("code", stored.class_code)
        if not stored:
            return
        others = await self.store.tables_of_class(stored.class_code) if stored.class_code else []
        # The table by which the class is listed goes last, so that a deletion cut short can be finished.
        for table_id in [*(other for other in others if other != stored.id), stored.id]:
            if table := self._open.get(("id", table_id)):
                await table.delete()
                self._open.pop(("id", table_id), None)
                self._open.pop(("code", table.code), None)
            else:
                await self.store.delete_table(table_id)
        self._classes.pop(stored.class_code or code, None)


def _new_room(header: Header, game: Game, names: Names) -> tuple[Room, dict[str, str]]:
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
    return Room(header.game, title, names, settings, [seed], digests), tokens
