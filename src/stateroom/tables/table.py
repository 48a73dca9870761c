"""A table in play. Its actions go one at a time: make the step, save it, and only then tell anyone."""

import asyncio
import json
import logging
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from random import Random
from typing import Any, Literal, TypeVar

from msgspec import Struct, msgpack

from stateroom.engine import Action, Refused, _, referee
from stateroom.engine.library import find_game
from stateroom.engine.limits import ACTIONS_A_SECOND
from stateroom.store import Attachment, Change, Conflict, Receipt, Store, StoredTable
from stateroom.tables import autoplay, codec
from stateroom.tables.draft import Draft
from stateroom.tables.letters import turn_letters
from stateroom.tables.moderating import Rewind
from stateroom.tables.outbox import Outbox
from stateroom.tables.presence import Presence
from stateroom.tables.server import Server
from stateroom.tables.snapshot import Snapshot
from stateroom.tables.story import Entry, Story, audiences_of, load_story, makes_headline
from stateroom.tables.tokens import digest

T = TypeVar("T")
RETRY_SECONDS = 5
# A timer stands still while the machine sleeps, but a deadline does not.
LONGEST_WAIT = 30
FILE = "file"

log = logging.getLogger(__name__)


class Answer(Struct, frozen=True):
    status: Literal["done", "awaiting_dice", "refused"]
    reason: str | None = None
    rule: str | None = None


def new_files(table_id: str, files: dict[str, bytes], known: dict[str, bytes]) -> list[Attachment]:
    names = () if files is known else files.keys() - known.keys()
    return [Attachment(table_id, FILE, name, files[name]) for name in names]


async def load(store: Store, stored: StoredTable) -> tuple[Snapshot, Story]:
    now = snapshot_of(stored, await store.attachments(stored.id, FILE))
    return now, await load_story(store, stored.id, now)


def snapshot_of(stored: StoredTable, files: dict[str, bytes]) -> Snapshot:
    room = codec.read_room(stored.room)
    kind = find_game(room.game)
    game = codec.read_game(kind, stored.state, codec.read_options(kind, stored.options), files)
    return Snapshot(stored.step, room, stored.room, game, stored.state, referee.awaited(game))


