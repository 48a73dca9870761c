"""Arranging the seats before the start."""

from typing import Any

from msgspec import to_builtins

from stateroom.engine import N_, Malformed, Refusal, Refused, Seat, SeatId, _
from stateroom.engine.library import convert
from stateroom.tables.draft import Draft, TableAction
from stateroom.tables.events import OrderDrawn
from stateroom.tables.seating import numbered


class LobbyAction(TableAction):
    def rearrange(self, draft: Draft, seats: list[Seat]) -> None:
        raise NotImplementedError

    def apply(self, draft: Draft) -> None:
        if draft.game.round:
            raise Refused(Refusal(N_("The seats cannot change once the game has started.")))
        if draft.game.fixed_seats:
            raise Refused(Refusal(N_("This game always has the same seats.")))
        draft.game.seats = seats = list(draft.game.seats)
        self.rearrange(draft, seats)
        if len(seats) not in draft.game.seat_counts:
            raise Refused(Refusal(N_("This game cannot be played with that number of seats.")))
        draft.seating.settle()


class AddSeat(LobbyAction):
    label = N_("Add a seat")

    def rearrange(self, draft: Draft, seats: list[Seat]) -> None:
        names = draft.room.names
        suggestions = [draft.game.suggest_seat(index) for index in range(len(seats) + 1)]
        taken = {names.seat(seat.id) for seat in seats}
        fields = next((seat for seat in reversed(suggestions) if seat["name"] not in taken), suggestions[-1])
        seat = numbered("s{number}", {*names.seats, *names.members})
        names.seats[seat] = fields.pop("name")
        seats.append(convert(fields | {"id": seat}, type(seats[0])))


class DropSeat(LobbyAction):
    label = N_("Remove a seat")
    seat: SeatId

    def rearrange(self, draft: Draft, seats: list[Seat]) -> None:
        seat = draft.seating.seat(self.seat)
        if seat.id in draft.room.listed.values() or not all(map(draft.room.is_filler, seat.members)):
            raise Refused(Refusal(N_("Move the people of {seat} elsewhere first."), seat=seat.id))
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
            raise Refused(
                Refusal(N_("{seat} has too many members for that. Remove the others first."), seat=old.id)
            )
        seats[seats.index(old)] = new


class SetOrder(LobbyAction):
    label = N_("Set the order of play")
    seats: list[SeatId]

    def rearrange(self, draft: Draft, seats: list[Seat]) -> None:
        if sorted(self.seats) != sorted(seat.id for seat in seats):
            raise Refused(Refusal(N_("The order must name each seat once.")))
        seats.sort(key=lambda seat: self.seats.index(seat.id))


class DrawOrder(LobbyAction):
    label = N_("Draw the order of play")

    def rearrange(self, draft: Draft, seats: list[Seat]) -> None:
        seats[:] = draft.scene.shuffled(seats, self.label)
        draft.scene.tell(OrderDrawn([seat.id for seat in seats]))
