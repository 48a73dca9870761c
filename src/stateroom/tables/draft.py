"""The next step, while it is being made. It works on copies, so a fault or a refusal leaves no trace."""

from functools import cached_property
from itertools import count

from msgspec import Raw, msgpack

from stateroom.engine import MODERATOR, N_, Action, Refusal, Refused, Scene, Seat, _, referee
from stateroom.engine.actions import Malformed, Skip, Start
from stateroom.engine.bots import best_bot
from stateroom.engine.dice import Dice, OutOfDice
from stateroom.engine.library import actions_of, read_action
from stateroom.tables import codec
from stateroom.tables.room import Pending, Room
from stateroom.tables.snapshot import AWAITING_DICE, EnterDice, Snapshot, ask_of


class TableAction(Action):
    """An action on the table itself, the same for every game. Unless it says so, only the moderator's."""

    def permitted(self, draft: "Draft") -> bool:
        return draft.by == MODERATOR

    def apply(self, draft: "Draft") -> None:
        raise NotImplementedError


class Draft:
    def __init__(self, before: Snapshot, by: str, ask: str | None, earlier: bytes | None = None) -> None:
        self.before, self.by, self.ask = before, by, ask
        self.earlier = earlier
        """The state to which a rewind goes back."""
        self.awaits_dice = False
        self.begin(before.state, Dice(seed=before.room.seeds[-1]))

    def begin(self, state: bytes, dice: Dice) -> None:
        self.game = codec.read_game(type(self.before.game), state)
        self.scene = Scene(self.game, dice)

    @cached_property
    def room(self) -> Room:
        """A copy to change. Most steps never ask for it, and so never write it."""
        return codec.read_room(self.before.room_bytes)

    def perform(self, action: Action) -> Snapshot:
        if not isinstance(action, TableAction):
            if self.before.room.paused and self.by != MODERATOR:
                raise Refused(Refusal(N_("The game is paused.")))
            self.play(self.by, action)
        elif action.permitted(self):
            action.apply(self)
        else:
            raise Refused(Refusal(N_("Only the moderator may do that now.")))
        if self.before.room.pending and not self._still_pending():
            self.room.pending = None
        if self.before.room.paused and not self.game.playing:
            self.room.paused = False
        changed = "room" in vars(self)
        room = (self.room, codec.encode(self.room)) if changed else (self.before.room, self.before.room_bytes)
        return Snapshot(self.before.step + 1, *room, self.game, codec.encode(self.game))

    def play(self, by: str, action: Action) -> None:
        """An action of the game's."""
        before, room = self.before, self.before.room
        ask = before.ask(before.check(by, action, self.ask))
        if (pending := room.pending) and isinstance(action, EnterDice | Skip):
            # Skipping the wait for real dice leaves the rest of them to the seed.
            faces = pending.faces + (action.faces if isinstance(action, EnterDice) else [])
            dice = Dice(faces, None if isinstance(action, EnterDice) else room.seeds[-1])
            self.room.pending = None
            self._run(pending.by, self._action_of(pending), pending.ask, dice)
        else:
            self._run(by, action, ask, Dice(seed=None if room.settings.real_dice else room.seeds[-1]))

    def _run(self, by: str, action: Action, ask: str, dice: Dice) -> None:
        faces = list(dice.unused)
        self.scene = Scene(self.game, dice)
        if isinstance(action, Start):
            self.fill_with_bots()
        try:
            referee.carry_out(self.game, by, action, self.scene)
        except OutOfDice as shortage:
            if self.room.pending:
                raise Refused(AWAITING_DICE) from None
            self.begin(self.before.state, dice)
            self.room.pending = Pending(by, Raw(codec.encode(action)), ask, faces, shortage.wanted)
            self.awaits_dice = True
        if dice.unused:
            raise Malformed(_("That is more dice than this roll needs."))

    def _action_of(self, pending: Pending) -> Action:
        return read_action(msgpack.decode(pending.action), actions_of(type(self.game)))

    def _still_pending(self) -> bool:
        """Whether its question is still open, after an adjustment or the like."""
        pending = self.room.pending
        if not pending:
            return False
        try:
            offer = referee.offer_for(
                self.game, pending.by, self._action_of(pending), referee.awaited(self.game)
            )
        except Refused:
            return False
        return pending.ask == ask_of(offer, self.game, self.room)

    def seat(self, seat: str) -> Seat:
        for candidate in self.game.seats:
            if candidate.id == seat:
                return candidate
        raise Refused(Refusal(N_("There is no such seat.")))

    def new_member(self, name: str) -> str:
        names = self.room.names
        member = numbered("m{number}", {*names.members, *names.seats})
        names.members[member] = name
        return member

    def new_bot(self, bot: str) -> str:
        member = self.new_member(numbered(_("Bot {number}"), set(self.room.names.members.values())))
        self.room.bots[member] = bot
        return member

    def fill_with_bots(self) -> None:
        for seat in self.game.seats:
            size = seat.team_size()
            if len(seat.members) < size.fewest:
                places = range(len(seat.members), size.of_bots)
                seat.members += [self.new_bot(best_bot(type(self.game))) for _place in places]
        if not self.game.round:
            self.game.prepare()

    def reseated(self) -> None:
        """Tells the game that people have come, gone or moved. In play, no seat is left short."""
        if self.game.playing:
            self.fill_with_bots()
            self.game.reseated(self.scene)
        elif not self.game.round:
            self.game.prepare()


def numbered(pattern: str, taken: set[str]) -> str:
    """The pattern with the lowest number that is not taken."""
    return next(name for number in count(1) if (name := pattern.format(number=number)) not in taken)
