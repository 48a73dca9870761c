"""A table in play. Its actions go one at a time: make the step, save it, and only then tell anyone."""

import asyncio
import json
import logging
import time
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from random import Random, getrandbits
from typing import Any, Literal, NoReturn, Self, TypeVar

from msgspec import Struct, msgpack

from stateroom.engine import MODERATOR, Action, Malformed, Options, Refused, _, referee
from stateroom.engine.languages import speaking
from stateroom.engine.library import find_game
from stateroom.engine.limits import ACTIONS_A_SECOND, MESSAGES_A_SECOND, MESSAGES_AT_ONCE, SECONDS_SLOWED
from stateroom.store import Attachment, Change, Conflict, Receipt, StoredTable, StoreError
from stateroom.tables import autoplay, codec
from stateroom.tables.draft import Draft
from stateroom.tables.letters import turn_letters
from stateroom.tables.mishaps import GameFault, NoteFault
from stateroom.tables.moderating import Rewind
from stateroom.tables.outbox import Outbox, stamped
from stateroom.tables.pace import Pace
from stateroom.tables.presence import Presence
from stateroom.tables.server import Server
from stateroom.tables.snapshot import Snapshot
from stateroom.tables.story import Entry, Story, audiences_of, load_story, makes_headline, story_since
from stateroom.tables.talk import Post, Say
from stateroom.tables.tokens import digest

T = TypeVar("T")
RETRY_SECONDS = 2
# The server that saved a step plays on from it. The others give it so long, in case it has died.
DEFERENCE_SECONDS = 1
# A table that has longer to wait may leave memory. The caretaker will wake it.
LONGEST_ALARM = 30
FILE, SEEN = "file", "seen"

log = logging.getLogger(__name__)


class Answer(Struct, frozen=True):
    status: Literal["done", "awaiting_dice", "refused"]
    reason: str | None = None
    rule: str | None = None


def new_files(table_id: str, files: dict[str, bytes], known: dict[str, bytes]) -> list[Attachment]:
    names = () if files is known else files.keys() - known.keys()
    return [Attachment(table_id, FILE, name, files[name]) for name in names]


def snapshot_of(stored: StoredTable, files: dict[str, bytes], options: Options | None = None) -> Snapshot:
    room = codec.read_room(stored.room)
    kind = find_game(room.game)
    game = codec.read_game(kind, stored.state, options or codec.read_options(kind, stored.options), files)
    return Snapshot(stored.step, room, stored.room, game, stored.state, referee.awaited(game))


