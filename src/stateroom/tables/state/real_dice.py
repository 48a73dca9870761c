"""Real dice. An action that lacks a face waits, stored, and is run again with each face that is entered."""

from typing import Annotated

from msgspec import Meta, Raw, Struct, msgpack

from stateroom.engine import (
    LARGEST_NUMBER,
    MODERATOR,
    N_,
    Action,
    Between,
    Game,
    Malformed,
    Offer,
    Refusal,
    Refused,
    Scene,
    referee,
)
from stateroom.engine.actions import Skip
from stateroom.engine.dice import Dice, OutOfDice, Wanted
from stateroom.engine.library import actions_of, read_action

AWAITING_DICE = Refusal(N_("The table is waiting for the moderator to enter the dice."))


class EnterDice(Action):
    label = N_("Enter the dice")
    faces: Annotated[list[Annotated[int, Meta(ge=1, le=LARGEST_NUMBER)]], Meta(min_length=1, max_length=1000)]


class Pending(Struct):
    by: str
    stored_action: Raw
    question: str
    faces: list[int]
    wanted: Wanted

    @property
    def is_secret(self) -> bool:
        return bool(self.wanted.audience)

    def action(self, game: Game) -> Action:
        return read_action(msgpack.decode(self.stored_action), actions_of(type(game)))

    def offer(self) -> Offer:
        faces = Between(1, self.wanted.sides)
        return Offer(EnterDice, [MODERATOR], {"faces": faces}, f"{self.question} {len(self.faces)}")

    def dice_after(self, answer: EnterDice | Skip, seed: str) -> Dice:
        """Skipping the wait leaves the rest of them to the seed."""
        return Dice(self.faces + answer.faces) if isinstance(answer, EnterDice) else Dice(self.faces, seed)

    def is_open(self, game: Game) -> bool:
        """An adjustment, a deal or someone's leaving may have closed its question, or its need of dice."""
        action, copy = self.action(game), game.copy()
        try:
            offer = referee.offer_for(game, self.by, action, referee.awaited(game))
            referee.carry_out(copy, self.by, action, Scene(copy, Dice(self.faces)))
        except OutOfDice as shortage:
            is_asked = self.question == referee.question_of(offer, game)
            return is_asked and shortage.wanted.sides == self.wanted.sides
        except (Refused, Malformed):
            pass
        return False


def must_wait(offer: Offer) -> bool:
    """No question is settled another way while dice are awaited, or a bad first die could be dodged."""
    return not offer.standing and offer.action not in (EnterDice, Skip)
