"""The `stateroom` command, with a Ballot whose rules and bots have faults."""

import sys

from stateroom_ballot import Ballot, Vote

from stateroom.cli import main
from stateroom.tables.actions.talk import Announce

COMMAND = (sys.executable, __file__)
sound_apply = Ballot.apply


def apply(game, by, action, scene):
    """A vote for 2 rolls dice, changes the game, and then raises."""
    sound_apply(game, by, action, scene)
    if action.choice == 2:
        raise LookupError(by, scene.faces(3, "Sabotage", sides=1000))


def broken_bot(view, rng):
    raise ZeroDivisionError(rng.random())


def announce(action, draft):
    try:
        int(action.text)
    except ValueError as error:
        raise RuntimeError(action.text) from error


BOTS = {"sound": lambda view, rng: Vote(0), "broken": broken_bot, "unlucky": lambda view, rng: Vote(2)}

if __name__ == "__main__":
    Ballot.apply, Ballot.bots, Announce.apply = apply, BOTS, announce
    main()
