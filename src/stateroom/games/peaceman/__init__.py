"""Peaceman: nations are played in posts and orders, and the moderator rules on them month by month."""

from stateroom.games.peaceman.game import Peaceman

__all__ = ["Peaceman"]
