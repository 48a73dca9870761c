"""A game as one viewer may know it. Pages, the API and bots see nothing else."""

from collections.abc import Sequence
from typing import Any

from stateroom.engine import referee
from stateroom.engine.game import MODERATOR, Game, Measures
from stateroom.engine.offers import Offer


class View:
    """Built by adding what the viewer may know. The viewer is a member, the moderator, or None to watch."""

    def __init__(self, game: Game, viewer: str | None, waiting: Sequence[Offer]) -> None:
        self._game = game
        self._waiting = waiting
        self._details = self._papers = None  # before Python 3.12, `cached_property` takes a lock
        self.viewer = viewer
        self.round, self.outcome = game.round, game.outcome
        self.seat = game.seat_of(viewer)
        self.awaited = [offer for offer in waiting if viewer in offer.who]
        self.drawn_up = [*self.awaited]
        """The viewer's offers so far, which the referee need not draw up again."""

    @property
    def optional(self) -> list[Offer]:
        offers = referee.optional(self._game, self.viewer, self._waiting) if self.viewer else []
        self.drawn_up = self.awaited + offers
        return offers

    @property
    def secrets(self) -> Measures:
        game = self._game
        if self.viewer == MODERATOR:
            # A seat may know only what another declares, so each has the last word on its own.
            known = [
                (name.startswith(f"{seat.id}."), name, value)
                for seat in game.seats
                for name, value in game.secrets(seat.id).items()
            ]
            return {name: value for _is_own, name, value in sorted(known, key=lambda entry: entry[0])}
        return game.secrets(self.seat) if self.seat else {}

    @property
    def measures(self) -> Measures:
        return public_measures(self._game) | self.secrets

    @property
    def details(self) -> Any:
        if self._details is None:
            self._details = self._game.details(self.viewer)
        return self._details

    @property
    def papers(self) -> Any:
        if self._papers is None:
            self._papers = self._game.papers(self.viewer)
        return self._papers


def public_measures(game: Game) -> Measures:
    outcome = game.outcome
    return {
        "table.round": game.round,
        "table.ending": outcome.ending if outcome else None,
        "table.winners": outcome.winners if outcome else [],
        **game.measures(),
    }


def by_owner(measures: Measures) -> dict[str, Measures]:
    """`north.points` as `["north"]["points"]`."""
    owners: dict[str, Measures] = {}
    for measure, value in measures.items():
        owner, name = measure.split(".")
        owners.setdefault(owner, {})[name] = value
    return owners
