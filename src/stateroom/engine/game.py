"""What a game is. Its author subclasses `Game`: the fields are the state, the methods are the rules."""

import hashlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from random import Random
from typing import Any, ClassVar, NamedTuple, Self

from msgspec import Struct, field, msgpack, structs

from stateroom.engine.actions import Action
from stateroom.engine.limits import MOST_MEMBERS, NewMemberId, NewSeatId, Rounds
from stateroom.engine.offers import Allowed, Offer
from stateroom.engine.refusals import Refusal
from stateroom.engine.scene import Scene
from stateroom.engine.words import N_, _

MODERATOR = "moderator"

Measures = dict[str, int | str | bool | list[str] | None]
Bot = Callable[[Any, Random], Action]
"""Chooses an action, given a `View`."""

COMMON_LABELS = {
    "rounds": N_("Rounds"),
    "minutes": N_("Minutes of play"),
    "seats": N_("Seats"),
    "seat_name": N_("Seat’s name"),
    "add_seat": N_("Add a seat"),
    "random": N_("Random bot"),
    "sensible": N_("Sensible bot"),
    "final_round": N_("That was the last round"),
}


class Options(Struct, forbid_unknown_fields=True, kw_only=True, omit_defaults=True):
    rounds: Rounds | None = None


_NO_OPTIONS = Options()


class TeamSize(NamedTuple):
    fewest: int = 1
    of_bots: int = 1
    most: int = MOST_MEMBERS


class Seat(Struct, forbid_unknown_fields=True, kw_only=True, omit_defaults=True):
    """Seats belong to the table, which seats people in them. The rules only read them."""

    id: NewSeatId
    members: list[NewMemberId] = []

    def team_size(self) -> TeamSize:
        return TeamSize()


class Outcome(Struct, frozen=True):
    ending: str
    winners: list[str] = []


def places(merits: Mapping[str, Any]) -> dict[str, int]:
    """A ranking by points, or by anything else that can be compared. Equals share a place."""
    best_first = sorted(merits, key=merits.__getitem__, reverse=True)
    return {seat: 1 + sum(other > merits[seat] for other in merits.values()) for seat in best_first}


def in_the_lead(points: Mapping[str, int]) -> list[str]:
    """Those with the most."""
    return [seat for seat, place in places(points).items() if place == 1]


def file_name(body: bytes, suffix: str) -> str:
    return f"{hashlib.sha256(body).hexdigest()[:24]}.{suffix}"


