"""What is chosen before play, and the data that ships with the game."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import Annotated

from msgspec import Meta

from stateroom.engine import N_, Data, NewSeatId, Options, Refusal, Seat
from stateroom.engine.library import read_shipped
from stateroom.games.revolution.actions import AnnounceLaw
from stateroom.games.revolution.inventions import Catalogue
from stateroom.games.revolution.law.clauses import GROUPS, HUNGRY, SELF, TARGET, Conditions
from stateroom.games.revolution.printed import STANDARD_BOARD, Coordinate, District, Role, id_of

DATA = files(__package__) / "data"


class Player(Seat, kw_only=True):
    role: Role | None = None
    """With none, it is drawn at the start."""


class Tile(Data):
    id: NewSeatId
    district: District
    q: Coordinate
    r: Coordinate


class RevolutionOptions(Options, kw_only=True):
    board: Annotated[list[Tile], Meta(min_length=1, max_length=500)] | None = None
    catalogue: Catalogue | None = None
    stockpile_militia: bool = False
    open_goals: Annotated[int, Meta(ge=0, le=20)] = 3
    rise_after_passing: bool = False
    rise_from_a_capital: bool = False

    def tiles(self) -> list[Tile]:
        return self.board or [Tile(id_of(name), district, q, r) for name, district, q, r in STANDARD_BOARD]


class Card(Data):
    """A goal that is ready priced."""

    text: str
    points: int
    conditions: Conditions


@cache
def starting_catalogue() -> Catalogue:
    return read_shipped(DATA / "catalogue.yaml", Catalogue)


@cache
def examples() -> dict[str, AnnounceLaw]:
    """Laws to start from."""
    return read_shipped(DATA / "laws.yaml", dict[str, AnnounceLaw])


@cache
def deck() -> dict[str, Card]:
    return read_shipped(DATA / "goals.yaml", dict[str, Card])


def undrawn_roles(seats: Sequence[Player]) -> list[Role]:
    """Those that bring the chosen ones up to the usual numbers."""
    chosen = [seat.role for seat in seats]
    usual = {Role.REVOLUTIONARY: 3 if len(seats) >= 7 else 2, Role.FARMER: 3}
    lacking = [role for role, count in usual.items() for _place in range(chosen.count(role), count)]
    return [*lacking, *[Role.CITIZEN] * len(seats)][: chosen.count(None)]


def unfit(tiles: Sequence[Tile], seats: Sequence[Player]) -> Refusal | None:
    ids, names = {tile.id for tile in tiles}, {seat.id for seat in seats}
    if len(ids) < len(tiles) or len({(tile.q, tile.r) for tile in tiles}) < len(tiles):
        return Refusal(N_("Two tiles have the same id, or the same place."))
    if ids & {"table", *names}:
        return Refusal(N_("A tile has the id of a seat, or of the table."))
    if names & {*GROUPS, HUNGRY, SELF, TARGET}:
        return Refusal(N_("A seat has an id that means a group in a law."))
    rulers = [*(seat.role for seat in seats), *undrawn_roles(seats)].count(Role.REVOLUTIONARY)
    capitals = sum(tile.district is District.CAPITAL for tile in tiles)
    if rulers > capitals or len(seats) - rulers > len(tiles) - capitals:
        return Refusal(
            N_("The board needs a capital for each revolutionary, and another tile for each other seat.")
        )
    return None
