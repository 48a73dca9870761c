"""A self-hosted game master for games of government and nations. See docs/reference/python.md."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from stateroom.conformance import Nonconforming, check_game
    from stateroom.engine import MODERATOR, Action, Malformed, Offer, Outcome, Refused, View, any_answer
    from stateroom.engine.library import installed_games
    from stateroom.engine.match import Match
    from stateroom.lab import Results, simulate

__all__ = [
    "MODERATOR",
    "Action",
    "Malformed",
    "Match",
    "Nonconforming",
    "Offer",
    "Outcome",
    "Refused",
    "Results",
    "View",
    "any_answer",
    "check_game",
    "installed_games",
    "simulate",
]

_HOMES = {
    "Match": "engine.match",
    "Nonconforming": "conformance",
    "Results": "lab",
    "check_game": "conformance",
    "installed_games": "engine.library",
    "simulate": "lab",
}

if not TYPE_CHECKING:  # or a type checker would accept any misspelt name

    def __getattr__(name):
        """Each is imported when it is first used, so that `import stateroom` costs nothing."""
        if name not in __all__:
            raise AttributeError(f"module 'stateroom' has no attribute {name!r}")
        return getattr(import_module(f"stateroom.{_HOMES.get(name, 'engine')}"), name)

    def __dir__():
        return sorted({*globals(), *__all__})
