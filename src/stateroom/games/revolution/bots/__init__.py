"""The bots. A move of theirs that the rules refuse gives way to their first offer."""

from stateroom.games.revolution.bots.erratic import random_bot
from stateroom.games.revolution.bots.prudent import sensible

__all__ = ["random_bot", "sensible"]
