"""A tally as figures. Every interval is one of 95% confidence."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate
from math import hypot, sqrt
from statistics import NormalDist
from typing import Any

from msgspec import Struct

from stateroom.lab.tally import POWERS, Fault, Tally
from stateroom.lab.trial import Trial

Z = NormalDist().inv_cdf(0.975)


class Estimate(Struct, frozen=True):
    value: float
    low: float
    high: float

    def __iter__(self) -> Iterator[float]:
        return iter((self.value, self.low, self.high))

    def __sub__(self, other: "Estimate") -> "Estimate":
        """By Newcombe's method, which takes the two to be independent."""
        gap = self.value - other.value
        below = hypot(self.value - self.low, other.high - other.value)
        above = hypot(self.high - self.value, other.value - other.low)
        return Estimate(gap, gap - below, gap + above)

    def differs_from(self, other: "Estimate") -> bool:
        """By more than chance would explain."""
        gap = self - other
        return not gap.low <= 0 <= gap.high


class Length(Struct, frozen=True):
    mean: Estimate
    median: int
    usual: tuple[int, int]
    """A tenth of games are at most the first, and nine tenths at most the second."""
    games: dict[int, int]
    """How many were of each length."""


class Results(Struct):
    game: str
    seed: str
    options: dict[str, Any]
    bots: dict[str, str]
    names: dict[str, str]
    """What people call each seat."""
    games: int
    actions: int
    seconds: float
    endings: dict[str, int]
    wins: dict[str, int]
    """By seat. A shared win counts for each winner."""
    ending_rates: dict[str, Estimate]
    win_rates: dict[str, Estimate]
    role_win_rates: dict[str, Estimate]
    """For one seat that starts in that role."""
    rounds: Length | None
    minutes: Length | None
    """How long people would take. Both are None if no game reached its end."""
    measures: dict[str, Estimate]
    """The mean of each one's last value."""
    faults: int
    """The games that raised. They count among `games` and `actions`, and nowhere else."""
    first_faults: list[Fault]

    @classmethod
    def of(cls, trial: Trial, tally: Tally, seconds: float) -> "Results":
        ended = tally.endings.total()
        endings = dict(sorted(tally.endings.items(), key=lambda item: (-item[1], item[0])))
        wins = {seat.id: tally.wins[seat.id] for seat in trial.game.seats}
        measured = sorted({name for name, _power in tally.powers})
        return cls(
            game=trial.header.game,
            seed=trial.seed,
            options=trial.header.options | {each.measure: each.to for each in trial.adjustments},
            bots=trial.bot_names,
            names=trial.names,
            games=tally.games,
            actions=tally.actions,
            seconds=seconds,
            endings=endings,
            wins=wins,
            ending_rates={ending: rate(count / ended, ended) for ending, count in endings.items()},
            win_rates={seat: rate(count / ended, ended) for seat, count in wins.items() if ended},
            # Seats at one table do not win independently, so only the games count as evidence.
            role_win_rates={
                role: rate(tally.role_wins[role] / seats, min(seats, ended))
                for role, seats in sorted(tally.roles.items())
            },
            rounds=_length(tally.rounds),
            minutes=_length(tally.minutes),
            measures={name: mean(*(tally.powers[name, power] for power in POWERS)) for name in measured},
            faults=tally.games - ended,
            first_faults=tally.faults,
        )

    @property
    def never(self) -> Estimate:
        """The rate of what was not seen."""
        return rate(0, max(1, self.games - self.faults))

    def figures(self) -> Iterator[tuple[str, str, Estimate]]:
        """Every estimate, after its kind and its name."""
        lengths = {"rounds": self.rounds, "minutes": self.minutes}
        kinds = {
            "ending": self.ending_rates,
            "seat": self.win_rates,
            "role": self.role_win_rates,
            "length": {name: each.mean for name, each in lengths.items() if each},
            "measure": self.measures,
        }
        return ((kind, name, each) for kind, found in kinds.items() for name, each in found.items())


def rate(share: float, count: int) -> Estimate:
    """With Wilson's interval, which holds near 0 and 1 too."""
    pull = Z**2 / count
    middle = (share + pull / 2) / (1 + pull)
    margin = Z * sqrt((share * (1 - share) + pull / 4) / count) / (1 + pull)
    return Estimate(share, middle - margin if share else 0.0, middle + margin if share < 1 else 1.0)


def mean(count: int, total: int, squares: int) -> Estimate:
    margin = Z * sqrt((count * squares - total**2) / (count**2 * max(1, count - 1)))
    return Estimate(total / count, total / count - margin, total / count + margin)


def _length(seen: Counter[int]) -> Length | None:
    if not seen:
        return None
    games = dict(sorted(seen.items()))
    lengths, so_far = list(games), list(accumulate(games.values()))
    short, median, long = (lengths[bisect_left(so_far, so_far[-1] * tenths / 10)] for tenths in (1, 5, 9))
    sums = [sum(count * length**power for length, count in games.items()) for power in POWERS]
    return Length(mean(*sums), median, (short, long), games)
