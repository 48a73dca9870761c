"""Revolution: a provisional government writes the laws, and everyone else lives with them or rises.

Start at `game.RULES`, which gives the function for each action. The modules, by layer:

    data    printed, clauses, inventions, events, actions, setup, world, state
    law     figures, statutes, levies, drafting, institutions, lawmaking
    play    settling, making, work, deals, battles, uprisings, petitions, goals, rounds
    engine  offers, refusals, defaults, knowledge, game
"""

from stateroom.games.revolution.game import Revolution

__all__ = ["Revolution"]
