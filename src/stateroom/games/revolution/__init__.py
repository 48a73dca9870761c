"""Revolution: a provisional government writes the laws, and everyone else lives with them or rises."""

from stateroom.games.revolution.game import Revolution

__all__ = ["Revolution"]
