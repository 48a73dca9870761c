"""A table at one step. Once saved it never changes, so anyone may read it while the next step is made."""

import hashlib
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import Annotated, Any

from msgspec import Meta, Struct

from stateroom.engine import (
    LARGEST_NUMBER,
    MODERATOR,
    N_,
    Action,
    Between,
    Game,
    Measures,
    Offer,
    Refusal,
    Refused,
    View,
    referee,
)
from stateroom.engine.actions import Skip
from stateroom.engine.view import public_measures
from stateroom.tables.room import Room


class EnterDice(Action):
    label = N_("Enter the dice")
    faces: Annotated[list[Annotated[int, Meta(ge=1, le=LARGEST_NUMBER)]], Meta(min_length=1, max_length=1000)]


class OpenOffer(Struct):
    """An offer, as its taker sees it."""

    do: str
    ask: str
    fields: dict[str, Sequence[Any] | Between]
    awaited: bool


class Snapshot:
    def __init__(self, step: int, room: Room, room_bytes: bytes, game: Game, state: bytes) -> None:
        self.step = step
        self.room, self.room_bytes = room, room_bytes
        self.game, self.state = game, state
        self.asked = referee.awaited(game)
        self.waiting = self.asked
        if pending := room.pending:
            question = f"{pending.ask} {len(pending.faces)}"
            self.waiting = [
                Offer(EnterDice, [MODERATOR], {"faces": Between(1, pending.wanted.sides)}, question)
            ]

    @cached_property
    def public_measures(self) -> Measures:
        return public_measures(self.game)

    @cached_property
    def waiting_for(self) -> list[str]:
        return list(dict.fromkeys(who for offer in self.waiting for who in offer.who))

    def view(self, viewer: str | None) -> View:
        return View(self.game, viewer, self.waiting)

    def ask(self, offer: Offer) -> str:
        return ask_of(offer, self.game, self.room)

    def offers(self, view: View) -> list[OpenOffer]:
        if self.room.paused and view.viewer != MODERATOR:
            return []
        return [
            OpenOffer(offer.action.do(), self.ask(offer), offer.fields, awaited)
            for awaited, offers in ((True, view.awaited), (False, view.optional))
            for offer in offers
            if not self._is_held(offer)
        ]

    def check(self, by: str, action: Action, ask: str | None) -> Offer:
        """The offer that allows this action, as an answer to that question. Otherwise raises `Refused`."""
        pending = self.room.pending
        if pending and by == MODERATOR and isinstance(action, EnterDice):
            offer = self.waiting[0]
        elif pending and any(offer.action is type(action) for offer in self.asked):
            raise Refused(AWAITING_DICE)
        else:
            offer = referee.offer_for(self.game, by, action, self.waiting)
        if self._is_held(offer):
            raise Refused(AWAITING_DICE)
        if ask is not None and ask != self.ask(offer):
            raise Refused(Refusal(N_("That question has closed. Look at what is being asked now.")))
        return offer

    def _is_held(self, offer: Offer) -> bool:
        """No question is settled another way while dice are awaited, or a bad first die could be dodged."""
        return bool(self.room.pending and offer.question) and offer.action not in (EnterDice, Skip)


AWAITING_DICE = Refusal(N_("The table is waiting for the moderator to enter the dice."))


def ask_of(offer: Offer, game: Game, room: Room) -> str:
    """The name of an offer's question. It changes when the question closes, or the table is rewound."""
    return _opaque(len(room.seeds), referee.question_of(offer, game))


@lru_cache(maxsize=4096)
def _opaque(rewinds: int, question: str) -> str:
    return hashlib.blake2s(f"{rewinds} {question}".encode(), digest_size=6).hexdigest()
