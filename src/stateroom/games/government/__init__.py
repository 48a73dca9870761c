"""Government: countries under four forms of government race to Utopia, or to a single flag."""

from stateroom.games.government.game import Government

__all__ = ["Government"]
