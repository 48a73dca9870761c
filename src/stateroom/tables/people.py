"""Joining, naming, moving and removing people, and handing their places to bots."""

import re
import unicodedata

from stateroom.engine import MODERATOR, N_, MemberId, Refusal, Refused, SeatId, _
from stateroom.engine.actions import Malformed
from stateroom.engine.bots import bots_of
from stateroom.engine.limits import LONGEST_NAME, Name
from stateroom.tables.draft import Draft, TableAction
from stateroom.tables.events import MemberRemoved, PlaceHandedOver

# Controls, the marks that would turn the text after a name round, and what else no SVG may hold.
_UNSEEN = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def visible(name: str) -> str:
    return " ".join(_UNSEEN.sub("", name).split())


def tidy(name: str) -> str:
    name = visible(name)
    if len(name) > LONGEST_NAME or all(unicodedata.category(c) in ("Cf", "Zs") for c in name):
        raise Malformed(_("A name needs 1 to {most} characters.").format(most=LONGEST_NAME))
    return name


class JoinTable(TableAction):
    """A visitor's. With no seat given they are dealt into one."""

    label = N_("Join")
    name: Name
    token_digest: str
    seat: SeatId | None = None

    def permitted(self, draft: Draft) -> bool:
        return True

    def apply(self, draft: Draft) -> None:
        room, name = draft.room, tidy(self.name)
        if room.locked or draft.game.outcome:
            raise Refused(Refusal(N_("This table takes no more players, but you can watch.")))
        _check_unused(draft, name)
        seating = draft.seating
        member = room.tokens[self.token_digest] = seating.new_member(name)
        seating.sit(member, seating.seat(self.seat) if self.seat else seating.emptiest())


class RenameMember(TableAction):
    label = N_("Rename")
    member: MemberId
    name: Name

    def apply(self, draft: Draft) -> None:
        _check_known(draft, self.member)
        _check_unused(draft, tidy(self.name), but=self.member)
        draft.room.names.members[self.member] = tidy(self.name)


class NameSeat(TableAction):
    """A team names its seat, and itself."""

    label = N_("Rename")
    seat: SeatId
    name: Name
    team: Name = ""

    def permitted(self, draft: Draft) -> bool:
        return draft.by == MODERATOR or (draft.game.seat_of(draft.by) == self.seat and _is_gathering(draft))

    def apply(self, draft: Draft) -> None:
        seat, name, names = draft.seating.seat(self.seat).id, tidy(self.name), draft.room.names.seats
        if any(
            names[other.id].casefold() == name.casefold() for other in draft.game.seats if other.id != seat
        ):
            raise Refused(Refusal(N_("Another team has taken that name.")))
        names[seat] = name
        draft.room.teams[seat] = self.team.strip() and tidy(self.team)


class MoveMember(TableAction):
    """Also readmits someone who was removed. They then need a new link."""

    label = N_("Move")
    member: MemberId
    seat: SeatId

    def permitted(self, draft: Draft) -> bool:
        return draft.by == MODERATOR or (draft.by == self.member and _is_gathering(draft))

    def apply(self, draft: Draft) -> None:
        _check_known(draft, self.member)
        if not draft.game.seat_of(self.member):
            _check_unused(draft, draft.room.names.member(self.member))
        if draft.game.seat_of(self.member) != self.seat:
            draft.seating.sit(self.member, draft.seating.seat(self.seat))


class RemoveMember(TableAction):
    label = N_("Remove")
    member: MemberId

    def apply(self, draft: Draft) -> None:
        check_seated(draft, self.member)
        room = draft.room
        if not room.is_filler(self.member):
            room.bots.pop(self.member, None)
        room.sign_out(self.member)
        draft.seating.stand(self.member)
        draft.scene.tell(MemberRemoved(self.member))
        draft.seating.settle()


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
        draft.room.sign_out(self.member)
        draft.room.tokens[self.token_digest] = self.member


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
        raise Refused(Refusal(N_("That person is not at the table.")))


def _check_known(draft: Draft, member: str) -> None:
    if member not in draft.room.names.members:
        check_seated(draft, member)


def _check_unused(draft: Draft, name: str, but: str | None = None) -> None:
    for member, other in draft.room.names.members.items():
        if other.casefold() == name.casefold() and member != but and draft.game.seat_of(member):
            text = N_(
                "{member} is already here. Add an initial, or ask the moderator for a new link to that place."
            )
            raise Refused(Refusal(text, member=member))


def _known_bot(draft: Draft, bot: str) -> str:
    if bot not in bots_of(type(draft.game)):
        raise Refused(Refusal(N_("This game has no such bot.")))
    return bot


def _is_gathering(draft: Draft) -> bool:
    return not draft.game.round and not draft.room.locked
