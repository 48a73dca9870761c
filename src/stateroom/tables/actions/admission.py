"""Getting a place. A name is claimed once: a second claim waits for the moderator, as a held name does."""

from stateroom.engine import N_, MemberId, Refused, SeatId
from stateroom.engine.limits import MOST_MEMBERS, Name
from stateroom.engine.words import visible
from stateroom.tables.actions.people import RemoveMember, tidy
from stateroom.tables.draft import Draft, TableAction
from stateroom.tables.state.room import Knock
from stateroom.tables.state.seating import FULL
from stateroom.tables.state.snapshot import Snapshot


def people_of(now: Snapshot) -> list[str]:
    """Those who are expected, then those who have a place."""
    seated = (member for seat in now.game.seats for member in seat.members)
    return [*now.room.listed, *(member for member in seated if not now.room.is_filler(member))]


def namesake(now: Snapshot, name: str) -> str | None:
    name, names = visible(name).casefold(), now.room.names
    return next((member for member in people_of(now) if names.member(member).casefold() == name), None)


class JoinTable(TableAction):
    """A visitor's, who types a name or picks a member. With no seat given they are dealt into one."""

    label = N_("Join")
    name: Name
    token_digest: str
    seat: SeatId | None = None
    member: MemberId | None = None

    def permitted(self, draft: Draft) -> bool:
        return True

    def apply(self, draft: Draft) -> None:
        room, member = draft.room, self.member or namesake(draft.before, self.name)
        if self.token_digest in room.tokens:  # a double tap, through two servers
            return
        if room.settings.no_devices:
            raise Refused(N_("This table is played without devices, but you can watch."))
        if member and member not in people_of(draft.before):
            raise Refused(N_("That person has been moved or removed. Look for the name again."))
        seat = self.seat and draft.seating.seat(self.seat).id
        knock = Knock(room.names.member(member) if member else tidy(self.name), member, seat)
        if not member and (room.locked or draft.game.outcome):
            raise Refused(N_("This table takes no more players, but you can watch."))
        is_free = member in room.listed and not room.locked if member else _is_open(draft, seat)
        room.knocks.pop(self.token_digest, None)
        if is_free:
            _let_in(draft, knock, self.token_digest)
        elif len(room.knocks) < MOST_MEMBERS:
            room.knocks[self.token_digest] = knock
        else:
            raise Refused(FULL)


def _is_open(draft: Draft, seat: str | None) -> bool:
    """By post the code is public, and whoever joins a team learns its secrets."""
    settings, seating = draft.room.settings, draft.seating
    chosen = seating.seat(seat) if seat else seating.for_a_newcomer()
    return not (settings.hold_names or (settings.schedule and chosen and not seating.is_vacant(chosen)))


class Admit(TableAction):
    """A claim moves the place to the new device, unless it is another person with the same name."""

    label = N_("Let in")
    knocks: list[str]
    namesake: bool = False

    def apply(self, draft: Draft) -> None:
        for token_digest in self.knocks:
            if knock := draft.room.knocks.pop(token_digest, None):
                if self.namesake:
                    knock.member = None
                if not draft.seating.has_room(knock.seat):  # it may have filled or gone meanwhile
                    knock.seat = None
                _let_in(draft, knock, token_digest)


class TurnAway(TableAction):
    label = N_("Turn away")
    knocks: list[str]

    def apply(self, draft: Draft) -> None:
        for token_digest in self.knocks:
            draft.room.knocks.pop(token_digest, None)


class Arrive(TableAction):
    """From another table of the class, with the link that they had there. With none, they are expected."""

    label = N_("Move")
    name: str
    seat: SeatId
    token_digest: str | None
    muted: bool = False

    def apply(self, draft: Draft) -> None:
        seat = draft.seating.seat(self.seat).id
        if self.token_digest:
            _let_in(draft, Knock(self.name, None, seat), self.token_digest)
            draft.room.muted += [draft.room.tokens[self.token_digest]] if self.muted else []
        else:
            draft.room.listed[draft.seating.new_member(self.name)] = seat


class Depart(RemoveMember):
    """For another table of the class, so there is nobody to readmit."""

    def apply(self, draft: Draft) -> None:
        super().apply(draft)
        draft.room.removed = [member for member in draft.room.removed if member != self.member]


def _let_in(draft: Draft, knock: Knock, token_digest: str) -> None:
    room, seating = draft.room, draft.seating
    member = knock.member or seating.new_member(knock.name)
    room.sign_in(member, token_digest)
    if not draft.game.seat_of(member):
        seat = room.listed.get(member) or knock.seat
        seating.sit(member, seating.seat(seat) if seat else seating.for_a_newcomer() or seating.add_seat({}))
