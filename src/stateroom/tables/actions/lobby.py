"""Arranging the seats before the start."""

from typing import Any

from msgspec import to_builtins

from stateroom.engine import N_, Game, Malformed, Refused, Seat, SeatId, _
from stateroom.engine.library import convert
from stateroom.engine.limits import Name
from stateroom.tables.actions.people import tidy
from stateroom.tables.draft import Draft, TableAction
from stateroom.tables.state.events import OrderDrawn


def _check_may_rearrange(game: Game, in_play: bool = False) -> None:
    if game.round and not (in_play and game.playing):
        raise Refused(N_("The seats cannot change once the game has started."))
    if game.fixed_seats:
        raise Refused(N_("This game always has the same seats."))


class AddSeat(TableAction):
    """Given a member's name, it is for the moderator to play."""

    label = N_("Add a seat")
    fields: dict[str, Any] = {}
    member: Name | None = None

    def apply(self, draft: Draft) -> None:
        _check_may_rearrange(draft.game, in_play=draft.game.takes_new_seats)
        seat = draft.seating.add_seat(self.fields)
        if self.member:
            seat.members.append(draft.seating.new_member(tidy(self.member)))
        draft.seating.settle()


class LobbyAction(TableAction):
    def rearrange(self, draft: Draft, seats: list[Seat]) -> None:
        raise NotImplementedError

    def apply(self, draft: Draft) -> None:
        _check_may_rearrange(draft.game)
        draft.game.seats = seats = list(draft.game.seats)
        self.rearrange(draft, seats)
        if len(seats) not in draft.game.seat_counts:
            raise Refused(N_("This game cannot be played with that number of seats."))
        draft.seating.settle()


class DropSeat(LobbyAction):
    label = N_("Remove a seat")
    seat: SeatId

    def rearrange(self, draft: Draft, seats: list[Seat]) -> None:
        seat = draft.seating.seat(self.seat)
        if seat.id in draft.room.listed.values() or not all(map(draft.room.is_filler, seat.members)):
            raise Refused(N_("Move the people of {seat} elsewhere first."), seat=seat.id)
        seats.remove(seat)


class EditSeat(LobbyAction):
    """Changes what a script's header would give for the seat, such as its government."""

    label = N_("Change a seat")
    seat: SeatId
    fields: dict[str, Any]

    def rearrange(self, draft: Draft, seats: list[Seat]) -> None:
        old = draft.seating.seat(self.seat)
        if self.fields.keys() & {"id", "members"}:
            raise Malformed(_("`fields` cannot change a seat’s id or members."))
        new = convert(to_builtins(old) | self.fields, type(old), strict=False)
        if len(new.members) > new.team_size().most:
            raise Refused(N_("{seat} has too many members for that. Remove the others first."), seat=old.id)
        seats[seats.index(old)] = new


class SetOrder(LobbyAction):
    label = N_("Set the order of play")
    seats: list[SeatId]

    def rearrange(self, draft: Draft, seats: list[Seat]) -> None:
        if sorted(self.seats) != sorted(seat.id for seat in seats):
            raise Refused(N_("The order must name each seat once."))
        seats.sort(key=lambda seat: self.seats.index(seat.id))


class DrawOrder(LobbyAction):
    label = N_("Draw the order of play")

    def rearrange(self, draft: Draft, seats: list[Seat]) -> None:
        seats[:] = draft.scene.shuffled(seats, self.label)
        draft.scene.tell(OrderDrawn([seat.id for seat in seats]))
