"""What can happen. All of it is public."""

from msgspec import Struct

from stateroom.engine import N_, Count, Event, MemberId, Names, SeatId, Term
from stateroom.games.government.printed import NOTHING, Effect, Form, Happening, Office, Policy


class Plan(Struct, frozen=True, omit_defaults=True):
    """A policy, with its target if it takes one."""

    policy: Policy
    target: SeatId | None = None

    def sentence(self, names: Names) -> str:
        return names.fill(N_("{policy}: {target}"), self) if self.target else self.policy.label


class RoundBegan(Event):
    text = N_("Round {round} begins.")
    minor = True
    round: int


class LastRound(Event):
    text = N_("This is the last round!")


class Converted(Event):
    text = N_("{seat} has a new form of government: {form}.")
    seat: SeatId
    form: Form


class ElectionOpened(Event):
    text = N_("{seat} is electing its {office}.")
    minor = True
    seat: SeatId
    office: Office


class RunOff(Event):
    text = N_(
        "No majority in {seat}: the best had {votes} of {cast}, {needed} needed. Run-off: {candidates}."
    )
    seat: SeatId
    candidates: list[MemberId]
    votes: int
    cast: int
    needed: int


class Elected(Event):
    seat: SeatId
    member: MemberId
    office: Office
    count: Count

    def wording(self) -> str:
        if self.count.carried:
            return N_("{seat} elects {member} as {office}: {count}.")
        return N_("{member} becomes {office} of {seat} without a majority: {count}.")


class Befell(Event):
    seat: SeatId
    happening: Happening
    effect: Effect

    def wording(self) -> str:
        if self.effect != NOTHING or self.happening is Happening.NOTHING:
            return N_("{happening} in {seat}: {effect}.")
        if self.happening is Happening.TERROR:
            return N_("{happening} in {seat}, but technology cannot fall below 1.")
        return N_("{happening} in {seat}, but a Utopia’s points do not change.")


class Proposed(Event):
    text = N_("{member} proposes “{plan}” in {seat}.")
    minor = True
    seat: SeatId
    member: MemberId
    plan: Plan


class Voted(Event):
    seat: SeatId
    plan: Plan
    count: Count

    def wording(self) -> str:
        if self.seat == self.plan.target:
            return N_("{seat} votes on becoming a state: {count}.")
        if self.count.carried:
            return N_("{seat} carries “{plan}”: {count}.")
        return N_("{seat} rejects “{plan}”: {count}.")


class Signed(Event):
    text = N_("The president of {seat} signs it.")
    seat: SeatId


class Vetoed(Event):
    text = N_("President {member} of {seat} vetoes it.")
    seat: SeatId
    member: MemberId


class OverrideVoted(Event):
    seat: SeatId
    count: Count

    def wording(self) -> str:
        if self.count.carried:
            return N_("{seat} overrides the veto: {count}.")
        return N_("The veto stands in {seat}: {count}.")


class Deadlocked(Event):
    text = N_("Three motions have failed, and {seat} loses its turn.")
    seat: SeatId


class MotionLapsed(Event):
    text = N_("“{plan}” is no longer possible, so {seat} chooses again.")
    seat: SeatId
    plan: Plan


class Passed(Event):
    text = N_("{seat} passes.")
    seat: SeatId


class Tried(Event):
    text = N_("{seat} tries “{plan}”: {effect}.")
    seat: SeatId
    plan: Plan
    effect: Effect


class Victor(Term):
    AGGRESSOR = "aggressor", N_("victory")
    NEITHER = "neither", N_("stalemate")
    DEFENDER = "defender", N_("defeat")


class Strength(Struct, frozen=True):
    dice: int
    tech: int

    @property
    def total(self) -> int:
        return self.dice * self.tech

    @property
    def label(self) -> str:
        return f"{self.total} ({self.dice}×{self.tech})" if self.tech > 1 else str(self.total)


class Fought(Event):
    aggressor: SeatId
    defender: SeatId
    attack: Strength
    defence: Strength
    victor: Victor
    rebellion: bool

    def wording(self) -> str:
        if self.victor is Victor.NEITHER:
            return N_(
                "{aggressor} and {defender} fight to a stalemate, {attack} to {defence}. The war goes on."
            )
        if self.victor is Victor.DEFENDER:
            return N_("{defender} beats off {aggressor}, {defence} to {attack}.")
        if self.rebellion:
            return N_("{aggressor} throws off {defender}, {attack} to {defence}, and is free!")
        return N_("{aggressor} conquers {defender}, {attack} to {defence}.")


class MarchedIn(Event):
    text = N_("{seat} marches into {target}, and nobody resists.")
    seat: SeatId
    target: SeatId


class StatehoodOffered(Event):
    text = N_("{seat} invites {target} to become one of its states.")
    seat: SeatId
    target: SeatId


class StatehoodAnswered(Event):
    momentous = True
    seat: SeatId
    target: SeatId
    accepted: bool

    def wording(self) -> str:
        return (
            N_("{target} is now a state of {seat}.")
            if self.accepted
            else N_("{target} declines to join {seat}.")
        )


class ReachedUtopia(Event):
    text = N_("{seat} has reached Utopia!")
    momentous = True
    seat: SeatId


class Collapsed(Event):
    text = N_("{seat} collapses into anarchy.")
    momentous = True
    seat: SeatId


class Freed(Event):
    text = N_("{seat} is free again.")
    seat: SeatId
