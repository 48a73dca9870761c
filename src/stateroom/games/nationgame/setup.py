"""What a table's header may say."""

from typing import Annotated

from msgspec import Meta, Struct

from stateroom.engine import LARGEST_NUMBER, Options, Rounds, Seat, _
from stateroom.engine.limits import PICTURE_PIXELS, Number
from stateroom.games.nationgame.maps.terrain import Terrain
from stateroom.games.nationgame.printed import CITY_COST, TOP_LEVEL

Amount = Annotated[int, Meta(ge=0, le=LARGEST_NUMBER)]
Count = Annotated[int, Meta(ge=1, le=LARGEST_NUMBER)]
Small = Annotated[int, Meta(ge=1, le=100_000)]
Point = tuple[Number, Number]

QUICK_PEOPLE = 50


class Patch(Struct, forbid_unknown_fields=True, frozen=True):
    terrain: Terrain
    x: Amount
    y: Amount
    width: Count
    height: Count


class Sketch(Struct, forbid_unknown_fields=True, frozen=True):
    """N3: a map in rectangles, the later on top."""

    width: Small
    height: Small
    fill: Terrain = Terrain.TEMPERATE
    paint: Annotated[tuple[Patch, ...], Meta(max_length=2000)] = ()

    def __post_init__(self) -> None:
        if self.width * self.height > PICTURE_PIXELS:
            text = _("A map may have at most {count} million pixels.")
            raise ValueError(text.format(count=PICTURE_PIXELS // 10**6))


class NationOptions(Options, kw_only=True):
    rounds: Rounds = 30
    quick_start: bool = False
    world: Sketch | None = None
    km_per_turn: Small = 10
    births_stop_at_limit: bool = False
    starting_level: Annotated[int, Meta(ge=1, le=TOP_LEVEL)] = 1
    starting_people: Count = 10
    starting_resources: Amount = 0
    building_turns: Small = 3
    city_spacing: Small = 10
    meeting_km: Amount = 5
    least_births: Amount = 1
    research_points: Amount = 1
    level_costs: tuple[Amount, Amount, Amount, Amount] = (2, 6, 8, 10)
    rates: tuple[Small, Small, Small, Small, Small] = (100, 120, 130, 140, 150)

    @property
    def opening(self) -> tuple[int, int]:
        """A new nation's people and resources."""
        if self.quick_start:
            return max(self.starting_people, QUICK_PEOPLE), max(self.starting_resources, CITY_COST)
        return self.starting_people, self.starting_resources


class NationSeat(Seat, kw_only=True):
    capitol: Point | None = None
