"""The installed games, ours like anyone's, and the actions and events that each defines."""

import re
import sys
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources.abc import Traversable
from typing import Any, TypeVar, Union

import msgspec

from stateroom.engine.actions import Action
from stateroom.engine.events import Event
from stateroom.engine.game import Game
from stateroom.engine.plugins import Plugins
from stateroom.engine.referee import COMMON_ACTIONS
from stateroom.engine.refusals import Malformed
from stateroom.engine.words import _

T = TypeVar("T")


def _fit_game(_name: str, game: Any) -> type[Game]:
    if not (isinstance(game, type) and issubclass(game, Game)):
        raise TypeError(_("It is not a subclass of stateroom.engine.Game."))
    card = {"title": game.title, "blurb": game.blurb, "minutes": game.minutes}
    msgspec.convert(card | {"seat_counts": [*game.seat_counts[:1]]}, _Card)
    if not _is_ours(game):  # the tests store and describe ours, and this would slow every start
        # Only a schema is refused for a field of a class that msgspec does not know.
        msgspec.json.schema_components([game, *actions_of(game).values(), *events_of(game)])
        msgspec.msgpack.Decoder(Union[events_of(game)])  # noqa: UP007
    return game


class _Card(msgspec.Struct):
    """What a list of games needs of each."""

    title: str
    blurb: str
    minutes: tuple[float, float]
    seat_counts: tuple[int]


GAMES = Plugins("stateroom.games", _fit_game)


def installed_games() -> dict[str, type[Game]]:
    """Those that work. Stateroom's own come first, the quickest to play at their head."""
    return dict(sorted(GAMES.working().items(), key=lambda item: (not _is_ours(item[1]), *item[1].minutes)))


def _is_ours(game: type[Game]) -> bool:
    return game.__module__.startswith("stateroom.")


def find_game(name: str) -> type[Game]:
    if name not in GAMES:
        message = _("There is no game called {name!r}. Installed: {games}.")
        raise Malformed(message.format(name=name[:60], games=", ".join(installed_games())))
    return GAMES.load(name)


def defined_beside(anchor: type, base: type[T]) -> Iterator[type[T]]:
    """The subclasses of `base` that are defined in the same package as `anchor`."""
    package = sys.modules[anchor.__module__].__package__ or anchor.__module__
    for kind in base.__subclasses__():
        if f"{kind.__module__}.".startswith(f"{package}."):
            yield kind
        yield from defined_beside(anchor, kind)


def _defined_for(game: type[Game], base: type[T]) -> list[type[T]]:
    """A variant also has those of the game that it extends."""
    lineage = [each for each in reversed(game.__mro__) if issubclass(each, Game) and each is not Game]
    return [kind for each in lineage for kind in defined_beside(each, base)]


@cache
def actions_of(game: type[Game]) -> dict[str, type[Action]]:
    return {kind.do(): kind for kind in (*COMMON_ACTIONS, *game.shared_actions, *_defined_for(game, Action))}


@cache
def events_of(game: type[Game]) -> tuple[type[Event], ...]:
    return (*defined_beside(Event, Event), *_defined_for(game, Event))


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


def read_shipped(file: Traversable, kind: type[T]) -> T:
    """A YAML file that comes with a game."""
    from stateroom.engine.yaml_text import read_yaml

    return convert(read_yaml(file.read_bytes())[0], kind)


def read_action(data: Mapping[str, Any], known: Mapping[str, type[Action]], *, strict: bool = True) -> Action:
    do = data.get("do")
    if not isinstance(do, str) or do not in known:
        raise Malformed(_("`do` must be one of: {actions}.").format(actions=", ".join(known)))
    return convert(data, known[do], strict=strict)