class Table:
    def __init__(
        self, server: Server, stored: StoredTable, now: Snapshot, story: Story, seen: dict[str, int]
    ) -> None:
        self.id, self.code, self.created, self.owner = stored.id, stored.code, stored.created, stored.owner
        self.server, self.store, self.now, self.story = server, server.store, now, story
        self.closed = False
        self.presence, self.outbox = Presence(seen), Outbox()
        self._watchers: set[asyncio.Event] = set()
        self._lock = asyncio.Lock()
        self._paces = defaultdict[str, Pace](lambda: Pace(ACTIONS_A_SECOND, ACTIONS_A_SECOND))
        self._talk_paces = defaultdict[str, Pace](lambda: Pace(MESSAGES_AT_ONCE, MESSAGES_A_SECOND))
        self._due, self._not_before = stored.due, 0.0
        self._memory: dict[Hashable, Any] = {}
        self._alarm: asyncio.TimerHandle | None = None
        self._player: asyncio.Task[None] | None = None

    @classmethod
    async def load(cls, server: Server, column: str, value: str) -> Self | None:
        """The one with this `id` or `code`. Its bots and clocks sleep until it is woken."""
        store = server.store
        if not (stored := await store.table(column, value)):
            return None
        now = snapshot_of(stored, await store.attachments(stored.id, FILE))
        seen = {member: int(step) for member, step in (await store.attachments(stored.id, SEEN)).items()}
        return cls(server, stored, now, await load_story(store, stored.id, now), seen)

    def remember(self, key: Hashable, make: Callable[[], T]) -> T:
        """Until the next step."""
        if key not in self._memory:
            self._memory[key] = make()
        made: T = self._memory[key]
        return made

    def forget(self) -> None:
        self._memory = {}

    def signed_in(self, token_digest: str) -> str | None:
        return None if self.closed else self.now.room.tokens.get(token_digest)

    async def act(
        self,
        by: str,
        action: Action,
        ask: str | None = None,
        key: str | None = None,
        files: dict[str, bytes] | None = None,
        link: str | None = None,
    ) -> Answer:
        """Returns once the action is on disk. A key that `by` has used before gets its first answer.

        `link` is the digest of the token that signed them in, which may end while they wait their turn.
        """
        is_talk = by != MODERATOR and isinstance(action, (Say, Post))
        if is_talk and self._talk_paces[by].delay > SECONDS_SLOWED:
            return Answer("refused", _("That is too many messages at once. Try again in a minute."))
        await (self._talk_paces if is_talk else self._paces)[by].keep()
        key = key and digest(json.dumps([by, key]))
        async with self._lock:
            while not link or self.closed or self.signed_in(link) == by:
                step = self.now.step
                try:
                    return await self._step(by, action, ask, key, files)
                except Conflict:
                    # Either the key has its receipt already, or the step has been taken.
                    if key and (first := await self.store.answer_to(self.id, key)):
                        return msgpack.decode(first, type=Answer)
                    await self._reload()
                    if self.now.step == step and not self.closed:
                        raise
        return Answer("refused", _("This link no longer works. Ask the moderator for a new one."))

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
            with speaking(before.room.settings.language):
                after, scene = draft.perform(action), draft.scene
                letters = draft.letters + turn_letters(before, after, but=by if in_person else None)
            beats = max((told.event.beats for told in scene.story if makes_headline(told)), default=0)
            due = autoplay.next_due(after, self._due, beats)
        except Refused as refused:
            if self.store.database.is_shared and await self._is_behind():
                raise Conflict from None
            answer = Answer("refused", refused.refusal.sentence(before.room.names), refused.refusal.rule)
            if key:
                await self.store.save(Change(receipt=Receipt(self.id, key, codec.encode(answer))))
            return answer
        except Exception as error:
            if in_person and isinstance(error, Malformed):
                Draft(before, by, ask, earlier, files or {}).perform(
                    action
                )  # to fail in its sender's language
            if not (note := NoteFault.in_rules(draft, action, in_person)).moves:
                raise
            if key and await self.store.answer_to(self.id, key):
                raise Conflict from None
            await self._fail(note, error, files)

        answer = Answer("awaiting_dice" if draft.awaits_dice else "done")
        change = Change(
            draft.row(self.id, action, after),
            [(audiences_of(told), told.round, codec.encode(told)) for told in scene.story],
            receipt=Receipt(self.id, key, codec.encode(answer)) if key else None,
            attachments=[
                *new_files(self.id, after.game.files, before.game.files),
                *(Attachment(self.id, *place, body) for place, body in draft.attachments.items()),
                *stamped(self.id, letters, after.step, draft.now),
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
            self.presence.acted(by)
        self._publish(after, due)
        for letter in letters:
            self.outbox.wake(self, letter.reader)
        return answer

    async def _fail(
        self, note: NoteFault, error: Exception, files: dict[str, bytes] | None = None
    ) -> NoReturn:
        await self._step(MODERATOR, note, files=files, in_person=False)
        log.error("The rules or a bot failed", exc_info=error, extra={"table": self.id})
        raise GameFault from error

    async def _state_at(self, step: int) -> bytes | None:
        return (await self.store.steps(self.id, step, 1))[0].state if step < self.now.step else None

    async def _is_behind(self) -> bool:
        return (await self.store.last_steps([self.id])).get(self.id) != self.now.step

    async def catch_up(self, step: int) -> None:
        """With one that another server has saved."""
        async with self._lock:
            if step > self.now.step:
                await self._reload()

    async def _reload(self) -> None:
        if not (stored := await self.store.table("id", self.id)):
            self.close()
            return
        game = self.now.game
        files = game.files | await self.store.attachments(self.id, FILE, but=list(game.files))
        now = snapshot_of(stored, files, game.options)
        for entry in await story_since(self.store, self.id, self.now.step, now):
            self.story.add(entry, audiences_of(entry.told))
        self._publish(now, stored.due, not_before=time.time() + DEFERENCE_SECONDS)

    def _publish(self, now: Snapshot, due: float | None, not_before: float = 0) -> None:
        self.now, self._memory = now, {}
        self._due, self._not_before = None if self.closed else due, not_before
        self.wake()
        self.notify()

    def see(self, member: str, short_absence: float) -> None:
        if self.presence.see(member, self.now.step, short_absence):
            self.notify()

    @property
    def is_watched(self) -> bool:
        return bool(self._watchers)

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

    def wake(self) -> None:
        """Plays what is due, or sets an alarm for it."""
        if self._alarm:
            self._alarm.cancel()
            self._alarm = None
        if self._due and not self._player:
            wait = max(self._due, self._not_before) - time.time()
            if wait <= 0:
                self._player = asyncio.create_task(self._play_what_is_due())
            elif wait < LONGEST_ALARM:
                self._alarm = asyncio.get_running_loop().call_later(wait, self.wake)

    async def _play_what_is_due(self) -> None:
        try:
            async with self._lock:
                try:
                    # A step may have been saved while this waited for its turn.
                    if self._due and self._due <= time.time():
                        with speaking(self.now.room.settings.language):
                            await self._play()
                except Conflict:
                    await self._reload()
        except GameFault:
            pass  # it has been noted, and the table has gone on
        except Exception:
            log.exception("A table could not play on by itself", extra={"table": self.id})
            self._not_before = time.time() + RETRY_SECONDS
        self._player = None
        self.wake()

    async def _play(self) -> None:
        seed = getrandbits(32)
        if not (move := autoplay.next_move(self.now, Random(seed), self.server)):
            self._due = None
            return
        by, attempts = move
        try:
            for action in attempts:
                if not (reason := (await self._step(by, action, in_person=False)).reason):
                    return
            raise RuntimeError(reason)
        except (GameFault, StoreError):
            raise
        except Exception as error:
            await self._fail(NoteFault.in_bot(by, autoplay.bot_playing(self.now, by), seed), error)
