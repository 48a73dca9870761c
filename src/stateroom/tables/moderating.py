"""The moderator's powers over play: pause, rewind, answer for anyone, and say what happens by itself."""

from collections.abc import Sequence
from typing import Annotated, Any

from msgspec import Meta, structs

from stateroom.engine import LARGEST_NUMBER, N_, MemberId, Refusal, Refused, Seat
from stateroom.engine.dice import Dice, new_seed
from stateroom.engine.header import Pace
from stateroom.engine.library import actions_of, read_action
from stateroom.engine.limits import Name
from stateroom.tables.draft import Draft, TableAction
from stateroom.tables.events import AnsweredFor, Rewound
from stateroom.tables.people import check_seated, tidy


class PauseTable(TableAction):
    label = N_("Pause")
    paused: bool

    def apply(self, draft: Draft) -> None:
        if self.paused and not draft.game.playing:
            raise Refused(Refusal(N_("Only a game in play can be paused.")))
        draft.room.paused = self.paused


class Rewind(TableAction):
    """Goes back to the game as it was after that step. The people stay where they are now."""

    label = N_("Rewind")
    to: Annotated[int, Meta(ge=0, le=LARGEST_NUMBER)]

    def apply(self, draft: Draft) -> None:
        if draft.earlier is None:
            raise Refused(Refusal(N_("There is no such earlier moment.")))
        room, seats = draft.room, draft.game.seats
        room.seeds.append(new_seed())
        room.pending = None
        draft.begin(draft.earlier, Dice(seed=room.seeds[-1]))
        if draft.game.round and _arrangement(draft.game.seats) != _arrangement(seats):
            raise Refused(Refusal(N_("The seats have been rearranged since that moment.")))
        draft.game.seats = seats
        draft.scene.tell(Rewound(draft.game.round))
        draft.seating.settle()


def _arrangement(seats: Sequence[Seat]) -> list[Seat]:
    return [structs.replace(seat, members=[]) for seat in seats]


class AnswerFor(TableAction):
    label = N_("Answer for someone")
    member: MemberId
    action: dict[str, Any]

    def apply(self, draft: Draft) -> None:
        check_seated(draft, self.member)
        draft.play(self.member, read_action(self.action, actions_of(type(draft.game))))
        draft.scene.tell(AnsweredFor(self.member), str(draft.game.seat_of(self.member)))


class ConfigureTable(TableAction):
    """Changes only what it gives."""

    label = N_("Change the settings")
    title: Name | None = None
    automatic: bool | None = None
    real_dice: bool | None = None
    pace: Pace | None = None

    def apply(self, draft: Draft) -> None:
        if self.title is not None:
            draft.room.title = tidy(self.title)
        for name in ("automatic", "real_dice", "pace"):
            if (value := getattr(self, name)) is not None:
                setattr(draft.room.settings, name, value)
