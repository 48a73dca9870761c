"""The installed games, ours like anyone's, and the actions and events that each defines."""

import re
import sys
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.metadata import entry_points
from typing import Any, TypeVar

import msgspec

from stateroom.engine.actions import Action, Malformed
from stateroom.engine.game import Game
from stateroom.engine.referee import COMMON_ACTIONS
from stateroom.engine.words import _

T = TypeVar("T")


@cache
def installed_games() -> dict[str, type[Game]]:
    """Stateroom's own come first, the quickest to play at their head."""
    games = {entry.name: entry.load() for entry in entry_points(group="stateroom.games")}
    return dict(sorted(games.items(), key=lambda item: _shelf_order(item[1])))


def _shelf_order(game: type[Game]) -> tuple[bool, tuple[int, int]]:
    return not game.__module__.startswith("stateroom."), game.minutes


def find_game(name: str) -> type[Game]:
    games = installed_games()
    if name not in games:
        message = _("There is no game called {name!r}. Installed: {games}.")
        raise Malformed(message.format(name=name[:60], games=", ".join(games)))
    return games[name]


def defined_beside(anchor: type, base: type[T]) -> Iterator[type[T]]:
    """The subclasses of `base` that are defined in the same package as `anchor`."""
    package = sys.modules[anchor.__module__].__package__ or anchor.__module__
    for kind in base.__subclasses__():
        if f"{kind.__module__}.".startswith(f"{package}."):
            yield kind
        yield from defined_beside(anchor, kind)


@cache
def actions_of(game: type[Game]) -> dict[str, type[Action]]:
    return {
        kind.do(): kind for kind in (*COMMON_ACTIONS, *game.shared_actions, *defined_beside(game, Action))
    }


def convert(data: object, kind: type[T], *, strict: bool = True) -> T:
    """Checks outside data against a type. A form's fields, all of them text, are not `strict`."""
    try:
        return msgspec.convert(data, kind, strict=strict)
    except (msgspec.ValidationError, UnicodeEncodeError) as error:
        if isinstance(error.__cause__, ValueError):  # a type's own check, in its own words
            raise Malformed(str(error.__cause__)[:300]) from None
        field = not strict and re.search(r"(\w+)(\[\d+\])?`$", str(error))
        reason = _("The value of “{field}” cannot be used.").format(field=field[1]) if field else str(error)
        raise Malformed(reason[:300]) from None


def read_action(data: Mapping[str, Any], known: Mapping[str, type[Action]], *, strict: bool = True) -> Action:
    do = data.get("do")
    if not isinstance(do, str) or do not in known:
        raise Malformed(_("`do` must be one of: {actions}.").format(actions=", ".join(known)))
    return convert(data, known[do], strict=strict)
