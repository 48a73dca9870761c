"""Two games that differ only in a secret must look the same to everyone who has not been told it."""

from random import Random
from typing import Any, NamedTuple

from stateroom.conformance.faults import Fault, difference
from stateroom.engine import EVERYONE, Action, Game, Scene, View, referee
from stateroom.engine.dice import Dice, Roll, Wanted
from stateroom.engine.events import AnyTold


class _TwoSeeds(Dice):
    """One for the dice that everyone sees, and one for the rest."""

    def __init__(self, public: str, secret: str) -> None:
        super().__init__()
        self._public, self._secret = Dice(seed=public), Dice(seed=secret)

    def roll(self, wanted: Wanted, number: int) -> Roll:
        return (self._public if wanted.audience == EVERYONE else self._secret).roll(wanted, number)


class _World(NamedTuple):
    game: Game
    story: list[AnyTold]
    rolls: list[Roll]

    @classmethod
    def after(cls, game: Game, by: str, action: Action, dice: Dice) -> "_World":
        scene = Scene(game := game.copy(), dice)
        referee.carry_out(game, by, action, scene)
        return cls(game, scene.story, scene.rolls)

    def heard(self) -> list[Any]:
        return [told.event for told in self.story if not told.audience]

    def in_public(self) -> object:
        return self.heard(), self.seen(None)

    def secrets(self) -> dict[str, Any]:
        return {name: value for seat in self.game.seats for name, value in self.game.secrets(seat.id).items()}

    def own_secrets(self, seat: str) -> dict[str, Any]:
        return {name: value for name, value in self.game.secrets(seat).items() if name.startswith(f"{seat}.")}

    def seen(self, viewer: str | None) -> dict[str, Any]:
        waiting = referee.awaited(self.game)
        view = View(self.game, viewer, waiting)
        return {
            "measures": view.measures,
            "details": view.details,
            "papers": view.papers,
            "offers": [*view.awaited, *view.optional],
            "waiting for": {who for offer in waiting for who in offer.who},
        }


def check_measures(game: Game, is_opening: bool) -> None:
    """Later in a game, its rules may open one seat's secrets to others."""
    first, *others = secrets = [game.secrets(seat.id) for seat in game.seats]
    if is_opening and first and others and all(other == first for other in others):
        raise Fault("secrecy", f"secrets() gives every seat the same, {first}. Give each only its own.")
    public = game.measures()
    if both := {name for own in secrets for name in own if public.get(name) is not None}:
        raise Fault("secrecy", f"measures() shows everyone {sorted(both)}, which secrets() also gives.")


def check_answers(game: Game, by: str, one: Action, other: Action, seed: str, rng: Random) -> None:
    first, second = (_World.after(game, by, action, Dice(seed=seed)) for action in (one, other))
    if first.secrets() != second.secrets() or first.story != second.story:
        _compare(first, second, {game.seat_of(by)}, f"whether {by} chose {one} or {other}", rng)


def check_dice(game: Game, by: str, action: Action, seed: str, rng: Random) -> None:
    world = _World.after(game, by, action, Dice(seed=seed))
    audiences = {roll.audience for roll in world.rolls}
    if audiences - {EVERYONE}:
        other = _World.after(game, by, action, _TwoSeeds(seed, f"not {seed}"))
        _compare(world, other, {*audiences}, "how a secret die fell", rng)
    if EVERYONE in audiences:
        other = _World.after(game, by, action, _TwoSeeds(f"not {seed}", seed))
        secrets = world.secrets(), other.secrets()
        if secrets[0] != secrets[1] and world.in_public() == other.in_public():
            raise Fault(
                "secrecy",
                f"Dice that everyone sees decide nothing but a secret: {difference(*secrets, 'secrets')}. "
                "Roll them with `audience=`.",
            )


def _compare(one: _World, other: _World, insiders: set[str | None], secret: str, rng: Random) -> None:
    """Through the eyes of a watcher, and of one seat that is told nothing and dealt nothing of its own."""
    if one.heard() != other.heard():
        return
    outsiders = [
        seat.members[-1]
        for seat in one.game.seats
        if seat.id not in insiders
        and not any(seat.id in told.audience for told in (*one.story, *other.story))
        and one.own_secrets(seat.id) == other.own_secrets(seat.id)
    ]
    for viewer in [None, *rng.sample(outsiders, min(1, len(outsiders)))]:
        if (seen := one.seen(viewer)) != (other_seen := other.seen(viewer)):
            raise Fault(
                "secrecy",
                f"No event tells {viewer or 'a watcher'} {secret}, yet it shows: "
                f"{difference(seen, other_seen, 'view')}. Hide it, or tell them.",
            )
