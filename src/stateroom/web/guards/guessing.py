"""Slows an address that keeps trying wrong codes or keys."""

import asyncio
import time
from collections import OrderedDict, deque
from contextlib import suppress
from ipaddress import IPv6Address

from litestar.exceptions import TooManyRequestsException

from stateroom.engine import _
from stateroom.engine.limits import ADDRESSES_KEPT, MISSES_A_SECOND, MISSES_AT_ONCE, SECONDS_SLOWED
from stateroom.tables.pace import Pace
from stateroom.web.site import Connection

MISSES_KEPT = 16
BEAT_SECONDS = 0.1


class _Guesser(Pace):
    def __init__(self) -> None:
        super().__init__(MISSES_AT_ONCE, MISSES_A_SECOND)
        self.recent = deque[int](maxlen=MISSES_KEPT)


class Guesses:
    def __init__(self) -> None:
        self._guessers = OrderedDict[str, _Guesser]()

    def admit(self, address: str, miss: object) -> float | None:
        """The seconds that a try must wait, right or wrong, or None if the line is full."""
        guesser = self._guessers.get(address) or _Guesser()
        if (delay := guesser.delay) > SECONDS_SLOWED:
            return None
        # A room of phones that ask for one deleted table learns nothing by it.
        if miss and hash(miss) not in guesser.recent:
            guesser.recent.append(hash(miss))
            guesser.count()
            self._guessers[address] = guesser
            self._guessers.move_to_end(address)
            if len(self._guessers) > ADDRESSES_KEPT:
                self._guessers.popitem(last=False)
        return delay


async def wait_in_line(connection: Connection, miss: object = None) -> None:
    """For each try by someone who is not signed in, before its answer. `miss` is what was wrong, if any."""
    delay = connection.app.state.guesses.admit(address_of(connection), miss)
    if delay is None:
        # On a beat, because a table that exists is found sooner than one that does not.
        await asyncio.sleep(-time.monotonic() % BEAT_SECONDS)
        raise TooManyRequestsException(
            _("Too many wrong codes or keys have come from your network. Try again in a minute."),
            headers={"Retry-After": str(SECONDS_SLOWED)},
        )
    if delay:
        await asyncio.sleep(delay)


def address_of(connection: Connection) -> str:
    """With IPv6, one machine can have every address that begins with the same 64 bits."""
    host = connection.client.host if connection.client else ""
    with suppress(ValueError):
        address = IPv6Address(host)
        return str(address.ipv4_mapped or int(address) >> 64)
    return host
