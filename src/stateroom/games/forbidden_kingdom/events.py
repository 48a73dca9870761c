"""What happens. Deeds are told in the past tense, which suits a faction's name in the singular or plural."""

from stateroom.engine import N_, Event, MemberId, SeatId, Text
from stateroom.games.forbidden_kingdom.printed import Phase, Position
from stateroom.games.forbidden_kingdom.scenario import Choice


class PhaseOpened(Event):
    round: int
    phase: Phase

    def wording(self) -> str:
        return {
            Phase.STRATEGY: N_("Round {round}. Each faction reads its brief and makes its plans."),
            Phase.NEGOTIATION: N_("The factions meet to bargain. No promise is binding."),
            Phase.VOTING: N_("The secret ballot is open."),
            Phase.EVENT: N_("Each faction now rolls for the track in its corner."),
        }[self.phase]


class Promised(Event):
    text = N_("{seat} promised {to} to vote {choice} on issue {issue} of round {round}.")
    seat: SeatId
    to: SeatId
    round: int
    issue: int
    choice: Choice

    @property
    def subject(self) -> tuple[str, str, int, int]:
        return self.seat, self.to, self.round, self.issue


class BallotSet(Event):
    text = N_("{member} set the ballot of {seat} to {choices}.")
    member: MemberId
    seat: SeatId
    choices: list[Choice]


class Decided(Event):
    beats = 4
    issue: int
    choice: Choice
    policy: Text
    defied: bool

    def wording(self) -> str:
        if self.defied:
            return N_("Issue {issue}: every vote defied the Party. {policy}.")
        return N_("Issue {issue}: the Party’s line won. {policy}.")


class Moved(Event):
    seat: SeatId
    to: Position
    advanced: bool
    stayed: bool = False

    def wording(self) -> str:
        if self.stayed:
            return N_("{seat} stayed in the Inner Circle.")
        if self.to is Position.DISGRACE:
            return N_("{seat} fell into disgrace.")
        if self.to is Position.INNER_CIRCLE:
            return N_("{seat} won a place in the Inner Circle.")
        return N_("{seat} advanced to {to}.") if self.advanced else N_("{seat} stepped back to {to}.")


class TrackMoved(Event):
    track: Text
    change: int
    level: int

    def wording(self) -> str:
        return N_("{track} rose to {level}.") if self.change > 0 else N_("{track} fell to {level}.")


class Rolled(TrackMoved):
    beats = 2
    seat: SeatId

    def wording(self) -> str:
        if self.change > 0:
            return N_("{seat} rolled, and {track} rose to {level}.")
        if self.change < 0:
            return N_("{seat} rolled, and {track} fell to {level}.")
        return N_("{seat} rolled, and {track} stayed at {level}.")


class Rehabilitated(Event):
    text = N_("{seat} returned from disgrace.")
    seat: SeatId
