"""Exact odds: a trial is played with every face of every die, and every choice that a bot draws."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import partial
from itertools import islice
from operator import itemgetter
from typing import Any

from msgspec import Struct

from stateroom.engine import Game, Malformed, _
from stateroom.engine.bots import play_on
from stateroom.engine.chances import Draws, TooMany, every_way
from stateroom.engine.dice import Dice
from stateroom.engine.header import Header, header_of
from stateroom.lab.trial import Bots, Trial

MOST_STATES = 10_000
"""At one moment of the game."""
MOST_TRIES = 100_000
LONGEST_RUN = 20


class ExactOdds(Struct):
    game: str
    names: dict[str, str]
    endings: dict[str, Fraction]
    wins: dict[str, Fraction]
    rounds: dict[int, Fraction]


def exact_odds(
    game: str | Header,
    *,
    bots: Bots | None = None,
    options: Mapping[str, Any] | None = None,
    seats: int | None = None,
) -> ExactOdds:
    """Where several may act, the first does. Raises `Malformed` if the game is too large."""
    trial = Trial.of(header_of(game, options, seats), bots or {}, seed="")
    if trial.adjustments:
        raise Malformed(_("Exact odds cannot set a measure. Simulate it instead."))
    endings, rounds = defaultdict[str, Fraction](Fraction), defaultdict[int, Fraction](Fraction)
    wins = dict.fromkeys(trial.names, Fraction(0))
    try:
        for chance, end in _ends(trial):
            assert end.outcome
            endings[end.outcome.ending] += chance
            rounds[end.round] += chance
            for seat in end.outcome.winners:
                wins[seat] += chance
    except TooMany:
        raise Malformed(_("This game can go too many ways for exact odds. Simulate it instead.")) from None
    likeliest_first = dict(sorted(endings.items(), key=itemgetter(1), reverse=True))
    return ExactOdds(trial.header.game, trial.names, likeliest_first, wins, dict(sorted(rounds.items())))


def _ends(trial: Trial) -> Iterator[tuple[Fraction, Game]]:
    states, tries = [(Fraction(1), trial.game)], 0
    while states:
        merged: dict[bytes, tuple[Fraction, Game]] = {}
        for so_far, state in states:
            for chance, after in every_way(partial(_after_next_chance, trial, state)):
                if after.outcome:
                    yield so_far * chance, after
                else:
                    others, _equal = merged.get(same := after.fingerprint(), (0, after))
                    merged[same] = others + so_far * chance, after
                if (tries := tries + 1) > MOST_TRIES or len(merged) > MOST_STATES:
                    raise TooMany
        states = list(merged.values())


def _after_next_chance(trial: Trial, state: Game, dice: Dice) -> Game:
    """Play that leaves nothing to chance needs no copies."""
    after, draws = state.copy(), Draws(dice)
    for scene in islice(play_on(after, trial.bot, draws, dice, pick=itemgetter(0)), LONGEST_RUN):
        if scene.rolls or draws.has_drawn:
            break
    return after
