"""What is chosen before play: each country's government, and the levels and length of the game."""

from typing import Annotated

from msgspec import Meta, Struct

from stateroom.engine import N_, Options, Rounds, Seat, TeamSize
from stateroom.games.government.printed import Form

SECONDS_A_TURN = 30
COUNTRY_NAMES = (
    N_("Avaria"),
    N_("Borland"),
    N_("Caledor"),
    N_("Drusia"),
    N_("Estmark"),
    N_("Faloria"),
    N_("Galdovia"),
    N_("Halvern"),
    N_("Ismere"),
    N_("Jorvia"),
    N_("Kestria"),
    N_("Lusanne"),
)
USUAL_FORMS = (Form.REPUBLIC, Form.AUTOCRACY, Form.DEMOCRACY, Form.COMMUNIST)


class Team(Seat, kw_only=True):
    government: Form
    one_device: bool = False

    def team_size(self) -> TeamSize:
        if self.one_device:
            return TeamSize(most=1)
        return TeamSize() if self.government is Form.AUTOCRACY else TeamSize(fewest=2, of_bots=3)


class Goals(Struct, frozen=True):
    failure_level: int = -10
    utopia_level: int = 10
    rounds: int = 60


class GovernmentOptions(Options, kw_only=True):
    minutes: Annotated[int, Meta(ge=1, le=10_000)] | None = None
    rounds: Rounds | None = None
    utopia_level: Annotated[int, Meta(ge=1, le=10**6)] | None = None
    failure_level: Annotated[int, Meta(ge=-(10**6), le=-1)] | None = None

    def goals(self, countries: int) -> Goals:
        """What was asked for; the rest fits the minutes, or is as printed."""
        usual = fit(self.minutes, countries) if self.minutes else Goals()
        return Goals(
            self.failure_level or usual.failure_level,
            self.utopia_level or usual.utopia_level,
            self.rounds or usual.rounds,
        )


def fit(minutes: int, countries: int) -> Goals:
    printed = Goals()
    rounds = min(printed.rounds, max(1, minutes * 60 // (SECONDS_A_TURN * countries)))
    # With a point in five rounds, world peace is in doubt. Failure puts a team out, so it is further off.
    utopia = min(printed.utopia_level, max(3, round(rounds / 5)))
    return Goals(max(printed.failure_level, -utopia - 4), utopia, rounds)
