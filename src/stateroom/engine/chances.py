"""Odds from the rules themselves: an action is tried on copies of a state, with every face of its dice."""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from math import prod
from random import Random
from typing import Any, Generic, NamedTuple, NoReturn, TypeVar

from stateroom.engine import referee
from stateroom.engine.actions import Action
from stateroom.engine.dice import Dice, Roll, Wanted
from stateroom.engine.events import AnyTold
from stateroom.engine.game import Game
from stateroom.engine.scene import Scene

MOST_OUTCOMES = 10_000
SAMPLES = 100

G = TypeVar("G", bound=Game)
T = TypeVar("T")


class Odds(NamedTuple, Generic[T]):
    outcomes: list[tuple[Fraction, T]]
    is_sampled: bool


class TooMany(Exception):
    """There are too many ways to try them all."""


class _EveryFace(Dice):
    """An odometer that counts down, since what one die shows can decide which others are rolled."""

    def __init__(self) -> None:
        super().__init__()
        self.faces: list[int] = []
        self.sides: list[int] = []

    def roll(self, wanted: Wanted, number: int) -> Roll:
        self.sides.append(wanted.sides)
        if prod(self.sides) > MOST_OUTCOMES:
            raise TooMany
        if len(self.faces) < len(self.sides):
            self.faces.append(wanted.sides)
        return Roll(wanted.audience, number, wanted.sides, self.faces[len(self.sides) - 1], by_hand=False)

    def turn(self) -> bool:
        """False once every way has been tried."""
        self.sides = []
        while self.faces and self.faces[-1] == 1:
            self.faces.pop()
        if self.faces:
            self.faces[-1] -= 1
        return bool(self.faces)


class Draws(Random):
    """A bot's draws as dice, so that each of them can be tried too."""

    def __init__(self, dice: Dice) -> None:
        super().__init__(0)
        self.dice, self.has_drawn = dice, False

    def choice(self, seq: Any) -> Any:
        self.has_drawn = True
        return seq[self.dice.roll(Wanted(1, len(seq), "", None), 0).face - 1]

    def randint(self, a: int, b: int) -> Any:
        return self.choice(range(a, b + 1))

    def choices(self, population: Any, weights: Any = None, *, cum_weights: Any = None, k: int = 1) -> Any:
        if weights or cum_weights:
            raise TooMany
        return [self.choice(population) for _draw in range(k)]

    def random(self, *_bits: int) -> NoReturn:
        """Every other draw comes down to this one, under one of its two names."""
        raise TooMany

    getrandbits = random


def every_way(run: Callable[[Dice], T]) -> Iterator[tuple[Fraction, T]]:
    """What `run` gives for each way in which its dice can fall, with that way's chance."""
    dice = _EveryFace()
    while True:
        result = run(dice)
        yield Fraction(1, prod(dice.sides)), result
        if not dice.turn():
            return


def try_dice(
    game: G,
    by: str,
    action: Action,
    judge: Callable[[G, list[AnyTold]], T],
    seed: str = "",
    samples: int = SAMPLES,
) -> Odds[T]:
    """What `judge` makes of each way in which the action can end.

    If some run of its dice can fall in more than `MOST_OUTCOMES` ways, they are sampled from the seed.
    """

    def tried(dice: Dice) -> T:
        scene = Scene(copy := game.copy(), dice)
        referee.carry_out(copy, by, action, scene)
        return judge(copy, scene.story)

    try:
        return Odds(list(every_way(tried)), is_sampled=False)
    except TooMany:
        some = (tried(Dice(seed=f"sample {number} {seed}")) for number in range(samples))
        return Odds([(Fraction(1, samples), judged) for judged in some], is_sampled=True)


def try_all(game: G, moves: Iterable[tuple[str, Action]]) -> Odds[G]:
    """The states after these moves, or at the game's end. Between moves, equal ones are merged."""
    states, is_sampled = [(Fraction(1), game)], False
    for by, action in moves:
        merged: dict[bytes, tuple[Fraction, G]] = {}
        for so_far, state in states:
            odds = (
                Odds([(Fraction(1), state)], is_sampled=False)
                if state.outcome
                else try_dice(state, by, action, lambda after, _story: after)
            )
            is_sampled |= odds.is_sampled
            for chance, after in odds.outcomes:
                others, _equal = merged.get(same := after.fingerprint(), (0, after))
                merged[same] = others + so_far * chance, after
        states = list(merged.values())
    return Odds(states, is_sampled)
