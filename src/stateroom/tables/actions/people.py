"""Naming, moving and removing people, and handing their places to bots."""

import unicodedata

from stateroom.engine import MODERATOR, N_, Malformed, MemberId, Refused, SeatId, _
from stateroom.engine.bots import bots_of
from stateroom.engine.limits import LONGEST_NAME, Name
from stateroom.engine.words import visible
from stateroom.tables.draft import Draft, TableAction
from stateroom.tables.mail.letters import ADDRESS
from stateroom.tables.state.events import MemberRemoved, PlaceHandedOver


def tidy(name: str, most: int = LONGEST_NAME) -> str:
    name = visible(name)
    if len(name) > most or all(unicodedata.category(c) in ("Cf", "Zs") for c in name):
        raise Malformed(_("A name needs 1 to {most} characters.").format(most=most))
    return name


class RenameMember(TableAction):
    label = N_("Rename")
    member: MemberId
    name: Name

    def apply(self, draft: Draft) -> None:
        _check_known(draft, self.member)
        # A name from a class list may be longer than one that is typed.
        name = tidy(self.name, max(LONGEST_NAME, len(draft.room.names.member(self.member)) + 10))
        _check_unused(draft, name, but=self.member)
        draft.seating.rename(self.member, name)


class NameSeat(TableAction):
    """A team names its seat, and itself."""

    label = N_("Rename")
    seat: SeatId
    name: Name
    team: Name = ""

    def permitted(self, draft: Draft) -> bool:
        room = draft.before.room
        is_free = _is_gathering(draft) and not room.settings.hold_names and draft.by not in room.muted
        return draft.by == MODERATOR or (draft.game.seat_of(draft.by) == self.seat and is_free)

    def apply(self, draft: Draft) -> None:
        seat, name, names = draft.seating.seat(self.seat).id, tidy(self.name), draft.room.names
        taken = {names.seat(other.id).casefold() for other in draft.game.seats if other.id != seat}
        if name.casefold() in taken:
            raise Refused(N_("Another team has taken that name."))
        if name != names.seat(seat):
            if draft.game.fixed_seats and draft.by != MODERATOR:
                raise Refused(N_("Only the moderator may do that."))
            names.seats[seat] = name
        draft.room.teams[seat] = self.team.strip() and tidy(self.team)


class MoveMember(TableAction):
    """Also readmits someone who was removed. They then need a new link."""

    label = N_("Move")
    member: MemberId
    seat: SeatId

    def permitted(self, draft: Draft) -> bool:
        is_free = _is_gathering(draft) and not draft.before.room.in_class
        return draft.by == MODERATOR or (draft.by == self.member and is_free)

    def apply(self, draft: Draft) -> None:
        _check_known(draft, self.member)
        room, seat = draft.room, draft.seating.seat(self.seat)
        if self.member in room.removed:
            _check_unused(draft, room.names.member(self.member))
        if self.member in room.listed:
            room.listed[self.member] = seat.id
        elif self.member not in seat.members:
            draft.seating.sit(self.member, seat)


class RemoveMember(TableAction):
    label = N_("Remove")
    member: MemberId

    def apply(self, draft: Draft) -> None:
        if draft.room.listed.pop(self.member, None):
            draft.room.forget_claims(self.member)
            return
        check_seated(draft, self.member)
        _send_away(draft, self.member)
        draft.seating.stand(self.member)
        draft.seating.settle()


def _send_away(draft: Draft, member: str) -> None:
    room = draft.room
    if not room.is_filler(member):
        room.bots.pop(member, None)
        room.removed.append(member)
    room.sign_out(member)
    room.callers.pop(member, None)
    room.forget_claims(member)
    room.notified = [reader for reader in room.notified if reader != member]
    draft.attachments[ADDRESS, member] = None
    draft.scene.tell(MemberRemoved(member))


class IssueLink(TableAction):
    """A new personal link, which ends the old one. Given a seat, it readmits too."""

    label = N_("New link")
    member: MemberId
    token_digest: str
    seat: SeatId | None = None

    def apply(self, draft: Draft) -> None:
        if self.seat:
            MoveMember(self.member, self.seat).apply(draft)
        if self.member != MODERATOR:
            check_seated(draft, self.member)
        draft.room.sign_in(self.member, self.token_digest)


class HandToNewcomer(TableAction):
    """They take the very place, and can read all that its seat has been told."""

    label = N_("Hand to a newcomer")
    member: MemberId
    name: Name
    token_digest: str

    def apply(self, draft: Draft) -> None:
        check_seated(draft, self.member)
        _check_unused(draft, name := tidy(self.name))
        seating = draft.seating
        seat, newcomer = seating.seat(str(draft.game.seat_of(self.member))), seating.new_member(name)
        draft.room.sign_in(newcomer, self.token_digest)
        _send_away(draft, self.member)
        seating.replace(self.member, newcomer, seat)


class NameDeputy(TableAction):
    """A second link with the moderator's powers. It ends any that this deputy had."""

    label = N_("Name a deputy")
    name: Name
    token_digest: str

    def apply(self, draft: Draft) -> None:
        DismissDeputy(name := tidy(self.name)).apply(draft)
        draft.room.deputies[self.token_digest] = name
        draft.room.tokens[self.token_digest] = MODERATOR


class DismissDeputy(TableAction):
    label = N_("Dismiss")
    name: Name

    def apply(self, draft: Draft) -> None:
        room = draft.room
        for token_digest in [token for token, name in room.deputies.items() if name == self.name]:
            del room.deputies[token_digest], room.tokens[token_digest]


class HandToBot(TableAction):
    """With no bot named, the person takes the place back."""

    label = N_("Hand to a bot")
    member: MemberId
    bot: str | None = None

    def permitted(self, draft: Draft) -> bool:
        return draft.by == MODERATOR or (draft.by == self.member and not self.bot)

    def apply(self, draft: Draft) -> None:
        check_seated(draft, self.member)
        if self.bot:
            draft.room.bots[self.member] = _known_bot(draft, self.bot)
        elif not draft.room.bots.pop(self.member, None):
            return
        draft.scene.tell(PlaceHandedOver(self.member, bool(self.bot)))


class AddBot(TableAction):
    label = N_("Add a bot")
    seat: SeatId
    bot: str

    def apply(self, draft: Draft) -> None:
        seating = draft.seating
        seating.sit(seating.new_bot(_known_bot(draft, self.bot)), seating.seat(self.seat))


class LockTable(TableAction):
    label = N_("Lock the table")
    locked: bool

    def apply(self, draft: Draft) -> None:
        draft.room.locked = self.locked


def check_seated(draft: Draft, member: str) -> None:
    if not draft.game.seat_of(member):
        raise Refused(N_("That person is not at the table."))


def _check_known(draft: Draft, member: str) -> None:
    if member not in draft.room.names.members:
        check_seated(draft, member)


def _check_unused(draft: Draft, name: str, but: str | None = None) -> None:
    for member, other in draft.room.names.members.items():
        if other.casefold() == name.casefold() and member != but and draft.game.seat_of(member):
            raise Refused(N_("{member} is already here. Add an initial."), member=member)


def _known_bot(draft: Draft, bot: str) -> str:
    if bot not in bots_of(type(draft.game)):
        raise Refused(N_("This game has no such bot."))
    return bot


def _is_gathering(draft: Draft) -> bool:
    return not draft.game.round and not draft.room.locked
