"""What is chosen before play: the scenario, and how long the game may take."""

from functools import cache
from importlib.resources import files
from typing import Annotated

from msgspec import Meta, structs

from stateroom.engine import Malformed, Options, _
from stateroom.engine.library import read_shipped
from stateroom.games.forbidden_kingdom.printed import MINUTES, Phase
from stateroom.games.forbidden_kingdom.scenario import Key, Scenario

_FILES = {file.name.removesuffix(".yaml"): file for file in (files(__package__) / "scenarios").iterdir()}
SHIPPED = sorted(_FILES, key=lambda name: (name != "classic", name))


@cache
def shipped(name: str) -> Scenario:
    if name not in SHIPPED:
        message = _("There is no scenario called {name!r}. Shipped: {names}.")
        raise Malformed(message.format(name=name[:60], names=", ".join(SHIPPED)))
    return read_shipped(_FILES[name], Scenario)


class KingdomOptions(Options, kw_only=True):
    scenario: str | Scenario = "classic"
    key: Key | None = None
    minutes: Annotated[int, Meta(ge=1, le=500_000)] | None = None
    authors_clocks: bool = False
    """They are also what a table gets if it gives no minutes."""

    def written_out(self) -> "KingdomOptions":
        """With the whole scenario in it, so that a later change to a file never alters a stored game."""
        scenario = shipped(self.scenario) if isinstance(self.scenario, str) else self.scenario
        rounds = (self.key or scenario.rounds)[: self.rounds]
        return structs.replace(
            self, scenario=structs.replace(scenario, rounds=rounds), key=None, rounds=len(rounds)
        )

    def seconds_for(self, phase: Phase, round: int) -> int:
        if self.authors_clocks or not (self.minutes and self.rounds):
            return MINUTES[phase] * 60
        # The first strategy is twice as long, for reading the briefs, and the last round has no event.
        share = MINUTES[phase] * (2 if (phase, round) == (Phase.STRATEGY, 1) else 1)
        whole = sum(MINUTES.values()) * self.rounds + MINUTES[Phase.STRATEGY] - MINUTES[Phase.EVENT]
        seconds = self.minutes * 60 * share // whole
        return seconds // 5 * 5 or seconds or 1
