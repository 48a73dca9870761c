"""A game to play from Python. As in a script, nothing happens by itself."""

from collections.abc import Mapping, Sequence
from copy import copy
from random import Random
from typing import Any, Self

from msgspec import to_builtins

from stateroom.engine import referee
from stateroom.engine.actions import Action, Start
from stateroom.engine.bots import best_bot, bot_called, play_out
from stateroom.engine.dice import Dice, new_seed
from stateroom.engine.events import AnyTold
from stateroom.engine.game import MODERATOR, Bot, Measures, Outcome
from stateroom.engine.header import Seats, header_of
from stateroom.engine.library import convert
from stateroom.engine.offers import Offer
from stateroom.engine.refusals import Malformed
from stateroom.engine.scene import Scene
from stateroom.engine.script_text import script_text, step_of
from stateroom.engine.step import check_present, take_step
from stateroom.engine.view import View
from stateroom.engine.words import _


class Match:
    """One game, with its dice and its history. `game` is its whole state, secrets and all."""

    def __init__(
        self,
        game: str,
        seats: Seats | None = None,
        options: Mapping[str, Any] | None = None,
        *,
        seed: int | str | None = None,
        start: bool = True,
    ) -> None:
        header = header_of(game, options, seats)
        self.header = header if isinstance(seats, Sequence) else header.staffed()
        self.game, self.names = self.header.ready()
        self.seed = new_seed() if seed is None else str(seed)
        self.history: list[dict[str, Any]] = []
        """Each accepted action, as a script's step."""
        self.story: list[AnyTold] = []
        if start:
            self.act(MODERATOR, Start())

    def __repr__(self) -> str:
        state = self.outcome.ending if self.outcome else f"round {self.game.round}"
        return f"<Match of {self.header.game}, {state}>"

    @property
    def outcome(self) -> Outcome | None:
        return self.game.outcome

    @property
    def members(self) -> list[str]:
        return [member for seat in self.game.seats for member in seat.members]

    @property
    def measures(self) -> Measures:
        """As the moderator sees them."""
        return View(self.game, MODERATOR, ()).measures

    def view(self, viewer: str | None = None) -> View:
        """What a member, the moderator or a watcher (None) may know. Ask again after each action."""
        if viewer is not None:
            check_present(self.game, viewer)
        return View(self.game, viewer, referee.awaited(self.game))

    def offers(self, who: str | None = None) -> list[Offer]:
        """What the table is waiting for, or else all that this person may do."""
        if who is None:
            return referee.awaited(self.game)
        view = self.view(who)
        return view.awaited + view.optional

    def sentences(self, viewer: str | None = None) -> list[str]:
        """The story so far, as the viewer has been told it."""
        seat = self.view(viewer).seat
        return [
            told.event.sentence(self.names)
            for told in self.story
            if not told.audience or seat in told.audience or viewer == MODERATOR
        ]

    def act(
        self, by: str, action: Action | str, /, *, dice: Sequence[int] | None = None, **fields: Any
    ) -> list[AnyTold]:
        """Returns what happened. After `Refused` or `Malformed`, nothing has changed.

        `dice` are exactly those that it rolls, in place of the seed's.
        """
        written = {"do": action} if isinstance(action, str) else to_builtins(action)
        written |= {name.removesuffix("_"): to_builtins(value) for name, value in fields.items()}
        rolled = Dice(seed=self.seed) if dice is None else Dice(convert(dice, list[int]))
        before = self.game if dice is None else self.game.copy()
        try:
            action, scene = take_step(self.game, by, written, rolled)
        except Malformed as error:
            self.game = before  # the rules may have changed it by the time that the dice prove wrong
            raise Malformed(str(error)) from None
        self._record(by, action, scene)
        return scene.story

    def finish(self, bot: str | Bot | None = None) -> Outcome:
        """A bot plays every seat to the end. By default it is the game's best, which also moderates."""
        game, moves = self.game, list[tuple[str, Action]]()
        if not (game.last_round or game.outcome):
            raise Malformed(_("This game has no set end. Give it the option `rounds`."))
        best = bot_called(game, best_bot(type(game)))
        player = bot_called(game, bot) if isinstance(bot, str) else bot or best

        def choose(view: View, rng: Random) -> Action:
            return (player if view.seat else best)(view, rng)

        for scene in play_out(game, choose, self.seed, moves):
            self._record(*moves.pop(), scene)
        assert game.outcome
        return game.outcome

    def copy(self, seed: int | str | None = None) -> Self:
        """Its dice are new, so it foretells nothing, unless it is given this one's `seed`."""
        twin = copy(self)
        twin.game, twin.history, twin.story = self.game.copy(), [*self.history], [*self.story]
        twin.seed = new_seed() if seed is None else str(seed)
        return twin

    def script(self) -> str:
        """The game so far, for `stateroom play`, which checks that it comes to the same measures."""
        return script_text(self.header, self.history, self.measures).decode()

    def _record(self, by: str, action: Action, scene: Scene) -> None:
        faces = [roll.face for roll in scene.rolls]
        self.history.append(step_of(by, action) | ({"dice": faces} if faces else {}))
        self.story += scene.story
