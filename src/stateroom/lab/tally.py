"""What was seen of some games. It is all counts, so tallies add up to the same in any order."""

from collections import Counter

from msgspec import Struct, field

FAULTS_KEPT = 10
POWERS = range(3)
"""They give a count, a total and a sum of squares, which are all that a mean's interval needs."""


class Fault(Struct, order=True):
    number: int
    """The game's."""
    error: str


class Tally(Struct):
    games: int = 0
    actions: int = 0
    endings: Counter[str] = field(default_factory=Counter)
    wins: Counter[str] = field(default_factory=Counter)
    roles: Counter[str] = field(default_factory=Counter)
    role_wins: Counter[str] = field(default_factory=Counter)
    rounds: Counter[int] = field(default_factory=Counter)
    minutes: Counter[int] = field(default_factory=Counter)
    """Like `rounds`, the number of games of each length."""
    powers: Counter[tuple[str, int]] = field(default_factory=Counter)
    """For each measure and each of the `POWERS`, the sum of its last values to that power."""
    faults: list[Fault] = []

    def __add__(self, other: "Tally") -> "Tally":
        total = Tally(self.games + other.games, self.actions + other.actions)
        total.faults = sorted(self.faults + other.faults)[:FAULTS_KEPT]
        for name in self.__struct_fields__:
            if isinstance(counter := getattr(total, name), Counter):
                counter.update(getattr(self, name))  # `+` would drop a sum that is not positive
                counter.update(getattr(other, name))
        return total
