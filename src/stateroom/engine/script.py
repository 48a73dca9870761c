"""Plays a game that is written down, and checks what it expects."""

from collections.abc import Iterator
from random import Random
from typing import Any

import msgspec
from msgspec import Struct

from stateroom.engine import referee
from stateroom.engine.bots import attempts, bots_of
from stateroom.engine.dice import Dice
from stateroom.engine.events import AnyTold
from stateroom.engine.game import MODERATOR, Measures
from stateroom.engine.header import Header, check_seats
from stateroom.engine.library import convert
from stateroom.engine.limits import Name
from stateroom.engine.refusals import Malformed, Refused
from stateroom.engine.scene import Scene
from stateroom.engine.step import Miscounted, take_step
from stateroom.engine.view import View
from stateroom.engine.words import _


class Script(Header, kw_only=True):
    steps: list[Any]
    names: dict[str, Name] = {}
    """What people see in place of the ids of members and seats."""
    files: dict[str, bytes] = {}
    """Uploads, such as maps, in Base64."""


class _Move(Struct):
    by: str
    dice: list[int] | None = None
    refused: bool = False


class _BotsTurn(Struct, forbid_unknown_fields=True):
    by: str
    bot: str
    seed: int = 0
    dice: list[int] | None = None


class _Seating(Struct, forbid_unknown_fields=True):
    seats: list[dict[str, Any]]


class _Expectation(Struct, forbid_unknown_fields=True):
    expect: dict[str, int | float | str | bool | list[str] | None]


class Failed(Exception):
    """The game did not go as the script says."""


def _is_seating(step: object) -> bool:
    return isinstance(step, dict) and "seats" in step and "by" not in step


class Playthrough:
    """A script in play. After an exception, `step` is the index of the step that raised it."""

    def __init__(self, script: Script) -> None:
        script.settings()
        self.script = script
        # Seats that are yet to be filled need not be fit to start.
        self.game, self.names = script.lay_out() if any(map(_is_seating, script.steps)) else script.ready()
        self.game.check_files(script.files)
        self.game.files = script.files | self.game.files
        self.names.members |= script.names
        self._name_seats()
        self.step = 0

    def measures(self) -> Measures:
        return View(self.game, MODERATOR, ()).measures

    def play(self) -> Iterator[AnyTold]:
        for self.step, step in enumerate(self.script.steps):  # noqa: B020
            if "expect" in convert(step, dict[str, Any]):
                self._check(convert(step, _Expectation))
            elif _is_seating(step):
                yield from self._reseat(convert(step, _Seating))
            elif "bot" in step and "do" not in step:
                yield from self._move(convert(step, _Move), self._choice(convert(step, _BotsTurn)))
            else:
                yield from self._move(convert(step, _Move), step)
        # The last step may have left a game whose offers raise.
        referee.awaited(self.game)
        referee.invited(self.game)

    def _name_seats(self) -> None:
        for seat in self.game.seats:
            self.names.seats[seat.id] = self.script.names.get(seat.id) or self.names.seat(seat.id)

    def _reseat(self, seating: _Seating) -> list[AnyTold]:
        game, scene = self.game, Scene(self.game, Dice())
        seats = [convert(seat, type(game.seats[0])) for seat in seating.seats]
        is_short = game.playing and any(len(seat.members) < seat.team_size().fewest for seat in seats)
        if is_short or (game.round and not game.can_seat(seats)):
            raise Malformed(_("Once play has begun, the seats stay as they are, with enough members each."))
        game.seats = seats
        check_seats(game, have_moved=True)
        self._name_seats()
        referee.reseat(game, scene)
        return scene.story

    def _check(self, expectation: _Expectation) -> None:
        measures = self.measures()
        for name, expected in expectation.expect.items():
            actual = measures.get(name)
            if actual != expected or isinstance(actual, bool) != isinstance(expected, bool):
                shown = [msgspec.json.encode(value).decode() for value in (actual, expected)]
                raise Failed(_("{} is {}, but the script expects {}.").format(name, *shown))

    def _choice(self, turn: _BotsTurn) -> dict[str, Any]:
        """What the bot would do at a table."""
        game, bots = self.game, bots_of(type(self.game))
        if turn.bot not in bots:
            raise Malformed(_("`bot` must be one of: {bots}.").format(bots=", ".join(bots)))
        for asked in (referee.invited(game), referee.awaited(game)):
            offers = [offer for offer in asked if not offer.needs_judgement]
            if any(turn.by in offer.who for offer in offers):
                for action in attempts(bots[turn.bot], View(game, turn.by, offers), Random(turn.seed)):
                    if not referee.objection(game, turn.by, action):
                        break
                return dict(msgspec.to_builtins(action))
        raise Failed(_("Nothing is being asked of {id!r}.").format(id=turn.by))

    def _move(self, move: _Move, step: dict[str, Any]) -> list[AnyTold]:
        seeded = move.dice is None and self.script.seed is not None
        dice = Dice(move.dice or (), str(self.script.seed) if seeded else None)
        fields = {key: value for key, value in step.items() if key not in _Move.__struct_fields__}
        accepted = Failed(_("The step is accepted, but the script expects a refusal."))
        try:
            _action, scene = take_step(self.game, move.by, fields, dice)
        except Miscounted as error:
            raise accepted if move.refused else Failed(str(error)) from None
        except (Refused, Malformed) as error:
            # A bad die is the script's own fault, and comes after the action was accepted.
            if move.refused and dice.unused == (move.dice or []):
                return []
            if isinstance(error, Refused):
                raise Failed(
                    _("Refused: {reason}").format(reason=error.refusal.sentence(self.names))
                ) from None
            raise
        if move.refused:
            raise accepted
        return scene.story
