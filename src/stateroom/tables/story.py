"""A table's events and talk: the latest in memory for its screens, and the rest from the store."""

from collections import deque
from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

from msgspec import structs

from stateroom.engine import MODERATOR, Game
from stateroom.engine.events import EVERYONE, AnyTold
from stateroom.store import EventRow, Store
from stateroom.tables.actions.talk import privately
from stateroom.tables.state import codec
from stateroom.tables.state.events import Posted, Said
from stateroom.tables.state.room import Room
from stateroom.tables.state.snapshot import Snapshot

KEPT = 40
TALK = "talk:"
POSTS = "posts:"


class Entry(NamedTuple):
    step: int
    position: int
    told: AnyTold


def audiences_of(told: AnyTold) -> list[str]:
    """Talk has audiences of its own, so that it never pushes the game's events off a screen."""
    if isinstance(told.event, Posted):
        return [EVERYONE, POSTS]
    prefix = TALK if isinstance(told.event, Said) else ""
    return [prefix + audience for audience in told.audience or [EVERYONE]]


def audiences(now: Snapshot, viewer: str | None) -> list[str]:
    """Whose events the viewer may know."""
    if now.knower(viewer) == MODERATOR:
        return [EVERYONE, MODERATOR, *(seat.id for seat in now.game.seats)]
    seat = now.seat_of(viewer)
    return [EVERYONE, seat] if seat else [EVERYONE]


def talk_audiences(now: Snapshot, viewer: str | None) -> list[str]:
    if viewer == MODERATOR:
        return [TALK, TALK + MODERATOR]
    seat = now.seat_of(viewer)
    return [TALK, TALK + seat, TALK + privately(viewer)] if viewer and seat else []


def makes_headline(told: AnyTold) -> bool:
    return not told.audience and not told.event.minor


class Story:
    """Each audience has its own, so that a secret never pushes a public event out."""

    def __init__(self) -> None:
        self._entries: dict[str, deque[Entry]] = {}

    def add(self, entry: Entry, audiences: Iterable[str]) -> None:
        for audience in audiences:
            self._entries.setdefault(audience, deque(maxlen=KEPT)).append(entry)

    def latest(self, audiences: list[str], count: int | None) -> list[Entry]:
        """Newest first."""
        entries = {entry[:2]: entry for audience in audiences for entry in self._entries.get(audience, ())}
        return [entries[moment] for moment in sorted(entries, reverse=True)[:count]]

    def bookmark(self, audiences: list[str]) -> Hashable:
        """It is the same for any audiences that have been told the same."""
        entries = self._entries
        return tuple(
            [(audience, entries[audience][-1].step) for audience in audiences if audience in entries]
        )

    def headline(self) -> list[AnyTold]:
        """The public events of the last step that had any to speak of."""
        major = [entry for entry in self._entries.get(EVERYONE, ()) if makes_headline(entry.told)]
        return [entry.told for entry in major if entry.step == major[-1].step]


def _every_audience(now: Snapshot) -> list[str]:
    talkers = [MODERATOR, *(seat.id for seat in now.game.seats), *map(privately, now.room.names.members)]
    return [*audiences(now, MODERATOR), POSTS, TALK, *(TALK + talker for talker in talkers)]


async def load_story(store: Store, table_id: str, now: Snapshot, known: list[str] | None = None) -> Story:
    """As it stood at that step. For a replay, only what these audiences knew and no rewind undid."""
    story, wanted = Story(), known or (_every_audience(now) if now.step else [])
    latest = await store.latest_events(table_id, wanted, now.step, KEPT)
    for audience, rows in zip(wanted, latest, strict=True):
        for entry in reversed(read_entries(now.game, rows)):
            if not (known and now.room.is_undone(entry.step)):
                story.add(entry, [audience])
    return story


async def story_since(store: Store, table_id: str, step: int, now: Snapshot) -> list[Entry]:
    rows = await store.events(table_id, _every_audience(now), step + 1)
    return read_entries(now.game, [row for row in rows if row[0] <= now.step])


async def page_of_story(
    store: Store,
    table_id: str,
    now: Snapshot,
    audiences: Sequence[str],
    skip: int,
    count: int,
    first: int = 0,
) -> tuple[list[Entry], bool]:
    """Some of these audiences' events from the step numbered `first`, and whether there are more."""
    rows = await store.events(table_id, audiences, first, skip, count + 1)
    return censored(read_entries(now.game, rows[:count]), now.room.hidden), len(rows) > count


def read_entries(game: Game, rows: list[EventRow]) -> list[Entry]:
    return [Entry(step, position, codec.read_told(type(game), body)) for step, position, body in rows]


def still_true(entries: list[Entry], room: Room) -> list[Entry]:
    """Without what a rewind undid. Words that were said stay said."""
    return [
        each
        for each in entries
        if isinstance(each.told.event, Said | Posted) or not room.is_undone(each.step)
    ]


def censored(entries: list[Entry], hidden: list[int]) -> list[Entry]:
    """A hidden message loses its words but keeps its place, so that paging is not disturbed."""
    return [
        entry._replace(told=structs.replace(entry.told, event=structs.replace(entry.told.event, words="")))
        if entry.step in hidden and isinstance(entry.told.event, Said | Posted)
        else entry
        for entry in entries
    ]
