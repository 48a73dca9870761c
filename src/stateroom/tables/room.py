"""All that a table knows besides its game. A rewind leaves it as it is."""

from msgspec import Raw, Struct

from stateroom.engine import Names
from stateroom.engine.dice import Wanted
from stateroom.engine.header import Settings


class Pending(Struct):
    """An action that waits for real dice, and is run again with each face that is entered."""

    by: str
    action: Raw
    ask: str
    faces: list[int]
    wanted: Wanted


class Room(Struct):
    game: str
    title: str
    names: Names
    settings: Settings
    seeds: list[str]
    """The last is in use. Each rewind adds one."""
    tokens: dict[str, str] = {}
    """Whom the digest of each token signs in."""
    teams: dict[str, str] = {}
    locked: bool = False
    paused: bool = False
    pending: Pending | None = None

    @property
    def bots(self) -> dict[str, str]:
        return self.settings.bots

    def is_filler(self, member: str) -> bool:
        """A bot that stands in for nobody."""
        return member in self.bots and member not in self.tokens.values()

    def sign_out(self, member: str) -> None:
        self.tokens = {token: owner for token, owner in self.tokens.items() if owner != member}
