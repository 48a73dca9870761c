"""A table's description, as a script or an API call gives it, and the game that it sets up."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, structs

from stateroom.engine.game import MODERATOR, Game
from stateroom.engine.library import convert, find_game
from stateroom.engine.limits import MOST_MEMBERS, Name
from stateroom.engine.refusals import Malformed
from stateroom.engine.schedule import Schedule
from stateroom.engine.words import Names, _, field_types

Pace = Annotated[float, Meta(ge=0, le=3600)]
Seconds = Annotated[int, Meta(ge=1, le=366 * 24 * 3600)]
Timeout = Literal["skip", "ask"]
Seats = int | Sequence[str | Mapping[str, Any]]
"""How many, or their ids, or each as a header gives it."""


class Settings(Struct):
    """The options that every game has. They say what happens by itself, so a script ignores them."""

    automatic: bool = False
    real_dice: bool = False
    pace: Pace = 4
    bots: dict[str, str] = {}
    fill_with_bots: bool = True
    no_devices: bool = False
    clocks: bool = False
    seconds: Seconds = 60
    """For each wait to which the game gives no time of its own."""
    timeout: Timeout = "skip"
    schedule: Schedule | None = None
    """The table plays by post, and this replaces its clocks."""
    talk: bool = True
    hold_names: bool = False
    language: str = ""
    """Of what the table writes: dispatches and notifications. By default, its opener's."""


class Header(Struct, forbid_unknown_fields=True):
    game: str
    seats: list[dict[str, Any]]
    options: dict[str, Any] = {}
    seed: int | Name | None = None
    title: Name | None = None

    def settings(self) -> Settings:
        return convert(self.options, Settings)

    def lay_out(self) -> tuple[Game, Names]:
        """The game before its start. Its seats may still be short of members."""
        kind = find_game(self.game)
        seats = [{key: value for key, value in seat.items() if key != "name"} for seat in self.seats]
        options = {key: value for key, value in self.options.items() if key not in Settings.__struct_fields__}
        known = field_types(field_types(kind)["options"])
        if unknown := next((name for name in options if name not in known), None):
            message = _("There is no option called {name!r}. Options: {options}.")
            raise Malformed(message.format(name=unknown[:60], options=", ".join(known)))
        game = convert({"seats": seats, "options": options}, kind)
        for seat, given in zip(game.seats, self.seats, strict=True):
            seat.members = seat.members if "members" in given else [seat.id]
        check_seats(game)
        game.prepare()
        named = zip(game.seats, convert({"seats": self.seats}, _NamedSeats).seats, strict=True)
        own, names = game.own_names(), Names()
        for seat, told in named:
            names.seats[seat.id] = told.name or (names.stocked(own[seat.id]) if own.get(seat.id) else seat.id)
        names.members = {who: names.seats.get(who, who) for seat in game.seats for who in seat.members}
        return game, names

    def staffed(self) -> "Header":
        """With members in the seats that name none, as many as bots would be."""
        seats = [
            given | {"members": given.get("members") or _members(seat.id, seat.team_size().of_bots)}
            for given, seat in zip(self.seats, self.lay_out()[0].seats, strict=True)
        ]
        return structs.replace(self, seats=seats)

    def ready(self) -> tuple[Game, Names]:
        """The game with everyone in place, so that it can start."""
        game, names = self.lay_out()
        if refusal := game.cannot_start():
            raise Malformed(refusal.sentence(names))
        return game, names


class _Named(Struct):
    name: Name | None = None


class _NamedSeats(Struct):
    seats: list[_Named]


def _members(seat: str, count: int) -> list[str]:
    return [seat] if count == 1 else [f"{seat[:60]}-{number}" for number in range(1, count + 1)]


def header_of(
    game: str | Header, options: Mapping[str, Any] | None = None, seats: Seats | None = None
) -> Header:
    """A header, or a game's usual one, with other options or other seats."""
    header = Header(game, []) if isinstance(game, str) else game
    if seats is None:
        seats = header.seats or find_game(header.game).usual_seats
    if isinstance(seats, int):
        check_seat_count(kind := find_game(header.game), seats)
        seats = suggested_seats(kind, seats)
    given = convert([{"id": seat} if isinstance(seat, str) else seat for seat in seats], list[dict[str, Any]])
    return structs.replace(header, seats=given, options={**header.options, **(options or {})})


def suggested_seats(game: type[Game], count: int) -> list[dict[str, Any]]:
    if game.fixed_seats:
        return [{"id": seat, "members": []} for seat in game.fixed_seats]
    return [{"id": f"s{index + 1}", "members": [], **game.suggest_seat(index)} for index in range(count)]


def check_seat_count(game: type[Game], count: int) -> None:
    counts = game.seat_counts
    if count not in counts:
        message = _("{game} takes {least} to {most} seats, not {count}.")
        raise Malformed(message.format(game=_(game.title), least=counts[0], most=counts[-1], count=count))


def check_seats(game: Game, have_moved: bool = False) -> None:
    if game.fixed_seats and tuple(seat.id for seat in game.seats) != game.fixed_seats:
        message = _("The seats of {game} are {seats}, in that order.")
        raise Malformed(message.format(game=_(game.title), seats=", ".join(game.fixed_seats)))
    check_seat_count(type(game), len(game.seats))
    members = [member for seat in game.seats for member in seat.members]
    if len(members) > MOST_MEMBERS:
        raise Malformed(_("A table takes at most {most} members.").format(most=MOST_MEMBERS))
    # A member may have the id of their own seat, and keeps it on moving to another.
    seats = [seat.id for seat in game.seats if seat.id not in (members if have_moved else seat.members)]
    for name, count in Counter([*members, *seats, MODERATOR, "table"]).items():
        if count > 1:
            raise Malformed(_("The id {id!r} is taken: each seat and member needs its own.").format(id=name))
