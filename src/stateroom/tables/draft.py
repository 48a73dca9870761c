"""The next step, while it is being made. It works on copies, so a fault or a refusal leaves no trace."""

import time
from collections.abc import Sequence

from msgspec import Raw, Struct, structs, to_builtins

from stateroom.engine import MODERATOR, N_, Action, Offer, Refused, Scene, _, referee
from stateroom.engine.actions import Skip, Start
from stateroom.engine.dice import Dice, OutOfDice
from stateroom.engine.limits import STATE_BYTES
from stateroom.engine.refusals import Malformed
from stateroom.engine.words import visible
from stateroom.tables.mail.letters import Letter
from stateroom.tables.state import codec
from stateroom.tables.state.clock import Clock, deadline_at
from stateroom.tables.state.real_dice import AWAITING_DICE, EnterDice, Pending
from stateroom.tables.state.room import Room
from stateroom.tables.state.seating import Move, Seating
from stateroom.tables.state.snapshot import Snapshot, asked_at, players_questions


class TableAction(Action):
    """An action on the table itself, the same for every game. Unless it says so, only the moderator's."""

    def permitted(self, draft: "Draft") -> bool:
        return draft.by == MODERATOR

    def apply(self, draft: "Draft") -> None:
        raise NotImplementedError


class Sent(Struct):
    """An action, with what came with it."""

    by: str
    action: Action
    ask: str | None = None
    key: str | None = None
    """Of its receipt."""
    files: dict[str, bytes] = {}
    in_person: bool = True
    """No bot or clock sent it."""


class Draft:
    def __init__(self, before: Snapshot, sent: Sent, earlier: bytes | None = None) -> None:
        self.before, self.sent, self.by, self.ask = before, sent, sent.by, sent.ask
        self.earlier = earlier
        """The state to which a rewind goes back."""
        self._files = before.game.files | sent.files if sent.files else before.game.files
        self.awaits_dice = False
        self.moves: list[Move] = []
        self.letters: list[Letter] = []
        self.attachments: dict[tuple[str, str], bytes | None] = {}
        """By their kind and name. None removes one."""
        self.now = time.time()
        self._room: Room | None = None
        self.begin(Dice(seed=before.room.seeds[-1]))

    def begin(self, dice: Dice, state: bytes | None = None) -> None:
        """From that earlier state, or else from the table's."""
        before = self.before
        if isinstance(self.sent.action, (TableAction, Start)):  # only these may change the seats
            state = state or before.state
            self.game = codec.read_game(type(before.game), state, before.game.options, self._files)
        else:
            self.game = before.game.copy()
            self.game.files = self._files
        self.scene = Scene(self.game, dice)

    @property
    def room(self) -> Room:
        """A copy to change. Most steps never ask for it, and so never write it."""
        self._room = self._room or codec.read_room(self.before.room_bytes)
        return self._room

    @property
    def seating(self) -> Seating:
        return Seating(self.room, self.game, self.scene, self.moves)

    def perform(self) -> Snapshot:
        before, action = self.before, self.sent.action
        if not isinstance(action, TableAction):
            if before.room.paused and self.by != MODERATOR:
                raise Refused(N_("The game is paused."))
            self.play(self.by, action)
        elif action.permitted(self):
            action.apply(self)
        else:
            raise Refused(N_("Only the moderator may do that now."))
        if before.room.pending and self.room.pending and not self.room.pending.is_open(self.game):
            self.room.pending = None
        if before.room.paused and not self.game.playing:
            self.room.paused = False
        for seat, name in self.scene.new_names.items():
            taken = {
                before.room.names.seat(each.id).casefold() for each in self.game.seats if each.id != seat
            }
            if visible(name).casefold() not in {"", *taken}:
                self.room.names.seats[seat] = visible(name)
        asked = asked_at(self._room or before.room, self.game)
        self._wind_clock(self._room or before.room, asked)
        room = (self._room, codec.encode(self._room)) if self._room else (before.room, before.room_bytes)
        state = codec.write_game(self.game)
        # The moderator must always be able to move play on, or to end it.
        if len(state) > STATE_BYTES and self.by != MODERATOR:
            raise Refused(N_("This game has grown as large as it may."))
        return Snapshot(before.step + 1, *room, self.game, state, asked)

    def _wind_clock(self, room: Room, asked: Sequence[Offer]) -> None:
        """Each new wait for players gets a new clock, which stands still while they cannot act."""
        schedule = room.settings.schedule
        if not ((clock := room.clock or room.idle_clock) or room.settings.clocks or schedule):
            return
        questions = players_questions(self.game, asked)
        is_closing = schedule and not questions and any(offer.closes_turn for offer in asked)
        if (questions or is_closing) and not (clock and set(questions) <= set(clock.questions)):
            clock = self._new_clock(room, questions)
        if clock:
            is_held_up = room.paused or (room.pending and not (room.pending.is_secret or schedule))
            is_running = (questions or is_closing) and not is_held_up
            clock = clock.running(self.now) if is_running else clock.stopped(self.now)
        if clock and schedule:
            clock = structs.replace(clock, closes=clock.closing(schedule, self.now) if is_closing else None)
        clocks = (clock, None) if questions or is_closing else (None, clock)
        if clocks != (room.clock, room.idle_clock):
            self.room.clock, self.room.idle_clock = clocks

    def _new_clock(self, room: Room, questions: list[str]) -> Clock | None:
        if schedule := room.settings.schedule:
            is_first = not self.before.game.round or schedule != self.before.room.settings.schedule
            return deadline_at(schedule.deadline(self.now, is_first), questions, self.now)
        seconds = self.game.seconds_allowed() or room.settings.seconds
        return Clock(questions, seconds, seconds) if room.settings.clocks else None

    def play(self, by: str, action: Action) -> None:
        """An action of the game's."""
        room, seed = self.before.room, self.before.room.seeds[-1]
        question = referee.question_of(self.before.check(by, action, self.ask), self.game)
        if isinstance(action, Start):
            self.seating.settle(starting=True)
        if (pending := room.pending) and isinstance(action, EnterDice | Skip):
            self.room.pending = None
            self._run(
                pending.by, pending.action(self.game), pending.question, pending.dice_after(action, seed)
            )
        else:
            # What is drawn before play, such as a board, is the computer's: nobody owns a die of 21 sides.
            by_hand = room.settings.real_dice and self.game.playing
            self._run(by, action, question, Dice(seed=None if by_hand else seed))

    def _run(self, by: str, action: Action, question: str, dice: Dice) -> None:
        faces = list(dice.unused)
        self.scene = Scene(self.game, dice)
        # First, so that a fault in the rules can be traced to it.
        self.moves.append(Move(by, to_builtins(action), files=list(self.sent.files)))
        try:
            referee.carry_out(self.game, by, action, self.scene)
        except OutOfDice as shortage:
            if self.room.pending:
                raise Refused(AWAITING_DICE) from None
            self.moves.pop()
            self.begin(dice)
            self.room.pending = Pending(by, Raw(codec.encode(action)), question, faces, shortage.wanted)
            self.awaits_dice = True
        if dice.unused:
            raise Malformed(_("That is more dice than this roll needs."))
