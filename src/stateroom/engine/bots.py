"""A bot is a function from a view to an action. `random` can play any game."""

from collections.abc import Iterator, Sequence
from math import inf
from random import Random
from typing import Any

from stateroom.engine import referee
from stateroom.engine.actions import (
    Action,
    Allowed,
    Between,
    End,
    ListOf,
    Offer,
    Refused,
    Start,
    attribute_of,
)
from stateroom.engine.dice import Dice
from stateroom.engine.game import MODERATOR, Bot, Game
from stateroom.engine.scene import Scene
from stateroom.engine.view import View


def any_answer(offer: Offer, rng: Random) -> Action:
    return offer.action(
        **{attribute_of(name): any_value(allowed, rng) for name, allowed in offer.fields.items()}
    )


def any_value(allowed: Allowed, rng: Random) -> Any:
    match allowed:
        case Between(low, high):
            return rng.randint(low, high)
        case ListOf(values, fewest, most):
            return rng.choices(values, k=rng.randint(fewest, most))
    return rng.choice(allowed)


def random_bot(view: View, rng: Random) -> Action:
    return any_answer(rng.choice([offer for offer in view.awaited if not offer.open_ended]), rng)


def bots_of(game: type[Game]) -> dict[str, Bot]:
    """The game's bots, its best first."""
    return game.bots if "random" in game.bots else {**game.bots, "random": random_bot}


def best_bot(game: type[Game]) -> str:
    return next(iter(bots_of(game)))


def attempts(bot: Bot, view: View, rng: Random) -> Iterator[Action]:
    """Its choice and then, since it cannot know every secret that might refuse that, its first offer."""
    yield bot(view, rng)
    yield any_answer(view.awaited[0], rng)


def play_out(
    game: Game, bot: Bot, seed: str, moves: list[tuple[str, Action]] | None = None
) -> Iterator[Scene]:
    """One bot plays every place, the moderator's too, from the start to the end.

    Each action is added to `moves` before it is carried out, so that one which raises is there too.
    """
    rng, dice, last_round = Random(seed), Dice(seed=seed), game.last_round or inf

    def act(by: str, action: Action, asked: Sequence[Offer]) -> Scene:
        if moves is not None:
            moves.append((by, action))
        referee.act(game, by, action, scene := Scene(game, dice), asked)
        return scene

    yield act(MODERATOR, Start(), [])
    while waiting := referee.awaited(game):
        if game.round > last_round:  # its rules leave the end to the moderator
            yield act(MODERATOR, End(), waiting)
            return
        asked = referee.invited(game) or waiting
        by = rng.choice(rng.choice(asked).who)
        tries = attempts(bot, View(game, by, asked), rng)
        try:
            scene = act(by, next(tries), asked)
        except Refused:
            if moves:
                moves.pop()
            scene = act(by, next(tries), asked)
        yield scene
