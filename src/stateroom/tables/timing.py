"""What the moderator does with the clock, and what happens when it runs out."""

from msgspec import structs

from stateroom.engine import MODERATOR, N_, Refusal, Refused, referee
from stateroom.engine.actions import Skip
from stateroom.engine.events import Told
from stateroom.engine.header import Seconds
from stateroom.tables.clock import Clock
from stateroom.tables.draft import Draft, TableAction, players_questions
from stateroom.tables.events import TimeRanOut

OVERSLEPT_SECONDS = 5


class ExtendClock(TableAction):
    """With no clock on this wait, it starts one."""

    label = N_("Give more time")
    seconds: Seconds

    def apply(self, draft: Draft) -> None:
        questions = players_questions(draft.game, referee.awaited(draft.game))
        if not questions:
            raise Refused(Refusal(N_("The table is not waiting for any player.")))
        draft.room.clock = (draft.room.clock or Clock(questions, 0, 0)).stopped(draft.now, self.seconds)


class HoldClock(TableAction):
    """Unlike a pause of the table, it lets people play on."""

    label = N_("Stop the clock")
    held: bool

    def apply(self, draft: Draft) -> None:
        if not draft.room.clock:
            raise Refused(Refusal(N_("There is no clock on this wait.")))
        draft.room.clock = draft.room.clock.stopped(draft.now, held=self.held)


class TimeUp(TableAction):
    """The table's own, when its clock falls due."""

    label = N_("Time is up")

    def apply(self, draft: Draft) -> None:
        room, clock = draft.room, draft.room.clock
        assert clock
        assert clock.ends
        # A skip would roll the secret dice that she has yet to enter, or rule in her place.
        queue, waiting = draft.before.moderators_queue, draft.before.waiting
        at_stake = [offer for offer in queue if offer in waiting or not offer.standing]
        needs_a_person = room.pending or any(offer.needs_judgement for offer in at_stake)
        if draft.now > clock.ends + OVERSLEPT_SECONDS:
            # The server was off or asleep, so nobody could answer, and the room may have gone home.
            room.clock = Clock(clock.questions, clock.allowed, clock.allowed, held=True)
        elif room.settings.timeout == "ask" or needs_a_person:
            room.clock = structs.replace(clock, left=0, ends=None)
        else:
            room.clock = None
            draft.play(MODERATOR, Skip())
            # In place of "The moderator moves play on".
            draft.scene.story[:1] = [Told(TimeRanOut(), draft.before.game.round)]
