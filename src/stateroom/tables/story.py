"""The latest events of a table, kept in memory for its pages."""

from collections import deque
from typing import NamedTuple

from stateroom.engine import MODERATOR, Game
from stateroom.engine.events import EVERYONE, AnyTold
from stateroom.store import Store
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
        major = [entry for entry in self._entries.get(EVERYONE, ()) if not entry.told.event.minor]
        return [entry.told for entry in major if entry.step == major[-1].step]


async def load_story(store: Store, table_id: str, game: Game, step: int) -> Story:
    story = Story()
    for audience in audiences(game, MODERATOR):
        for number, position, body in reversed(await store.latest_events(table_id, [audience], step, KEPT)):
            story.add(Entry(number, position, codec.read_told(type(game), body)))
    return story
