"""A bot is a function from a view to an action. `random` can play any game."""

from collections.abc import Iterator
from random import Random

from stateroom.engine import referee
from stateroom.engine.actions import Action, Allowed, Between, ListOf, Offer, Start
from stateroom.engine.dice import Dice
from stateroom.engine.game import MODERATOR, Bot, Game
from stateroom.engine.scene import Scene
from stateroom.engine.view import View


def any_answer(offer: Offer, rng: Random) -> Action:
    return offer.action(**{name: _any_of(allowed, rng) for name, allowed in offer.fields.items()})


def _any_of(allowed: Allowed, rng: Random) -> object:
    match allowed:
        case Between(low, high):
            return rng.randint(low, high)
        case ListOf(values, fewest, most):
            return rng.choices(values, k=rng.randint(fewest, most))
    return rng.choice(allowed)


def random_bot(view: View, rng: Random) -> Action:
    return any_answer(rng.choice(view.awaited), rng)


def bots_of(game: type[Game]) -> dict[str, Bot]:
    """The game's bots, its best first."""
    return {**game.bots, "random": random_bot}


def best_bot(game: type[Game]) -> str:
    return next(iter(bots_of(game)))


def play_out(game: Game, bot: Bot, seed: str) -> Iterator[Scene]:
    """One bot plays every place, the moderator's too, from the start to the end."""
    rng, dice = Random(seed), Dice(seed=seed)
    by: str = MODERATOR
    action: Action = Start()
    waiting: list[Offer] = []
    while True:
        scene = Scene(game, dice)
        referee.offer_for(game, by, action, waiting)
        referee.carry_out(game, by, action, scene)
        yield scene
        if not (waiting := referee.awaited(game)):
            return
        asked = referee.invited(game) or waiting
        by = rng.choice(rng.choice(asked).who)
        action = bot(View(game, by, asked), rng)
