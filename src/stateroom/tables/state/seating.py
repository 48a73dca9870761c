"""Who sits where. Bots or empty chairs fill the places that people do not, and make way when people come."""

from itertools import count
from typing import Any

from msgspec import Struct, to_builtins

from stateroom.engine import N_, Game, Refusal, Refused, Scene, Seat, _, referee
from stateroom.engine.bots import best_bot
from stateroom.engine.library import convert
from stateroom.engine.limits import MOST_MEMBERS
from stateroom.tables.state.events import MemberSeated
from stateroom.tables.state.room import Room

FULL = Refusal(N_("This table is full."))


class Move(Struct, omit_defaults=True):
    """What a step did to the game, as a script would say it: someone's action, or a change of the seats."""

    by: str = ""
    action: dict[str, Any] = {}
    seats: list[dict[str, Any]] = []
    files: list[str] = []
    """Those that were uploaded with the action."""


class Seating:
    def __init__(self, room: Room, game: Game, scene: Scene, moves: list[Move]) -> None:
        self.room, self.game, self.scene, self.moves = room, game, scene, moves

    def seat(self, seat: str) -> Seat:
        for candidate in self.game.seats:
            if candidate.id == seat:
                return candidate
        raise Refused(N_("There is no such seat."))

    def has_room(self, seat: str | None) -> bool:
        return any(
            each.id == seat and self._people_in(each) < each.team_size().most for each in self.game.seats
        )

    def is_vacant(self, seat: Seat) -> bool:
        return not (self._people_in(seat) or self.room.expected_in(seat.id))

    def _people_in(self, seat: Seat) -> int:
        return sum(not self.room.is_filler(member) for member in seat.members)

    def for_a_newcomer(self) -> Seat | None:
        """The emptiest and, of equals, one still too small to play. None if they can have a new one."""

        def crowding(seat: Seat) -> tuple[bool, int, bool, int]:
            expected, size = len(self.room.expected_in(seat.id)), seat.team_size()
            # Once play has begun, those who are expected may never come.
            people = self._people_in(seat) + (0 if self.game.round else expected)
            return people >= size.most, people, people >= size.fewest, expected

        game, emptiest = self.game, min(self.game.seats, key=crowding)
        can_grow = game.takes_new_seats and len(game.seats) + 1 in game.seat_counts and not self.room.in_class
        return None if can_grow and not self.is_vacant(emptiest) else emptiest

    def new_member(self, name: str) -> str:
        names = self.room.names
        member = numbered("m{number}", {*names.members, *names.seats})
        names.members[member] = name
        return member

    def new_bot(self, bot: str) -> str:
        member = self.new_member(numbered(_("Bot {number}"), set(self.room.names.members.values())))
        self.room.bots[member] = bot
        return member

    def sit(self, member: str, seat: Seat) -> None:
        self.stand(member)
        self.room.listed.pop(member, None)
        self.room.removed = [other for other in self.room.removed if other != member]
        fillers = [place for place, other in enumerate(seat.members) if self.room.is_filler(other)]
        if fillers and (seat.members[fillers[0]] in self.room.chairs or not self.room.is_filler(member)):
            seat.members[fillers[0]] = member
        elif len(seat.members) >= seat.team_size().most:
            raise Refused(N_("{seat} has no free place."), seat=seat.id)
        elif sum(len(each.members) for each in self.game.seats) >= MOST_MEMBERS:
            raise Refused(FULL)
        else:
            seat.members.append(member)
        if not self.room.is_filler(member) and self._people_in(seat) == 1:
            self._name(seat, self.room.names.members[member])
        self.scene.tell(MemberSeated(member, seat.id))
        self.settle()

    def replace(self, member: str, newcomer: str, seat: Seat) -> None:
        if self._goes_by(seat, member):
            self._name(seat, self.room.names.member(newcomer))
        seat.members[seat.members.index(member)] = newcomer
        self.scene.tell(MemberSeated(newcomer, seat.id))
        self.settle()

    def add_seat(self, fields: dict[str, Any]) -> Seat:
        game, names = self.game, self.room.names
        if len(game.seats) + 1 not in game.seat_counts:
            raise Refused(N_("This game cannot be played with that number of seats."))
        suggestions = [game.suggest_seat(index) for index in range(len(game.seats) + 1)]
        taken = {names.seat(seat.id) for seat in game.seats}
        usual = next((seat for seat in reversed(suggestions) if seat["name"] not in taken), suggestions[-1])
        seat_id = numbered("s{number}", {*names.seats, *names.members, *game.own_names()})
        names.seats[seat_id] = usual.pop("name")
        seat = convert(usual | fields | {"id": seat_id, "members": []}, type(game.seats[0]), strict=False)
        game.seats = [*game.seats, seat]
        return seat

    def stand(self, member: str) -> None:
        names = self.room.names
        for seat in self.game.seats:
            if member in seat.members:
                seat.members = [other for other in seat.members if other != member]
                if self._goes_by(seat, member):
                    people = [names.member(other) for other in seat.members if not self.room.is_filler(other)]
                    self._name(seat, people[0] if people else None)

    def rename(self, member: str, name: str) -> None:
        for seat in self.game.seats:
            if self._goes_by(seat, member) and member in seat.members:
                self._name(seat, name)
        self.room.names.members[member] = name

    def _goes_by(self, seat: Seat, member: str) -> bool:
        return self.room.names.seat(seat.id) == self.room.names.member(member)

    def _name(self, seat: Seat, name: str | None) -> None:
        """After a person or, with none, as the game suggests. Any other seat of that name gives it up."""
        if not self.game.seats_are_people:
            return
        names, seats = self.room.names, self.game.seats
        if name is None:
            taken = {names.seat(each.id).casefold() for each in seats}
            own = seats.index(seat)
            suggested = (self.game.suggest_seat(own + step)["name"] for step in range(len(seats) + 1))
            names.seats[seat.id] = next((each for each in suggested if each.casefold() not in taken), seat.id)
            return
        names.seats[seat.id] = name
        for other in seats:
            if other is not seat and names.seat(other.id).casefold() == name.casefold():
                self._name(other, None)

    def _name_bots(self) -> None:
        """Where seats are people, a bot that plays one alone goes by its name."""
        for seat in self.game.seats if self.game.seats_are_people else ():
            match seat.members:
                case [member] if member in self.room.bots and self.room.is_filler(member):
                    self.room.names.members[member] = self.room.names.seats[seat.id]

    def _fill(self) -> None:
        settings = self.room.settings
        for seat in self.game.seats:
            size = seat.team_size()
            if settings.fill_with_bots and not settings.no_devices:
                seat.members = [member for member in seat.members if member not in self.room.chairs]
                places = range(len(seat.members), size.of_bots if len(seat.members) < size.fewest else 0)
                seat.members += [self.new_bot(best_bot(type(self.game))) for _place in places]
            else:
                places = range(len(seat.members), size.fewest)
                chairs = [self.new_member(self._chairs_name(seat)) for _place in places]
                seat.members += chairs
                self.room.chairs += chairs

    def _chairs_name(self, seat: Seat) -> str:
        names = self.room.names
        if self.room.settings.no_devices:
            return names.seats[seat.id]
        if self.game.seats_are_people:
            return _("{seat} (empty)").format(seat=names.seat(seat.id))
        return names.stocked(N_("Empty place"))

    def settle(self, starting: bool = False) -> None:
        """Tells the game that people have come, gone or moved. In play, no seat is left short."""
        if starting or self.game.playing:
            self._fill()
        self._name_bots()
        self.moves.append(Move(seats=to_builtins(self.game.seats)))
        referee.reseat(self.game, self.scene)


def numbered(pattern: str, taken: set[str]) -> str:
    """The pattern with the lowest number that is not taken."""
    return next(name for number in count(1) if (name := pattern.format(number=number)) not in taken)
