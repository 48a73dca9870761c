"""A table at one step. Once saved it never changes, so anyone may read it while the next step is made."""

import hashlib
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from typing import Any

from msgspec import Struct

from stateroom.engine import MODERATOR, N_, Action, Game, Measures, Offer, Ready, Refused, View, referee
from stateroom.engine.view import public_measures
from stateroom.tables.state.real_dice import AWAITING_DICE, EnterDice, Pending, must_wait
from stateroom.tables.state.room import Room

BOTS_TRIES = 2


class OpenOffer(Struct):
    """An offer, as its taker sees it."""

    do: str
    ask: str
    fields: dict[str, Any]
    """Each is `Allowed`, a union for which msgspec cannot make a schema."""
    awaited: bool


class Snapshot:
    def __init__(
        self, step: int, room: Room, room_bytes: bytes, game: Game, state: bytes, asked: list[Offer]
    ) -> None:
        self.step = step
        self.room, self.room_bytes = room, room_bytes
        self.game, self.state = game, state
        self.asked = asked
        self.waiting = [room.pending.offer()] if room.pending else self.asked
        self.waiting_for = list({who: None for offer in self._waiting(None) for who in offer.who})
        """As anyone may know it."""

    @cached_property
    def public_measures(self) -> Measures:
        return public_measures(self.game)

    @cached_property
    def seat_of(self) -> Callable[[str | None], str | None]:
        """As the game's own, but looked up at once."""
        seats: dict[str | None, str] = {
            member: seat.id for seat in self.game.seats for member in seat.members
        }
        return seats.get

    @cached_property
    def invited(self) -> list[Offer]:
        return referee.invited(self.game)

    @cached_property
    def moderators_queue(self) -> list[Offer]:
        """What waits for the moderator, and no automatic one or deadline will settle."""
        offers, is_automatic = [*self.waiting, *self.invited], self.room.settings.automatic
        return [
            offer
            for offer in offers
            if MODERATOR in offer.who
            and (offer.needs_judgement or not (is_automatic or self.is_left_to_the_deadline(offer)))
        ]

    @property
    def dispatch_due(self) -> int | None:
        """The last round that is over, until it is published."""
        round = self.game.last_finished_round
        return round if round and round not in self.room.published else None

    def is_left_to_the_deadline(self, offer: Offer) -> bool:
        room = self.room
        return offer.closes_turn and bool(room.settings.schedule and room.clock and not room.clock.is_out)

    def pending(self, viewer: str | None) -> Pending | None:
        """The real dice that the viewer knows to be awaited. Secret ones hold up nobody else."""
        pending = self.room.pending
        if pending and pending.is_secret and viewer != MODERATOR:
            return pending if self.seat_of(viewer) == pending.wanted.audience else None
        return pending

    def _waiting(self, viewer: str | None) -> list[Offer]:
        if self.room.pending and self.pending(viewer):
            return self.waiting
        # The moderator may still answer for an empty chair.
        return referee.awaited(self.game) if viewer in self.room.chairs else self.asked

    def view(self, viewer: str | None) -> View:
        return View(self.game, viewer, self._waiting(viewer))

    @property
    def shown_seeds(self) -> list[str]:
        """Empty for each that would foretell a die, or betray another table's secret ones."""
        room = self.room
        hidden = len(room.seeds) if not self.game.outcome else 0 if room.debrief else room.borrowed_seeds
        return [""] * hidden + room.seeds[hidden:]

    def knower(self, viewer: str | None) -> str | None:
        """Once the debrief is open, everyone knows of the game what the moderator does."""
        return MODERATOR if self.room.debrief else viewer

    def ask(self, offer: Offer) -> str:
        """The name of an offer's question. It changes when the question closes, or the table is rewound."""
        return _opaque(len(self.room.rewinds), referee.question_of(offer, self.game))

    def has_given_up(self, bot: str, offer: Offer) -> bool:
        return bot in self.room.stumbles and self.room.stumbles[bot].count(self.ask(offer)) >= BOTS_TRIES

    @property
    def stuck_bots(self) -> list[str]:
        offers = (*self.waiting, *self.invited) if self.room.stumbles else ()
        stuck = (bot for offer in offers for bot in offer.who if self.has_given_up(bot, offer))
        return list(dict.fromkeys(stuck))

    def offers(self, view: View) -> list[OpenOffer]:
        if self.room.paused and view.viewer != MODERATOR:
            return []
        pending = self.room.pending and self.pending(view.viewer)
        return [
            OpenOffer(offer.action.do(), self.ask(offer), offer.fields, awaited)
            for awaited, offers in ((True, view.awaited), (False, view.optional))
            for offer in offers
            if not (pending and must_wait(offer))
        ]

    def check(self, by: str, action: Action, ask: str | None) -> Offer:
        """The offer that allows this action, as an answer to that question. Otherwise raises `Refused`."""
        pending = self.pending(by)
        if pending and by == MODERATOR and isinstance(action, EnterDice):
            offer = self.waiting[0]
        elif pending and any(offer.action is type(action) for offer in self.asked):
            raise Refused(AWAITING_DICE)
        else:
            offer = referee.offer_for(self.game, by, action, self._waiting(by))
        if pending and must_wait(offer):
            raise Refused(AWAITING_DICE)
        if ask is not None and ask != self.ask(offer):
            raise Refused(N_("That question has closed. Look at what is being asked now."))
        return offer


def asked_at(room: Room, game: Game) -> list[Offer]:
    """What the table waits for. An empty seat need not say that it is ready, unless all are empty."""
    asked = referee.awaited(game)
    if not (asked and room.chairs) or room.settings.no_devices:
        return asked
    empty = {chair for chair in room.chairs if room.is_filler(chair) and chair not in room.bots}
    held = [seat for seat in game.seats if room.expected_in(seat.id) or not empty.issuperset(seat.members)]
    seated = {member for seat in held for member in seat.members}
    needed = [offer for offer in asked if offer.action is not Ready or seated.intersection(offer.who)]
    closing = (offer for offer in game.optional_offers(MODERATOR) if held and offer.closes_turn)
    return needed or [*closing] or asked


def players_questions(game: Game, asked: Sequence[Offer]) -> list[str]:
    return sorted({referee.question_of(offer, game) for offer in asked if MODERATOR not in offer.who})


@lru_cache(maxsize=4096)
def _opaque(rewinds: int, question: str) -> str:
    return hashlib.blake2s(f"{rewinds} {question}".encode(), digest_size=6).hexdigest()