class Game(Struct, kw_only=True):
    """Rules touch no clock, file, network or global random. They change the state in place."""

    title: ClassVar[str]
    blurb: ClassVar[str] = ""
    seat_counts: ClassVar[range] = range(2, 13)
    fixed_seats: ClassVar[tuple[str, ...]] = ()
    """Their ids, if every table has the same seats in the same order."""
    takes_new_seats: ClassVar[bool] = False
    """Seats can be added during play."""
    seats_are_people: ClassVar[bool] = False
    """A seat with one person in it goes by their name."""
    usual_seats: ClassVar[int] = 4
    short_seats: ClassVar[int] = 4
    short_options: ClassVar[dict[str, Any]] = {"rounds": 5}
    """The size and options of a demo, or of a first try against bots."""
    labels: ClassVar[dict[str, str]] = {}
    """What people call its measures, options, fields, bots and endings."""
    minutes: ClassVar[tuple[int, int]] = (5, 30)
    """How long a game usually takes."""
    bots: ClassVar[dict[str, Bot]] = {}
    shared_actions: ClassVar[tuple[type[Action], ...]] = ()
    """Those of the engine's that it uses besides the four that all games have."""
    without_devices: ClassVar[dict[str, Any]] = {}
    """The fields of a seat whose team decides aloud."""

    seats: Sequence[Seat]
    options: Options = field(default_factory=Options)
    """Stored once, not with each step. So they may be long, and only the first `prepare` may change them."""
    files: dict[str, bytes] = {}
    """Maps and long texts, also stored once. Anyone may see a `png` or a `jpg`."""
    round: int = 0
    outcome: Outcome | None = None
    rolls: dict[str, int] = {}

    def __init_subclass__(cls) -> None:
        """A game that cannot seat the usual number gets the nearest that it can."""
        cls.usual_seats, cls.short_seats = (
            min(cls.seat_counts, key=lambda count: abs(count - wanted), default=wanted)
            for wanted in (cls.usual_seats, cls.short_seats)
        )

    # What every game writes.

    def offers(self) -> Iterable[Offer]:
        """What the table is waiting for."""
        raise NotImplementedError

    def apply(self, by: str, action: Any, scene: Scene) -> None:
        """Carries out an action that an offer allows. It may raise `Refused` before it changes anything."""
        raise NotImplementedError

    def skip(self, scene: Scene) -> None:
        """Settles what the table is waiting for with its harmless default."""
        raise NotImplementedError

    def measures(self) -> Measures:
        """The figures that everyone may know."""
        raise NotImplementedError

    # What a game may write.

    @classmethod
    def suggest_seat(cls, index: int) -> dict[str, Any]:
        """A seat for a new table, as a script's header would give it."""
        return {"name": _("Seat {number}").format(number=index + 1)}

    def prepare(self) -> None:
        """Derives the opening state from the seats and options, each time that they change before play."""

    def cannot_start(self) -> Refusal | None:
        """What is wrong with a header that names everyone. A lobby's empty places go to bots instead."""
        empty = next((seat.id for seat in self.seats if not seat.members), None)
        return Refusal(N_("Nobody plays {seat} yet."), seat=empty) if empty else None

    def check_files(self, files: dict[str, bytes]) -> None:
        """Raises `Malformed` if a script brings uploads that the rules could not read."""

    def preparations(self) -> Iterable[Offer]:
        """What people may do before the start."""
        return ()

    def start(self, scene: Scene) -> None:
        """Opens round 1."""

    def end(self, scene: Scene) -> None:
        self.outcome = Outcome("final_round")

    def optional_offers(self, who: str) -> Iterable[Offer]:
        """What someone may do now, though nobody is waiting for it."""
        return ()

    def invitations(self) -> Iterable[Offer]:
        """What people are asked in private. The table does not wait for it, but a bot answers."""
        return ()

    def seconds_allowed(self) -> int | None:
        """How long a clock gives this wait. By default, as long as the table's settings say."""
        return None

    def why_not(self, by: str, action: Action) -> Refusal | None:
        """The reason why no offer allows this action."""
        return None

    def secrets(self, seat: str) -> Measures:
        """The figures that only this seat and the moderator may know."""
        return {}

    def details(self, viewer: str | None) -> Any:
        """What a member, the moderator or a watcher (None) may know besides the measures."""

    def papers(self, viewer: str | None) -> Any:
        """Like `details`, but for what is long and seldom changes, and so is not pushed."""

    def own_names(self) -> dict[str, str]:
        """What this table's options call its seats and measures."""
        return {}

    def adjustable(self) -> dict[str, Allowed]:
        """The measures that the moderator may set now."""
        return {}

    def adjust(self, owner: str, name: str, to: Any, scene: Scene) -> None:
        raise NotImplementedError

    def reseated(self, scene: Scene) -> None:
        """Reacts, without dice, to people who have joined, moved or left during play."""

    @property
    def last_round(self) -> int | None:
        """None if the game has no set end."""
        return self.options.rounds

    def seconds_of_round(self, round: int) -> int:
        """How long people take over it. From this the lab estimates a game's minutes."""
        return 60

    def role_of(self, seat: str) -> str | None:
        """What the seat plays as when the game starts, if seats differ. The lab counts wins by it."""
        return None

    def round_name(self, round: int) -> str:
        return _("Round {round}").format(round=round)

    def ranking(self) -> dict[str, int]:
        """Each seat's place, best first, if the game has such a thing."""
        return {}

    def fingerprint(self) -> bytes:
        """Exact odds merge states that share it, so it may leave out whatever no longer affects play."""
        return msgpack.encode(structs.replace(self, options=_NO_OPTIONS, files={}, rolls={}))

    # What every game is given.

    @property
    def playing(self) -> bool:
        return self.round > 0 and self.outcome is None

    @property
    def last_finished_round(self) -> int:
        return self.round - self.playing

    def to_bytes(self) -> bytes:
        """Without its options and files, which are stored once."""
        return msgpack.encode(structs.replace(self, options=_NO_OPTIONS, files={}))

    def copy(self) -> Self:
        """It shares the seats, the options and the files, which the rules only read."""
        bare = msgpack.encode(structs.replace(self, seats=(), options=_NO_OPTIONS, files={}))
        twin = msgpack.decode(bare, type=type(self))
        twin.seats, twin.options, twin.files = self.seats, self.options, self.files
        return twin

    def seat_of(self, member: str | None) -> str | None:
        for seat in self.seats:
            if member in seat.members:
                return seat.id
        return None

    def can_seat(self, seats: Sequence[Seat]) -> bool:
        """Whether play can go on with these: its own, with whatever members, and perhaps new ones."""
        kept = seats[: len(self.seats)] if self.takes_new_seats else seats
        ours, theirs = ([structs.replace(seat, members=[]) for seat in each] for each in (self.seats, kept))
        return ours == theirs

    def measure_text(self, name: str) -> str:
        return self.own_names().get(name) or self.label_text(name)

    @classmethod
    def label_text(cls, name: str) -> str:
        return cls.labels.get(name) or COMMON_LABELS.get(name) or name.replace("_", " ").capitalize()

    @classmethod
    def label(cls, name: str) -> str:
        return _(cls.label_text(name))
