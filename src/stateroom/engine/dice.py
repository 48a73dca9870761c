"""Where dice come from. The rules never know which source they were handed."""

import hashlib
import hmac
import secrets
from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

from stateroom.engine.refusals import Malformed
from stateroom.engine.words import _


class Roll(Struct, array_like=True):
    """One die, with all that an audit needs."""

    audience: str
    number: int
    sides: int
    face: int
    by_hand: bool


class Wanted(Struct, frozen=True):
    """The dice that are still to be thrown: how many, what for, and for which seat."""

    count: int
    sides: int
    purpose: str
    seat: str | None
    audience: str = ""
    """Who alone may know of them, if they are secret."""


class OutOfDice(Exception):
    def __init__(self, wanted: Wanted) -> None:
        self.wanted = wanted


def new_seed() -> str:
    return secrets.token_hex(32)


def commitment(seed: str) -> str:
    """What is published before play, so that the seed cannot be swapped later."""
    return hashlib.sha256(seed.encode()).hexdigest()


@lru_cache(maxsize=256)
def _keyed(seed: str) -> hmac.HMAC:
    """Taking in the key is half of a face's cost."""
    return hmac.new(seed.encode(), digestmod="sha256")


def seeded_face(seed: str, audience: str, number: int, sides: int) -> int:
    mac = _keyed(seed).copy()
    mac.update(f"{audience}:{number}".encode())
    return int.from_bytes(mac.digest()) % sides + 1


class Dice:
    """The given faces first, from a script or from real dice; after them the seed, if there is one."""

    def __init__(self, faces: Sequence[int] = (), seed: str | None = None) -> None:
        self.unused = list(faces)
        self.seed = seed

    def roll(self, wanted: Wanted, number: int) -> Roll:
        audience = wanted.audience
        if self.unused:
            face = self.unused.pop(0)
            if not 1 <= face <= wanted.sides:
                raise Malformed(
                    _("A die of {sides} sides has no {face}.").format(sides=wanted.sides, face=face)
                )
            return Roll(audience, number, wanted.sides, face, by_hand=True)
        if self.seed is None:
            raise OutOfDice(wanted)
        face = seeded_face(self.seed, audience, number, wanted.sides)
        return Roll(audience, number, wanted.sides, face, by_hand=False)
