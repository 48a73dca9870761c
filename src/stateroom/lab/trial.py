"""A table's settings and its bots. Each game of a trial has a number, from which alone its dice follow."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain, islice
from random import Random

from msgspec import Struct, structs

from stateroom.engine import MODERATOR, Action, Game, Malformed, Refused, Scene, View, _, referee
from stateroom.engine.actions import Adjust, Skip
from stateroom.engine.bots import Moves, best_bot, bot_called, play_out
from stateroom.engine.dice import Dice
from stateroom.engine.game import Bot
from stateroom.engine.header import Header
from stateroom.engine.library import convert
from stateroom.lab.tally import FAULTS_KEPT, POWERS, Fault, Tally

USUAL_ROUNDS = 20
"""For a game with no set end."""
EVERY_SEAT = "*"

Bots = str | Bot | Mapping[str, str | Bot]
"""One for every seat. Or one for each seat's id, for `moderator`, and under `*` for the other seats."""


class Trial(Struct):
    header: Header
    game: Game
    """Before its start. It is laid out once, since that may mean drawing a map."""
    names: dict[str, str]
    """What people call each seat."""
    bots: dict[str, Bot]
    bot_names: dict[str, str]
    """Both by seat, with the moderator."""
    seed: str
    measures: Sequence[str]
    adjustments: list[Adjust]
    """The options that name a measure, such as `table.upkeep`. The moderator sets them as play starts."""

    @classmethod
    def of(cls, header: Header, bots: Bots, seed: str, measures: Sequence[str] = ()) -> "Trial":
        options = {name: value for name, value in header.options.items() if "." not in name}
        adjustments = [
            convert({"measure": name, "to": value}, Adjust)
            for name, value in header.options.items()
            if name not in options
        ]
        header = structs.replace(header, options=options)
        game, _names = header.lay_out()
        endless = {} if game.last_round else {"rounds": USUAL_ROUNDS}
        header = structs.replace(header.staffed(), options=options | endless)
        game, names = header.ready()
        written = {game.seat_of(who) or who: bot for who, bot in header.settings().bots.items()}
        asked = bots if isinstance(bots, Mapping) else {EVERY_SEAT: bots}
        chosen = _choose(game, asked if EVERY_SEAT in asked else {**written, **asked})
        trial = cls(
            header,
            game,
            {seat: names.seat(seat) for seat in names.seats},
            {seat: bot_called(game, bot) if isinstance(bot, str) else bot for seat, bot in chosen.items()},
            {seat: str(getattr(bot, "__name__", bot)) for seat, bot in chosen.items()},
            seed,
            measures,
            adjustments,
        )
        if adjustments:  # one that is refused is no fault of the game's, so it is found before any is counted
            list(islice(trial._play(game.copy(), 1), 1 + len(adjustments)))
        return trial

    def bot(self, view: View, rng: Random) -> Action:
        return self.bots[view.seat or MODERATOR](view, rng)

    def tally(self, numbers: range) -> Tally:
        tally = Tally(games=len(numbers))
        for number in numbers:
            try:
                self._count(number, tally)
            except Exception as error:
                if len(tally.faults) < FAULTS_KEPT:
                    tally.faults.append(Fault(number, f"{type(error).__name__}: {error}"[:300]))
        return tally

    def script(self, number: int) -> bytes:
        """That game, for `stateroom play`. After a fault, its last step is the one that met it."""
        from stateroom.engine.script_text import script_text, step_of

        game, moves, expected = self.game.copy(), Moves(), None
        with suppress(Exception):
            for _scene in self._play(game, number, moves):
                pass
            expected = View(game, MODERATOR, ()).measures
        try:
            referee.awaited(game), referee.invited(game)
        except Exception:  # a script asks for the offers only when someone acts
            moves.append((MODERATOR, Skip()))
        header = structs.replace(self.header, seed=self._seed_of(number))
        return script_text(header, (step_of(*move) for move in moves), expected)

    def _count(self, number: int, tally: Tally) -> None:
        game = self.game.copy()
        scenes = self._play(game, number)
        next(scenes)
        tally.actions += 1
        roles = {seat.id: role for seat in game.seats if (role := game.role_of(seat.id))}
        for _scene in scenes:
            tally.actions += 1
        assert game.outcome
        seconds = sum(map(game.seconds_of_round, range(1, game.round + 1)))
        measures = View(game, MODERATOR, ()).measures if self.measures else {}
        tally.endings[game.outcome.ending] += 1
        tally.wins.update(game.outcome.winners)
        tally.roles.update(roles.values())
        tally.role_wins.update(roles[seat] for seat in game.outcome.winners if seat in roles)
        tally.rounds[game.round] += 1
        tally.minutes[round(seconds / 60)] += 1
        for name, value in measures.items():
            if isinstance(value, int) and any(is_called(name, each) for each in self.measures):
                tally.powers.update({(name, power): value**power for power in POWERS})

    def _play(self, game: Game, number: int, moves: Moves | None = None) -> Iterator[Scene]:
        scenes = play_out(game, self.bot, seed := self._seed_of(number), moves)
        return chain(islice(scenes, 1), self._adjust(game, Dice(seed=seed), moves), scenes)

    def _adjust(self, game: Game, dice: Dice, moves: Moves | None) -> Iterator[Scene]:
        for action in self.adjustments:
            if moves is not None:
                moves.append((MODERATOR, action))
            try:
                referee.act(game, MODERATOR, action, scene := Scene(game, dice))
            except Refused:
                message = _("{name} cannot be set to {value} as play starts. See `stateroom games {game}`.")
                name, value = action.measure[:60], action.to
                raise Malformed(message.format(name=name, value=value, game=self.header.game)) from None
            yield scene

    def _seed_of(self, number: int) -> str:
        return f"{self.seed}/{number}"


def is_called(measure: str, name: str) -> bool:
    """`north.points` is called that, and `points`."""
    return name in (measure, measure.partition(".")[2])


def _choose(game: Game, asked: Mapping[str, str | Bot]) -> dict[str, str | Bot]:
    """The moderator is the automatic one, as at a real table, unless another is asked for."""
    best = best_bot(type(game))
    chosen = {seat.id: asked.get(EVERY_SEAT, best) for seat in game.seats} | {MODERATOR: best}
    for seat in asked:
        if seat not in (*chosen, EVERY_SEAT):
            message = _("There is no seat called {name!r}. Seats: {seats}.")
            raise Malformed(message.format(name=seat[:60], seats=", ".join(chosen)))
    return {seat: asked.get(seat, bot) for seat, bot in chosen.items()}
