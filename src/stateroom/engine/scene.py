"""The rules' only contact with the world: they ask for dice, and tell what happened."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, TypeVar

from stateroom.engine.dice import Dice, Roll, Wanted
from stateroom.engine.events import EVERYONE, AnyTold, Event, Told

if TYPE_CHECKING:
    from stateroom.engine.game import Game


T = TypeVar("T")


class Scene:
    """One action's dice and events."""

    def __init__(self, game: Game, dice: Dice) -> None:
        self._game = game
        self._dice = dice
        self._unshown: dict[str, list[Roll]] = {}
        self.rolls: list[Roll] = []
        self.story: list[AnyTold] = []
        self.new_names: dict[str, str] = {}
        """For seats that play has renamed."""

    def roll(
        self, count: int, purpose: str, seat: str | None = None, *, sides: int = 6, audience: str = EVERYONE
    ) -> int:
        """The total of `count` dice. The purpose and the seat are for whoever throws real ones."""
        return sum(self.faces(count, purpose, seat, sides=sides, audience=audience))

    def faces(
        self, count: int, purpose: str, seat: str | None = None, *, sides: int = 6, audience: str = EVERYONE
    ) -> list[int]:
        first, faces = self._game.rolls.get(audience, 0), []
        unshown = self._unshown.setdefault(audience, [])
        for index in range(count):
            roll = self._dice.roll(Wanted(count - index, sides, purpose, seat, audience), first + index)
            self.rolls.append(roll)
            unshown.append(roll)
            faces.append(roll.face)
        self._game.rolls[audience] = first + count
        return faces

    def pass_round(self) -> None:
        """Goes on to the next round within one action. Reports get the figures of each that is passed so."""
        self._game.round += 1

    def shuffled(self, items: Sequence[T], purpose: str, *, audience: str = EVERYONE) -> list[T]:
        """Each is drawn in turn from those that are left, with a die of as many sides."""
        left = list(items)
        drawn = [
            left.pop(self.roll(1, purpose, sides=len(left), audience=audience) - 1) for _item in items[1:]
        ]
        return drawn + left

    def tell(self, event: Event, *audience: str) -> None:
        """Tells everyone, or only these seats. The dice that were rolled for the first go with it."""
        told = Told(event, self._game.round, tuple(dict.fromkeys(audience)) if audience else ())
        for roll in self._unshown.pop(audience[0] if audience else EVERYONE, ()):
            told.dice.append(roll.face)
            told.by_hand |= roll.by_hand
        self.story.append(told)
