"""Nationgame: nations grow, build and fight on maps that their players paint."""

from stateroom.games.nationgame.game import Nationgame

__all__ = ["Nationgame"]
