"""What the moderator does with the clock, and what happens when it runs out."""

from msgspec import structs

from stateroom.engine import MODERATOR, N_, Refused
from stateroom.engine.actions import Skip
from stateroom.engine.events import Told
from stateroom.engine.header import Seconds
from stateroom.engine.schedule import HOUR, Schedule
from stateroom.tables.draft import Draft, TableAction
from stateroom.tables.mail.letters import reminders
from stateroom.tables.state.clock import Clock, Extension, deadline_at
from stateroom.tables.state.events import DeadlineExtended, TimeRanOut
from stateroom.tables.state.snapshot import Snapshot, players_questions

OVERSLEPT_SECONDS = 5


class ExtendClock(TableAction):
    """With no clock on this wait, it starts one."""

    label = N_("Give more time")
    seconds: Seconds

    def apply(self, draft: Draft) -> None:
        questions = players_questions(draft.game, draft.before.asked)
        if not questions:
            raise Refused(N_("The table is not waiting for any player."))
        draft.room.clock = (draft.room.clock or Clock(questions, 0, 0)).stopped(draft.now, self.seconds)


class HoldClock(TableAction):
    """Unlike a pause of the table, it lets people play on."""

    label = N_("Stop the clock")
    held: bool

    def apply(self, draft: Draft) -> None:
        if not draft.room.clock:
            raise Refused(N_("There is no clock on this wait."))
        draft.room.clock = draft.room.clock.stopped(draft.now, held=self.held)


class SetSchedule(TableAction):
    """The turn that is open gets a new deadline. With no schedule, the table stops playing by post."""

    label = N_("Save the schedule")
    schedule: Schedule | None = None

    def apply(self, draft: Draft) -> None:
        room = draft.room
        if self.schedule != room.settings.schedule:
            room.settings.schedule, room.clock, room.idle_clock = self.schedule, None, None


class TimeUp(TableAction):
    """The table's own, when its clock falls due."""

    label = N_("Time is up")
    down_since: float | None = None
    """When the server was last known to run, before the clock's end."""

    def apply(self, draft: Draft) -> None:
        room, clock, schedule = draft.room, draft.room.clock, draft.room.settings.schedule
        assert clock
        assert clock.ends
        is_agreed = clock.closes and clock.closes <= draft.now
        overslept = draft.now > clock.ends + OVERSLEPT_SECONDS and not is_agreed
        is_missed = bool(players_questions(draft.game, draft.before.asked))
        if clock.reminder and draft.now < clock.ends and not is_agreed:
            room.clock = structs.replace(clock, reminder=0)
            draft.letters += reminders(draft.before)
        elif overslept and not schedule:
            # The server was off or asleep, so nobody could answer, and the room may have gone home.
            room.clock = Clock(clock.questions, clock.allowed, clock.allowed, held=True)
        elif overslept and Extension.OUTAGE not in clock.extensions:
            _extend(draft, clock, Extension.OUTAGE, min(clock.left, clock.ends - (self.down_since or 0)))
        elif schedule and schedule.grace_hours and is_missed and Extension.GRACE not in clock.extensions:
            _extend(draft, clock, Extension.GRACE, schedule.grace_hours * HOUR)
        elif room.settings.timeout == "ask" or _needs_a_person(draft.before):
            room.clock = structs.replace(clock, left=0, ends=None)
        else:
            room.clock = None
            _close(draft)


def _extend(draft: Draft, clock: Clock, reason: Extension, left: float) -> None:
    extended = deadline_at(draft.now + left, clock.questions, draft.now)
    draft.room.clock = structs.replace(extended, extensions=(*clock.extensions, reason))
    draft.scene.tell(DeadlineExtended(reason))


def _needs_a_person(now: Snapshot) -> bool:
    """Moving on would roll the secret dice that she has yet to enter, or rule in her place."""
    at_stake = (offer for offer in now.moderators_queue if offer in now.waiting or not offer.standing)
    return bool(now.room.pending) or any(offer.needs_judgement or offer.holds_deadline for offer in at_stake)


def _close(draft: Draft) -> None:
    if closing := next((offer for offer in draft.before.waiting if offer.closes_turn), None):
        draft.play(MODERATOR, closing.action())
    else:
        draft.play(MODERATOR, Skip())
        # In place of "The moderator moves play on".
        draft.scene.story[:1] = [Told(TimeRanOut(), draft.before.game.round)]
