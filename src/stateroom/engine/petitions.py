"""Asking the moderator for what the rules did not foresee. Each game says what her terms can be."""

from collections.abc import Iterable

from stateroom.engine.actions import Action, Data, ModeratorAction
from stateroom.engine.events import Event
from stateroom.engine.limits import MOST_PETITIONS, Prose
from stateroom.engine.refusals import Refused
from stateroom.engine.scene import Scene
from stateroom.engine.words import N_, Aside, SeatId, Term


class RefusePetition(ModeratorAction):
    label = N_("Refuse")
    petition: str
    reason: Prose = ""


class WithdrawPetition(Action):
    label = N_("Withdraw")
    petition: str


class PetitionStep(Term):
    SENT = "sent", N_("{seat} petitions the moderator{aside}.")
    ANSWERED = "answered", N_("The moderator names terms to {seat}{aside}.")
    REFUSED = "refused", N_("The moderator refuses the petition of {seat}{aside}.")
    WITHDRAWN = "withdrawn", N_("{seat} will have no part in it{aside}.")
    ACCEPTED = "accepted", N_("{seat} accepts the terms{aside}.")
    ASKED = "asked", N_("{seat} asks for leave to build{aside}.")


class Petitioned(Event):
    seat: SeatId
    aside: Aside
    step: PetitionStep

    def wording(self) -> str:
        return self.step.text


class Plea(Data):
    """A petition, from its sending until its terms are accepted."""

    seats: list[str]
    text: str = ""
    version: int = 0
    """Counts the terms that have been named, so that nobody accepts others than they read."""

    @property
    def parties(self) -> list[str]:
        return self.seats

    def tell(self, seat: str, words: str, step: PetitionStep, scene: Scene) -> None:
        scene.tell(Petitioned(seat, Aside(words), step), *self.parties)

    def refuse(self, reason: str, scene: Scene) -> None:
        scene.tell(Petitioned(self.seats[0], Aside(reason), PetitionStep.REFUSED), *self.seats)


def check_may_petition(seat: str, wish: str | None, waiting: Iterable[Plea]) -> None:
    if not wish:
        raise Refused(N_("Say what you are asking for."))
    if sum(plea.seats[0] == seat for plea in waiting) >= MOST_PETITIONS:
        raise Refused(N_("Wait for an answer to the petitions that you have sent."))
