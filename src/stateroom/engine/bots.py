"""A bot is a function from a view to an action. `random` can play any game."""

from collections.abc import Iterator
from random import Random

from stateroom.engine import referee
from stateroom.engine.actions import Action, Between, Offer, Start
from stateroom.engine.dice import Dice
from stateroom.engine.game import MODERATOR, Bot, Game
from stateroom.engine.scene import Scene
from stateroom.engine.view import View


def any_answer(offer: Offer, rng: Random) -> Action:
    return offer.action(
        **{
            name: rng.randint(allowed.min, allowed.max)
            if isinstance(allowed, Between)
            else rng.choice(allowed)
            for name, allowed in offer.fields.items()
        }
    )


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
        by = rng.choice(rng.choice(waiting).who)
        action = bot(View(game, by, waiting), rng)
