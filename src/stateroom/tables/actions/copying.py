"""A copy of a table knows its seed, so both take a new one. The server makes these actions, not a client."""

from stateroom.engine import N_
from stateroom.engine.dice import new_seed
from stateroom.engine.events import Told
from stateroom.tables.actions.moderating import Rewind
from stateroom.tables.draft import Draft, TableAction
from stateroom.tables.state.events import Forked, SeedRenewed


class RenewSeed(TableAction):
    label = N_("Take a new seed")

    def apply(self, draft: Draft) -> None:
        draft.room.seeds.append(new_seed())
        draft.scene.tell(SeedRenewed())


class TakeUp(RenewSeed):
    """An imported table's first step. Its clock waits, since nobody has a link to it yet."""

    def apply(self, draft: Draft) -> None:
        super().apply(draft)
        if clock := draft.room.clock:
            draft.room.clock = clock.stopped(draft.now, held=True)


class Fork(Rewind):
    """A fork's first step. Its history stops at that moment, so there is nothing to undo."""

    label = N_("What if…?")

    def apply(self, draft: Draft) -> None:
        super().apply(draft)
        draft.room.rewinds.pop()
        draft.room.paused = draft.game.playing
        draft.scene.story[0] = Told(Forked(), draft.game.round)


RESEEDING = {action.do() for action in (Rewind, RenewSeed, TakeUp, Fork)}
