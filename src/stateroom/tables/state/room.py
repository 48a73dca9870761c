"""All that a table knows besides its game. A rewind leaves it as it is."""

from math import inf
from typing import Literal

from msgspec import Struct

from stateroom.engine import Names, _
from stateroom.engine.header import Settings
from stateroom.tables.state.clock import Clock
from stateroom.tables.state.real_dice import Pending

Source = Literal["person", "bot", "clock"]
"""Of an action."""


class InClass(Struct, frozen=True):
    code: str
    """That of the class's first table."""
    number: int


class Knock(Struct):
    """Someone who waits for the moderator: for a name to be approved, or for a place that has an owner."""

    name: str
    member: str | None
    seat: str | None


class Mishap(Struct, frozen=True):
    """The last time that the rules or a bot failed. That step of the log has the details."""

    step: int
    source: Source


class Noticeboard(Struct):
    """What anyone may know of the room."""

    names: Names
    teams: dict[str, str]
    settings: Settings
    fillers: list[str]
    locked: bool
    paused: bool
    debrief: bool
    in_class: InClass | None


class Room(Struct):
    game: str
    title: str
    names: Names
    settings: Settings
    seeds: list[str]
    """The last is in use. Each rewind or copy adds one."""
    tokens: dict[str, str] = {}
    """Whom the digest of each token signs in."""
    in_class: InClass | None = None
    listed: dict[str, str] = {}
    """The seat that waits for each person on the class list who has not yet come."""
    knocks: dict[str, Knock] = {}
    """By the digest of the token that each will be signed in with."""
    chairs: list[str] = []
    """Members who are nobody. They keep the places that neither a person nor a bot has."""
    removed: list[str] = []
    teams: dict[str, str] = {}
    locked: bool = False
    paused: bool = False
    debrief: bool = False
    pending: Pending | None = None
    clock: Clock | None = None
    idle_clock: Clock | None = None
    """Set aside once every player has answered, so that taking an answer back gains no time."""
    notice: str = ""
    notice_step: int = 0
    callers: dict[str, bool] = {}
    """Who has written to the moderator, and whether she has since answered them or their seat."""
    muted: list[str] = []
    hidden: list[int] = []
    """The steps whose messages are hidden."""
    rewinds: list[tuple[int, int]] = []
    """The step of each, and the one that it went back to."""
    borrowed_seeds: int = 0
    """So many of the first are those of a table that was still in play when this one was forked from it."""
    deputies: dict[str, str] = {}
    """The names of those who have a moderator's link besides her, by its digest."""
    notified: list[str] = []
    """Those who have an address for letters."""
    published: list[int] = []
    """The rounds that have a dispatch."""
    mishap: Mishap | None = None
    stumbles: dict[str, list[str]] = {}
    """The questions on which each bot last failed, once for each failure."""

    @property
    def bots(self) -> dict[str, str]:
        return self.settings.bots

    @property
    def name(self) -> str:
        """Of the table or, if it is in one, of its class."""
        return self.names.read(self.title)

    @property
    def heading(self) -> str:
        if not self.in_class:
            return self.name
        return _("{title} · Table {number}").format(title=self.name, number=self.in_class.number)

    def expected_in(self, seat: str) -> list[str]:
        return [member for member, waiting in self.listed.items() if waiting == seat]

    def is_undone(self, step: int) -> bool:
        """Whether play as it stands now never went through it."""
        reached = inf
        for at, to in reversed(self.rewinds):
            if step < at <= reached:
                reached = to
        return step > reached

    def is_filler(self, member: str) -> bool:
        """A chair, or a bot that stands in for nobody."""
        return (member in self.bots or member in self.chairs) and member not in self.tokens.values()

    def noticeboard(self) -> Noticeboard:
        fillers = list(filter(self.is_filler, (*self.bots, *self.chairs)))
        return Noticeboard(
            self.names,
            self.teams,
            self.settings,
            fillers,
            self.locked,
            self.paused,
            self.debrief,
            self.in_class,
        )

    def sign_in(self, member: str, token_digest: str) -> None:
        """A place has one link, so the old one ends."""
        self.sign_out(member)
        self.tokens[token_digest] = member

    def sign_out(self, member: str) -> None:
        self.tokens = {
            token: owner for token, owner in self.tokens.items() if owner != member or token in self.deputies
        }

    def forget_claims(self, member: str) -> None:
        self.knocks = {token: knock for token, knock in self.knocks.items() if knock.member != member}
