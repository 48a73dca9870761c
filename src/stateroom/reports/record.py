"""A table's whole history, read once from the store. Reports are made from it, off the event loop."""

import asyncio
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import copy_context
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from msgspec import Struct, msgpack, structs

from stateroom.engine import Action, Game, Malformed, Measures, Names, Refused, Scene, View, referee
from stateroom.engine.dice import Dice, OutOfDice, Roll
from stateroom.engine.library import actions_of, read_action
from stateroom.store import Attachment, EventRow, StepRow, StoredTable
from stateroom.tables.mail.letters import ADDRESS
from stateroom.tables.mail.outbox import LETTER
from stateroom.tables.rows import FILE, SEEN, snapshot_of
from stateroom.tables.state import codec
from stateroom.tables.state.seating import Move
from stateroom.tables.state.snapshot import Snapshot
from stateroom.tables.story import Entry, audiences, audiences_of, censored, read_entries
from stateroom.tables.table import Table

T = TypeVar("T")

# Python runs one thread at a time, so each further one would only take turns from the tables in play.
_WORKER = ThreadPoolExecutor(1, "reports")
_KEYS = ("token_digest", "knocks")
_LEFT_BEHIND = (FILE, ADDRESS, LETTER, SEEN)
"""Kinds of attachment. The game has its files already."""


class Step(Struct, rename={"number": "step", "actor": "by"}):
    """An archive's log has it under those names."""

    number: int
    at: float
    actor: str
    action: dict[str, Any]
    """As it was sent, to the game or to the table. Step 0 has the table's header."""
    moves: list[Move]
    rolls: list[Roll]


class Play(NamedTuple):
    """An action of the game's, as whoever it counts for, even if the moderator or a deadline made it."""

    step: Step
    by: str
    action: Action


@dataclass
class Record:
    code: str
    now: Snapshot
    step_rows: list[StepRow]
    event_rows: list[EventRow]
    attachments: list[Attachment] = field(default_factory=list)
    """Dispatches, drafts and the like, but never an address or a letter."""

    @property
    def names(self) -> Names:
        return self.now.room.names

    @cached_property
    def own_names(self) -> dict[str, str]:
        return self.now.game.own_names()

    @cached_property
    def steps(self) -> list[Step]:
        """Every one, by its number."""
        return [
            Step(
                *(row.number, row.at, row.actor, msgpack.decode(row.action)),
                msgpack.decode(row.moves, type=list[Move]) if row.moves else [],
                msgpack.decode(row.rolls, type=list[Roll]),
            )
            for row in self.step_rows
        ]

    @cached_property
    def standing(self) -> list[Step]:
        """Those that no rewind undid."""
        return [step for step in self.steps if not self.now.room.is_undone(step.number)]

    @cached_property
    def entries(self) -> list[Entry]:
        """All events and talk, whoever was told them, even if undone. Hidden messages have no words."""
        return censored(read_entries(self.now.game, self.event_rows), self.now.room.hidden)

    def with_room(self, **changes: Any) -> "Record":
        now, room = self.now, structs.replace(self.now.room, **changes)
        return replace(self, now=Snapshot(now.step, room, codec.encode(room), now.game, now.state, now.asked))

    def without_credentials(self) -> "Record":
        """It still says who had a link, since that tells a person from a bot."""
        linked = dict.fromkeys(self.now.room.tokens.values())
        tokens = {str(number): who for number, who in enumerate(linked)}
        bare = self.with_room(tokens=tokens, knocks={}, deputies={}, notified=[])
        bare.attachments = [each for each in self.attachments if not each.kind.startswith(_LEFT_BEHIND)]
        actions = ({key: step.action[key] for key in step.action if key not in _KEYS} for step in self.steps)
        rows = zip(self.step_rows, map(codec.encode, actions), strict=True)
        bare.step_rows = [structs.replace(row, action=action) for row, action in rows]
        return bare

    def game_at(self, step: int) -> Game:
        """A copy of its own, as that step left it."""
        game = self.now.game
        return codec.read_game(type(game), self.step_rows[step].state, game.options, game.files)

    def plays(self) -> Iterator[Play]:
        """Those that stand. Each began from `game_at(step.number - 1)`, and rolled `step.rolls`."""
        known = actions_of(type(self.now.game))
        for step in self.standing:
            for move in step.moves:
                if move.by:
                    yield Play(step, move.by, read_action(move.action, known))

    def story(self, viewer: str | None) -> list[Entry]:
        """The events that stand and that a member, the moderator or a watcher may know, without the talk."""
        known, room = set(audiences(self.now, viewer)), self.now.room
        return [
            entry
            for entry in self.entries
            if not (known.isdisjoint(audiences_of(entry.told)) or room.is_undone(entry.step))
        ]

    @cached_property
    def games_by_round(self) -> dict[int, Game]:
        """As each round left it, from round 0. The step that closed one may have opened the next too."""
        games, reached = dict[int, Game](), 0
        plays = {play.step.number: play for play in self.plays()}
        for step in self.standing:
            if (round := self.rounds[step.number]) > reached:
                games[round - 1] = after = self.game_at(step.number)
                if after.last_finished_round > reached and step.number in plays:
                    games |= self._rounds_passed_in(plays[step.number], after)
                reached = round
        return dict(sorted(games.items())) | {reached: self.now.game}

    def _rounds_passed_in(self, play: Play, after: Game) -> dict[int, Game]:
        """No step stored them, so it is played again. They are lost if a rule has been changed since."""
        game = self.game_at(play.step.number - 1)
        scene = _Witness(game, Dice([roll.face for roll in play.step.rolls]))
        with suppress(Refused, Malformed, OutOfDice):
            referee.carry_out(game, play.by, play.action, scene)
        return scene.passed if game == after else {}

    @cached_property
    def rounds(self) -> list[int]:
        """In which each step left the game, by its number."""
        return [msgpack.decode(codec.unpacked(row.state), type=_Round).round for row in self.step_rows]

    def measures_by_round(self, viewer: str | None) -> dict[int, Measures]:
        """As the viewer may know them. Round 0 has those of the start."""
        return {
            round: View(game, self.now.knower(viewer), ()).measures | {"table.round": round}
            for round, game in self.games_by_round.items()
        }


class _Witness(Scene):
    def __init__(self, game: Game, dice: Dice) -> None:
        super().__init__(game, dice)
        self.passed: dict[int, Game] = {}

    def pass_round(self) -> None:
        self.passed[self._game.round] = self._game.copy()
        super().pass_round()


class _Round(Struct):
    round: int = 0


def left_by(steps: list[StepRow], options: bytes, room: bytes, files: dict[str, bytes]) -> Snapshot:
    """The table after those steps, which are in no store."""
    stored = StoredTable("", "", 0, "", None, options, room, None, steps[-1].number, steps[-1].state)
    return snapshot_of(stored, files)


async def record_of(table: Table) -> Record:
    now = table.now
    attachments = await table.store.attachments_but(table.id, _LEFT_BEHIND)
    return Record(table.code, now, *await table.store.history(table.id, now.step), attachments)


async def aside(work: Callable[..., T], *arguments: object) -> T:
    """Does it off the event loop, in the reader's language."""
    return await asyncio.wrap_future(_WORKER.submit(copy_context().run, work, *arguments))
