"""A bot is a function from a view to an action. `random` can play any game."""

from collections.abc import Callable, Iterator, Sequence
from math import floor, inf
from random import Random
from typing import Any

from stateroom.engine import referee
from stateroom.engine.actions import Action, End, Start, attribute_of
from stateroom.engine.dice import Dice
from stateroom.engine.game import MODERATOR, Bot, Game
from stateroom.engine.offers import Between, ListOf, Offer
from stateroom.engine.refusals import Malformed, Refused
from stateroom.engine.scene import Scene
from stateroom.engine.view import View
from stateroom.engine.words import _

MOST_ACTIONS_A_ROUND = 100_000

Moves = list[tuple[str, Action]]


class Stuck(Exception):
    """The game cannot reach its end."""


class _QuickRandom(Random):
    def choice(self, seq: Any) -> Any:
        """In half the time, since a game has several for each action."""
        return seq[floor(self.random() * len(seq))]


def any_answer(offer: Offer, rng: Random) -> Action:
    values = {}
    for name, allowed in offer.fields.items():
        values[attribute_of(name)] = any_value(allowed, rng)
    return offer.action(**values)


def any_value(allowed: Any, rng: Random) -> Any:
    if type(allowed) is Between:
        return rng.randint(allowed.min, allowed.max)
    if type(allowed) is ListOf:
        return rng.choices(allowed.each, k=rng.randint(allowed.min, allowed.max))
    return rng.choice(allowed)


def random_bot(view: View, rng: Random) -> Action:
    return any_answer(rng.choice([offer for offer in view.awaited if not offer.open_ended]), rng)


def bots_of(game: type[Game]) -> dict[str, Bot]:
    """The game's bots, its best first."""
    return game.bots if "random" in game.bots else {**game.bots, "random": random_bot}


def best_bot(game: type[Game]) -> str:
    return next(iter(bots_of(game)))


def bot_called(game: Game, name: str) -> Bot:
    if name not in (known := bots_of(type(game))):
        message = _("There is no bot called {name!r}. Bots: {bots}.")
        raise Malformed(message.format(name=name[:60], bots=", ".join(known)))
    return known[name]


def attempts(bot: Bot, view: View, rng: Random) -> Iterator[Action]:
    """Its choice and then, since it cannot know every secret that might refuse that, its first offer."""
    yield _choice(bot, view, rng)
    yield _second_try(view, rng)


def _choice(bot: Bot, view: View, rng: Random) -> Action:
    action: object = bot(view, rng)
    if not isinstance(action, Action):
        raise TypeError(f"A bot must return an action, not {action!r:.60}.")
    return action


def _second_try(view: View, rng: Random) -> Action:
    return any_answer(view.awaited[0], rng)


def play_out(game: Game, bot: Bot, seed: str, moves: Moves | None = None) -> Iterator[Scene]:
    """One bot plays every place, the moderator's too, from where the game stands to its end."""
    rng = _QuickRandom(seed)
    return play_on(game, bot, rng, Dice(seed=seed), rng.choice, moves)


def play_on(
    game: Game, bot: Bot, rng: Random, dice: Dice, pick: Callable[[Any], Any], moves: Moves | None = None
) -> Iterator[Scene]:
    """`pick` chooses among those who may act. Each action joins `moves` first, in case it should raise."""
    last_round, round, left = game.last_round or inf, game.round, MOST_ACTIONS_A_ROUND

    def act(by: str, action: Action, asked: Sequence[Offer]) -> Scene:
        if moves is not None:
            moves.append((by, action))
        referee.act(game, by, action, scene := Scene(game, dice), asked)
        return scene

    if not game.round:
        yield act(MODERATOR, Start(), [])
    while asked := referee.invited(game) or referee.awaited(game):
        if game.round > last_round:  # its rules leave the end to the moderator
            yield act(MODERATOR, End(), asked)
            return
        if game.round != round:
            round, left = game.round, MOST_ACTIONS_A_ROUND
        elif not (left := left - 1):
            raise Stuck(_("Round {round} does not end.").format(round=round))
        view = View(game, by := pick(pick(asked).who), asked)
        action = _choice(bot, view, rng)
        try:
            scene = act(by, action, view.drawn_up)
        except Refused:
            if moves:
                moves.pop()
            scene = act(by, _second_try(view, rng), asked)
        yield scene
    if not game.outcome:
        raise Stuck(_("The game waits for nobody, but has no outcome."))
