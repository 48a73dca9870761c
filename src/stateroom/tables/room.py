"""All that a table knows besides its game. A rewind leaves it as it is."""

from msgspec import Struct

from stateroom.engine import Names
from stateroom.engine.header import Settings
from stateroom.tables.real_dice import Pending


class Noticeboard(Struct):
    """What anyone may know of the room."""

    names: Names
    teams: dict[str, str]
    settings: Settings
    fillers: list[str]
    locked: bool
    paused: bool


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

    def noticeboard(self) -> Noticeboard:
        fillers = list(filter(self.is_filler, self.bots))
        return Noticeboard(self.names, self.teams, self.settings, fillers, self.locked, self.paused)

    def sign_out(self, member: str) -> None:
        self.tokens = {token: owner for token, owner in self.tokens.items() if owner != member}
