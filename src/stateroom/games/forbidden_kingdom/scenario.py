"""A scenario: the country, its issues with their secret key, the Party's guidance, and the four briefs."""

from typing import Annotated, Generic, Literal, TypeVar

from msgspec import Meta

from stateroom.engine import N_, Data

T = TypeVar("T")

Choice = Literal["A", "B"]
Faction = Literal["government", "military", "social", "entrepreneurs"]
Shift = Annotated[int, Meta(ge=-1000, le=1000)]
Effects = tuple[Shift, Shift, Shift, Shift]
"""On face, authority, wealth and populace."""
Title = Annotated[str, Meta(pattern=r"\S", max_length=60)]
Line = Annotated[str, Meta(max_length=1000)]
Page = Annotated[str, Meta(max_length=10_000)]

CHOICES: tuple[Choice, Choice] = ("A", "B")
MOST_ROUNDS = 100


def other(choice: Choice) -> Choice:
    return "B" if choice == "A" else "A"


class Either(Data, Generic[T]):
    A: T
    B: T

    def of(self, choice: Choice) -> T:
        return self.A if choice == "A" else self.B


class Stance(Data):
    """What a faction's brief says of one issue."""

    choice: Choice
    weight: Literal[0, 1, 2, 3] = 1
    """At 0 it has no view, and the stance is dropped."""
    why: Line = ""


class Issue(Either[Effects]):
    """`A` and `B` are the secret key. The stances are for the briefs, and the rest for the guidance."""

    party: Choice
    title: Title | None = None
    background: Line = ""
    policies: Either[Title] | None = None
    advice: Line = ""
    estimates: Either[Effects] | None = None
    stances: dict[Faction, Stance] = {}

    def __post_init__(self) -> None:
        self.stances = {faction: stance for faction, stance in self.stances.items() if stance.weight}

    @property
    def named(self) -> Either[str]:
        """Its policies, even if nobody has given them titles."""
        return self.policies or Either(N_("Policy A"), N_("Policy B"))


Key = Annotated[list[tuple[Issue, Issue]], Meta(min_length=1, max_length=MOST_ROUNDS)]


class Track(Data):
    name: Title
    about: Line = ""


class Tracks(Data):
    face: Track
    authority: Track
    wealth: Track
    populace: Track


class Role(Data):
    name: Title
    about: Line = ""
    brief: Page = ""


class Roles(Data):
    government: Role
    military: Role
    social: Role
    entrepreneurs: Role


class Scenario(Data, kw_only=True):
    title: Title
    setting: Line = ""
    guidance: Page = ""
    tracks: Tracks
    factions: Roles
    rounds: Key
