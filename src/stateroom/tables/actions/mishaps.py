"""When the rules or a bot raise. The action fails, and a step of the table's own says what was tried."""

from typing import Self

from msgspec import structs, to_builtins

from stateroom.engine import N_
from stateroom.engine.dice import Roll
from stateroom.tables.actions.timing import TimeUp
from stateroom.tables.draft import Draft, TableAction
from stateroom.tables.state.room import Mishap, Source
from stateroom.tables.state.seating import Move


class GameFault(Exception):
    """The game is unchanged, and the fault has been logged and shown to the moderator."""


class NoteFault(TableAction):
    by: str
    source: Source
    moves: list[Move]
    """What a script would do to meet it."""
    rolls: list[Roll] = []

    @classmethod
    def in_rules(cls, draft: Draft) -> Self:
        action, in_person = draft.sent.action, draft.sent.in_person
        moves = draft.moves or (
            [] if isinstance(action, TableAction) else [Move(draft.by, to_builtins(action))]
        )
        source: Source = "person" if in_person else "clock" if isinstance(action, TimeUp) else "bot"
        return cls(draft.by, source, moves, draft.scene.rolls)

    @classmethod
    def in_bot(cls, by: str, bot: str, seed: int) -> Self:
        return cls(by, "bot", [Move(by, {"bot": bot, "seed": seed})])

    def apply(self, draft: Draft) -> None:
        room, now = draft.room, draft.before
        room.mishap = Mishap(now.step + 1, self.source)
        if self.source == "clock" and room.clock:
            room.clock = structs.replace(room.clock, left=0, ends=None)
        if self.source == "bot":
            asks = {now.ask(offer) for offer in (*now.waiting, *now.invited) if self.by in offer.who}
            room.stumbles[self.by] = [ask for ask in room.stumbles.get(self.by, []) if ask in asks] + [*asks]


class DismissFault(TableAction):
    """Bots that had given up try again."""

    label = N_("Dismiss")

    def apply(self, draft: Draft) -> None:
        draft.room.mishap, draft.room.stumbles = None, {}
