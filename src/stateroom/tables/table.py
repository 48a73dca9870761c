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

from stateroom.engine import MODERATOR, Action, Malformed, Refusal, Refused, _
from stateroom.engine.languages import speaking
from stateroom.engine.limits import ACTIONS_A_SECOND, MESSAGES_A_SECOND, MESSAGES_AT_ONCE, SECONDS_SLOWED
from stateroom.store import Change, Conflict, Receipt, StoredTable, StoreError
from stateroom.tables import autoplay
from stateroom.tables.actions.mishaps import GameFault, NoteFault
from stateroom.tables.actions.moderating import Rewind
from stateroom.tables.actions.talk import Post, Say
from stateroom.tables.draft import Draft, Sent
from stateroom.tables.mail.letters import turn_letters
from stateroom.tables.mail.outbox import Outbox
from stateroom.tables.pace import Pace
from stateroom.tables.presence import Presence
from stateroom.tables.rows import FILE, SEEN, change_of, snapshot_of
from stateroom.tables.server import Server
from stateroom.tables.state import codec
from stateroom.tables.state.snapshot import Snapshot
from stateroom.tables.story import Entry, Story, audiences_of, load_story, story_since
from stateroom.tables.tokens import digest

T = TypeVar("T")
RETRY_SECONDS = 2
# The server that saved a step plays on from it. The others give it so long, in case it has died.
DEFERENCE_SECONDS = 1
# A table that has longer to wait may leave memory. The caretaker will wake it.
LONGEST_ALARM = 30

log = logging.getLogger(__name__)


class Answer(Struct, frozen=True):
    status: Literal["done", "awaiting_dice", "refused"]
    reason: str | None = None
    rule: str | None = None


_DONE, _AWAITING_DICE = Answer("done"), Answer("awaiting_dice")


class Table:
    def __init__(
        self, server: Server, stored: StoredTable, now: Snapshot, story: Story, seen: dict[str, int]
    ) -> None:
        self.id, self.code, self.created, self.owner = stored.id, stored.code, stored.created, stored.owner
        self.server, self.store, self.now, self.story = server, server.store, now, story
        self.closed = self._has_news = False
        self.presence, self.outbox = Presence(seen), Outbox()
        self._watchers: set[Callable[[], None]] = set()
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
        sent = Sent(by, action, ask, key and digest(json.dumps([by, key])), files or {})
        async with self._lock:
            while not link or self.closed or self.signed_in(link) == by:
                step = self.now.step
                try:
                    return await self._step(sent)
                except Conflict:
                    # Either the key has its receipt already, or the step has been taken.
                    if sent.key and (first := await self.store.answer_to(self.id, sent.key)):
                        return msgpack.decode(first, type=Answer)
                    await self._reload()
                    if self.now.step == step and not self.closed:
                        raise
        return Answer("refused", _("This link no longer works. Ask the moderator for a new one."))

    async def _step(self, sent: Sent) -> Answer:
        """Make it, save it, tell it."""
        if self.closed:
            return Answer("refused", _("This table has been closed."))
        earlier = await self._state_at(sent.action.to) if isinstance(sent.action, Rewind) else None
        draft = Draft(self.now, sent, earlier)
        try:
            with speaking(self.now.room.settings.language):
                after = draft.perform()
                draft.letters += turn_letters(self.now, after, but=sent.by if sent.in_person else None)
            due = autoplay.next_due(after, self._due, draft.scene.story)
        except Refused as refused:
            return await self._refuse(sent, refused.refusal)
        except Exception as error:
            await self._blame(draft, error)

        answer, change = _AWAITING_DICE if draft.awaits_dice else _DONE, change_of(self.id, draft, after)
        change.receipt = self._receipt(sent, answer)
        if due != self._due:
            change.columns["due"] = due
        await self.store.save(change)

        for position, told in enumerate(draft.scene.story):
            self.story.add(Entry(after.step, position, told), audiences_of(told))
        if sent.in_person:
            self.presence.acted(sent.by)
        self._publish(after, due)
        for letter in draft.letters:
            self.outbox.wake(self, letter.reader)
        return answer

    def _receipt(self, sent: Sent, answer: Answer) -> Receipt | None:
        return Receipt(self.id, sent.key, codec.encode(answer)) if sent.key else None

    async def _refuse(self, sent: Sent, refusal: Refusal) -> Answer:
        if self.store.database.is_shared and await self._is_behind():
            raise Conflict
        answer = Answer("refused", refusal.sentence(self.now.room.names), refusal.rule)
        if receipt := self._receipt(sent, answer):
            await self.store.save(Change(receipt=receipt))
        return answer

    async def _blame(self, draft: Draft, error: Exception) -> NoReturn:
        """The sender, the table's own code or the rules."""
        sent = draft.sent
        if sent.in_person and isinstance(error, Malformed):
            Draft(draft.before, sent, draft.earlier).perform()  # to fail in its sender's language
        if not (note := NoteFault.in_rules(draft)).moves:
            raise error
        if sent.key and await self.store.answer_to(self.id, sent.key):
            raise Conflict
        await self._fail(note, error, sent.files)

    async def _fail(self, note: NoteFault, error: Exception, files: dict[str, bytes]) -> NoReturn:
        await self._step(Sent(MODERATOR, note, files=files, in_person=False))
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
        """The watchers hear once, of all that has happened by then."""
        if self._watchers and not self._has_news:
            self._has_news = True
            asyncio.get_running_loop().call_soon(self._tell)

    def _tell(self) -> None:
        self._has_news = False
        for watcher in self._watchers:
            watcher()

    @contextmanager
    def watch(self, changed: Callable[[], None]) -> Iterator[None]:
        """Calls it after every saved step."""
        self._watchers.add(changed)
        try:
            yield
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
                if not (reason := (await self._step(Sent(by, action, in_person=False))).reason):
                    return
            raise RuntimeError(reason)
        except (GameFault, StoreError):
            raise
        except Exception as error:
            await self._fail(NoteFault.in_bot(by, autoplay.bot_playing(self.now, by), seed), error, {})
