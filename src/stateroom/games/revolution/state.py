"""What is stored at each step."""

from collections.abc import Sequence

from msgspec import field

from stateroom.engine import Game
from stateroom.games.revolution.setup import Player, RevolutionOptions
from stateroom.games.revolution.world import World

USUAL_ROUNDS = 12


class State(Game, kw_only=True):
    seats: Sequence[Player]
    options: RevolutionOptions = field(default_factory=RevolutionOptions)
    world: World = field(default_factory=World)

    @property
    def last_round(self) -> int:
        return self.options.rounds or USUAL_ROUNDS
