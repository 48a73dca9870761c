"""A table's events: the latest in memory for its screens, and the rest from the store."""

from collections import deque
from typing import NamedTuple

from stateroom.engine import MODERATOR, Game
from stateroom.engine.events import EVERYONE, AnyTold
from stateroom.store import EventRow, Store
from stateroom.tables import codec

KEPT = 40


class Entry(NamedTuple):
    step: int
    position: int
    told: AnyTold


def audiences(game: Game, viewer: str | None) -> list[str]:
    """Whose events the viewer may know."""
    if viewer == MODERATOR:
        return [EVERYONE, MODERATOR, *(seat.id for seat in game.seats)]
    seat = game.seat_of(viewer)
    return [EVERYONE, seat] if seat else [EVERYONE]


def makes_headline(told: AnyTold) -> bool:
    return told.audience == EVERYONE and not told.event.minor


class Story:
    """Each audience has its own, so that a secret never pushes a public event out."""

    def __init__(self) -> None:
        self._entries: dict[str, deque[Entry]] = {}

    def add(self, entry: Entry) -> None:
        self._entries.setdefault(entry.told.audience, deque(maxlen=KEPT)).append(entry)

    def latest(self, audiences: list[str], count: int) -> list[AnyTold]:
        """Newest first."""
        entries = [entry for audience in audiences for entry in self._entries.get(audience, ())]
        return [entry.told for entry in sorted(entries, reverse=True)[:count]]

    def headline(self) -> list[AnyTold]:
        """The public events of the last step that had any to speak of."""
        major = [entry for entry in self._entries.get(EVERYONE, ()) if makes_headline(entry.told)]
        return [entry.told for entry in major if entry.step == major[-1].step]


async def load_story(store: Store, table_id: str, game: Game, step: int) -> Story:
    story = Story()
    for audience in audiences(game, MODERATOR):
        rows = await store.latest_events(table_id, [audience], step, KEPT)
        for entry in reversed(read_entries(game, rows)):
            story.add(entry)
    return story


async def page_of_story(
    store: Store, table_id: str, game: Game, viewer: str | None, skip: int, count: int
) -> tuple[list[Entry], bool]:
    """Some of the viewer's events from the first on, and whether there are more."""
    rows = await store.events(table_id, audiences(game, viewer), skip, count + 1)
    return read_entries(game, rows[:count]), len(rows) > count


def read_entries(game: Game, rows: list[EventRow]) -> list[Entry]:
    return [Entry(step, position, codec.read_told(type(game), body)) for step, position, body in rows]
