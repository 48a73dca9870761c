"""The moderator's powers over play: pause, rewind, answer for anyone, and say what happens by itself."""

from typing import Annotated, Any

from msgspec import Meta, structs

from stateroom.engine import LARGEST_NUMBER, N_, MemberId, Refused
from stateroom.engine.dice import Dice, new_seed
from stateroom.engine.header import Pace, Seconds, Timeout
from stateroom.engine.languages import check_language
from stateroom.engine.library import actions_of, read_action
from stateroom.engine.limits import Name
from stateroom.tables.actions.people import check_seated, tidy
from stateroom.tables.draft import Draft, TableAction
from stateroom.tables.state.events import AnsweredFor, DebriefOpened, Rewound


class PauseTable(TableAction):
    label = N_("Pause")
    paused: bool

    def apply(self, draft: Draft) -> None:
        if self.paused and not draft.game.playing:
            raise Refused(N_("Only a game in play can be paused."))
        draft.room.paused = self.paused
        if draft.room.clock and not self.paused:
            draft.room.clock = draft.room.clock.stopped(draft.now, held=False)


class Rewind(TableAction):
    """Goes back to the game as it was after that step. The people stay where they are now."""

    label = N_("Rewind")
    to: Annotated[int, Meta(ge=0, le=LARGEST_NUMBER)]

    def apply(self, draft: Draft) -> None:
        if draft.earlier is None:
            raise Refused(N_("There is no such earlier moment."))
        room, seats = draft.room, draft.game.seats
        room.seeds.append(new_seed())
        room.pending = room.clock = room.idle_clock = None
        room.debrief = False
        room.rewinds.append((draft.before.step + 1, self.to))
        draft.begin(Dice(seed=room.seeds[-1]), draft.earlier)
        if draft.game.round and not draft.game.can_seat(seats):
            raise Refused(N_("The seats have been rearranged since that moment."))
        draft.game.seats = seats
        room.published = [round for round in room.published if round <= draft.game.last_finished_round]
        draft.scene.tell(Rewound(draft.game.round))
        draft.seating.settle()


class AnswerFor(TableAction):
    label = N_("Answer for someone")
    member: MemberId
    action: dict[str, Any]

    def apply(self, draft: Draft) -> None:
        check_seated(draft, self.member)
        draft.play(self.member, read_action(self.action, actions_of(type(draft.game))))
        draft.scene.tell(AnsweredFor(self.member), str(draft.game.seat_of(self.member)))


class OpenDebrief(TableAction):
    label = N_("Open the secrets to everyone")

    def apply(self, draft: Draft) -> None:
        if not draft.game.outcome or draft.room.debrief:
            raise Refused(N_("The secrets are opened once, when the game is over."))
        draft.room.debrief = True
        draft.scene.tell(DebriefOpened())


class ConfigureTable(TableAction, omit_defaults=True):
    """Changes only what it gives."""

    label = N_("Change the settings")
    title: Name | None = None
    automatic: bool | None = None
    real_dice: bool | None = None
    pace: Pace | None = None
    fill_with_bots: bool | None = None
    clocks: bool | None = None
    seconds: Seconds | None = None
    timeout: Timeout | None = None
    talk: bool | None = None
    hold_names: bool | None = None
    language: str | None = None

    def apply(self, draft: Draft) -> None:
        room, old = draft.room, draft.room.settings
        given = {name: value for name, value in structs.asdict(self).items() if value is not None}
        if self.language is not None:
            check_language(self.language)
        if "title" in given:
            room.title = tidy(given.pop("title"))
        room.settings = new = structs.replace(old, **given)
        if (new.clocks, new.seconds) != (old.clocks, old.seconds) and not new.schedule:
            room.clock = room.idle_clock = None
        if new.fill_with_bots != old.fill_with_bots:
            draft.seating.settle()
