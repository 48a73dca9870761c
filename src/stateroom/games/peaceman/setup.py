"""What is chosen before play. Each number that the rulebook lacks is an option."""

from typing import Annotated

from msgspec import Meta

from stateroom.engine import Options, Seat, TeamSize
from stateroom.games.peaceman.eras import ERAS, Era, Month, Year

Amount = Annotated[int, Meta(ge=0, le=100_000)]
Positive = Annotated[int, Meta(ge=1, le=100_000)]
Chance = Annotated[int, Meta(ge=0, le=20)]
"""In a hundred, for each nation and month."""


class Player(Seat, kw_only=True):
    by_moderator: bool = False
    """She runs it herself, so nobody waits for it."""

    def team_size(self) -> TeamSize:
        return TeamSize(most=1) if self.by_moderator else TeamSize()


class Rules(Options, kw_only=True):
    guided: bool = False
    """Every nation takes the fourteen steps, and needs the moderator's acceptance."""
    era: Era | None = None
    year: Year | None = None
    first_month: Annotated[int, Meta(ge=1, le=12)] = 1
    blocks_a_point: Annotated[int, Meta(ge=1, le=1000)] = 10
    support_percent: Amount = 10
    market_price: Amount = 1
    unmet_damage: Amount = 1
    raising_cost: Positive = 6
    repair_price: Positive = 5
    damage_limit: Positive = 10
    long_goal_points: Amount = 3
    short_goal_points: Amount = 1
    fertile_months: Positive = 24
    base_speed_percent: Positive = 70
    deployment_percent: Amount = 10
    days_a_month: Positive = 30
    blast_miles: Amount = 10
    neighbour_miles: Amount = 50
    disaster_chance: Chance = 8
    birth_chance: Chance = 3
    death_chance: Chance = 1
    old_age: Positive = 65

    @property
    def period(self) -> Era:
        return self.era or next(iter(ERAS.values()))

    def month(self, round: int) -> Month:
        return Month(self.year or self.period.year, self.first_month + max(round, 1) - 2)
