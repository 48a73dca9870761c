"""How a table's parts are written to the store, and read back."""

import zlib
from functools import cache
from typing import Any, Union

from msgspec import Raw, json, msgpack

from stateroom.engine import Event, Game, Options
from stateroom.engine.events import AnyTold, Told
from stateroom.engine.library import defined_beside, events_of
from stateroom.engine.words import field_types
from stateroom.tables.state.events import Rewound
from stateroom.tables.state.room import Room

encode = msgpack.Encoder().encode
read_room = msgpack.Decoder(Room).decode
write_game = Game.to_bytes
LARGE_STATE = 4096
_ZLIB = b"x"
"""No state begins with it, since each is a map."""


def packed(state: bytes) -> bytes:
    """Every step's is kept, so a large one is worth compressing."""
    return zlib.compress(state, 1) if len(state) > LARGE_STATE else state


def is_packed(state: bytes) -> bool:
    return state.startswith(_ZLIB)


def unpacked(state: bytes) -> bytes:
    return zlib.decompress(state) if is_packed(state) else state


def read_game(kind: type[Game], state: bytes, options: Options, files: dict[str, bytes]) -> Game:
    game = msgpack.decode(unpacked(state), type=kind)
    game.options, game.files = options, files
    return game


def read_options(kind: type[Game], stored: bytes) -> Options:
    options: Options = msgpack.decode(stored, type=field_types(kind)["options"])
    return options


def read_told(kind: type[Game], body: bytes) -> AnyTold:
    told: AnyTold = _told_decoder(kind).decode(body)
    return told


def told_from_json(kind: type[Game], text: Raw) -> bytes:
    """As the store keeps it."""
    return encode(json.decode(text, type=_told_decoder(kind).type))


@cache
def _told_decoder(kind: type[Game]) -> msgpack.Decoder[Any]:
    kinds: Any = (*events_of(kind), *defined_beside(Rewound, Event))
    told: Any = Told
    return msgpack.Decoder(told[Union[kinds]])  # noqa: UP007