class Table:
    def __init__(
        self, server: Server, stored: StoredTable, now: Snapshot, story: Story, seen: dict[str, int]
    ) -> None:
        self.id, self.code, self.created = stored.id, stored.code, stored.created
        self.server, self.store, self.now, self.story = server, server.store, now, story
        self.closed = False
        self.presence = Presence(self.notify, seen)
        self.outbox = Outbox(self)
        self._watchers: set[asyncio.Event] = set()
        self._lock = asyncio.Lock()
        self._allowed_at: dict[str, float] = {}
        self._due = stored.due
        self._memory: dict[Hashable, Any] = {}
        self._player: asyncio.Task[None] | None = None

    def remember(self, key: Hashable, make: Callable[[], T]) -> T:
        """Until the next step."""
        if key not in self._memory:
            self._memory[key] = make()
        made: T = self._memory[key]
        return made

    def signed_in(self, token_digest: str) -> str | None:
        return None if self.closed else self.now.room.tokens.get(token_digest)

    async def act(
        self,
        by: str,
        action: Action,
        ask: str | None = None,
        key: str | None = None,
        files: dict[str, bytes] | None = None,
    ) -> Answer:
        """Returns once the action is on disk. A key that `by` has used before gets its first answer."""
        await self._slow_down(by)
        key = key and digest(json.dumps([by, key]))
        async with self._lock:
            while True:
                try:
                    return await self._step(by, action, ask, key, files)
                except Conflict:
                    # Either the key has its receipt already, or the step has been taken.
                    if key and (first := await self.store.answer_to(self.id, key)):
                        return msgpack.decode(first, type=Answer)
                    await self._reload()

    async def _step(
        self,
        by: str,
        action: Action,
        ask: str | None = None,
        key: str | None = None,
        files: dict[str, bytes] | None = None,
        in_person: bool = True,
    ) -> Answer:
        before = self.now
        if self.closed:
            return Answer("refused", _("This table has been closed."))
        earlier = await self._state_at(action.to) if isinstance(action, Rewind) else None
        draft = Draft(before, by, ask, earlier, files or {})
        try:
            after = draft.perform(action)
        except Refused as refused:
            answer = Answer("refused", refused.refusal.sentence(before.room.names), refused.refusal.rule)
            if key:
                await self.store.save(Change(receipt=Receipt(self.id, key, codec.encode(answer))))
            return answer

        answer, scene = Answer("awaiting_dice" if draft.awaits_dice else "done"), draft.scene
        beats = max((told.event.beats for told in scene.story if makes_headline(told)), default=0)
        due = autoplay.next_due(after, self._due, beats)
        letters = draft.letters + turn_letters(before, after, but=by if in_person else None)
        change = Change(
            draft.row(self.id, action, after),
            [(audiences_of(told), told.round, codec.encode(told)) for told in scene.story],
            receipt=Receipt(self.id, key, codec.encode(answer)) if key else None,
            attachments=[
                *new_files(self.id, after.game.files, before.game.files),
                *(Attachment(self.id, *place, body) for place, body in draft.attachments.items()),
                *self.outbox.stamped(letters, after.step, draft.now),
            ],
        )
        if after.room_bytes != before.room_bytes:
            change.columns["room"] = after.room_bytes
        if due != self._due:
            change.columns["due"] = due
        await self.store.save(change)

        for position, told in enumerate(scene.story):
            self.story.add(Entry(after.step, position, told), audiences_of(told))
        if in_person:
            self.presence.missed.pop(by, None)
        self._publish(after, due)
        self.outbox.wake([letter.reader for letter in letters])
        return answer

    async def _state_at(self, step: int) -> bytes | None:
        return (await self.store.steps(self.id, step, 1))[0].state if step < self.now.step else None

    async def _reload(self) -> None:
        stored = await self.store.table("id", self.id)
        if not stored:
            self.close()
            return
        now, self.story = await load(self.store, stored)
        self._publish(now, stored.due)

    def _publish(self, now: Snapshot, due: float | None) -> None:
        self.now, self._due, self._memory = now, due, {}
        self.wake()
        self.notify()

    def notify(self) -> None:
        for watcher in self._watchers:
            watcher.set()

    @contextmanager
    def watch(self, changed: asyncio.Event) -> Iterator[asyncio.Event]:
        """Sets the event after every saved step."""
        self._watchers.add(changed)
        try:
            yield changed
        finally:
            self._watchers.remove(changed)

    def close(self) -> None:
        self.closed = True
        self.outbox.close()
        self._publish(self.now, None)

    async def delete(self) -> None:
        async with self._lock:
            await self.store.delete_table(self.id)
            self.close()

    async def _slow_down(self, by: str) -> None:
        """Allows a second's worth at once, and then spaces them out."""
        now = time.monotonic()
        self._allowed_at[by] = at = max(self._allowed_at.get(by, 0), now - 1) + 1 / ACTIONS_A_SECOND
        if at > now:
            await asyncio.sleep(at - now)

    def wake(self) -> None:
        if self._due and not self._player:
            self._player = asyncio.create_task(self._play_on())

    async def _play_on(self) -> None:
        while self._due and not self.closed:
            if self._due <= time.time():
                await self._play_what_is_due()
                continue
            with self.watch(asyncio.Event()) as changed, suppress(TimeoutError):
                await asyncio.wait_for(changed.wait(), min(self._due - time.time(), LONGEST_WAIT))
        self._player = None

    async def _play_what_is_due(self) -> None:
        try:
            async with self._lock:
                move = autoplay.next_move(self.now, Random(), self.server)
                try:
                    if self.closed or not move:
                        self._due = None
                    else:
                        await self._try_each(*move)
                except Conflict:
                    await self._reload()
        except Exception:
            log.exception("Table %s could not play on by itself", self.id)
            self._due = time.time() + RETRY_SECONDS

    async def _try_each(self, by: str, actions: Iterator[Action]) -> None:
        for action in actions:
            if not (reason := (await self._step(by, action, in_person=False)).reason):
                return
        raise RuntimeError(reason)
