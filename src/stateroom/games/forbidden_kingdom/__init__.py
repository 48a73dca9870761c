"""Forbidden Kingdom: four factions rise by obeying the Party, which they can save only by defying it."""

from stateroom.games.forbidden_kingdom.game import ForbiddenKingdom

__all__ = ["ForbiddenKingdom"]
