"""How a table's parts are written to the store, and read back."""

from functools import cache
from typing import Any, Union

from msgspec import msgpack

from stateroom.engine import Event, Game
from stateroom.engine.events import AnyTold, Started, Told
from stateroom.engine.library import defined_beside
from stateroom.tables.events import Rewound
from stateroom.tables.room import Room

encode = msgpack.Encoder().encode
read_room = msgpack.Decoder(Room).decode


def read_game(kind: type[Game], state: bytes) -> Game:
    return msgpack.decode(state, type=kind)


def read_told(kind: type[Game], body: bytes) -> AnyTold:
    told: AnyTold = _told_decoder(kind).decode(body)
    return told


@cache
def _told_decoder(kind: type[Game]) -> msgpack.Decoder[Any]:
    kinds: Any = tuple(
        event for anchor in (Started, Rewound, kind) for event in defined_beside(anchor, Event)
    )
    told: Any = Told
    return msgpack.Decoder(told[Union[kinds]])  # noqa: UP007
