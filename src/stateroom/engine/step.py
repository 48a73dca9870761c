"""One action as it is written down, in a script or in Python."""

from typing import Any

from stateroom.engine import referee
from stateroom.engine.actions import Action
from stateroom.engine.dice import Dice, OutOfDice
from stateroom.engine.game import MODERATOR, Game
from stateroom.engine.library import actions_of, read_action
from stateroom.engine.refusals import Malformed
from stateroom.engine.scene import Scene
from stateroom.engine.words import _


class Miscounted(Malformed):
    """The action was accepted and has changed the game, but it rolls more dice than were given, or fewer."""


def check_present(game: Game, who: str) -> None:
    if who != MODERATOR and not game.seat_of(who):
        raise Malformed(_("No member is called {id!r}.").format(id=who))


def take_step(game: Game, by: str, written: dict[str, Any], dice: Dice) -> tuple[Action, Scene]:
    check_present(game, by)
    action, scene = read_action(written, actions_of(type(game))), Scene(game, dice)
    try:
        referee.act(game, by, action, scene)
    except OutOfDice:
        raise Miscounted(_("Too few dice: this step rolls more.")) from None
    if dice.unused:
        raise Miscounted(_("Too many dice: this step rolls {count}.").format(count=len(scene.rolls)))
    return action, scene
