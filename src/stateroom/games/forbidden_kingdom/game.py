"""Forbidden Kingdom as the engine sees it."""

from collections.abc import Iterable

from stateroom.engine import N_, Action, Advance, Allowed, Between, Measures, Offer, Ready, Refusal, Scene
from stateroom.games.forbidden_kingdom import actions, knowledge, offers, refusals, rounds
from stateroom.games.forbidden_kingdom.bots import loyal, sensible
from stateroom.games.forbidden_kingdom.events import BallotSet, Promised
from stateroom.games.forbidden_kingdom.printed import COLLAPSE, CORNERS, TOP, TRACKS, Phase
from stateroom.games.forbidden_kingdom.state import State


class ForbiddenKingdom(State):
    title = N_("Forbidden Kingdom")
    blurb = N_("Four factions rise by obeying the Party. To save the country, they may all have to defy it.")
    fixed_seats = tuple(CORNERS)
    seat_counts = range(4, 5)
    minutes = (30, 90)
    short_options = {}
    shared_actions = (Advance, Ready)
    bots = {"sensible": sensible, "loyal": loyal}
    labels = {
        "scenario": N_("Scenario"),
        "scenarios": N_("Scenarios"),
        "authors_clocks": N_(
            "Use the author’s clocks instead: 5 minutes to plan and 15 to negotiate, each round"
        ),
        "position": N_("Position"),
        "ready": N_("Ready"),
        "voted": N_("Has voted"),
        "ballot": N_("Ballot"),
        "loyal": N_("Loyal bot"),
        "seat_name": N_("Faction’s name"),
        "party_rule": N_("The Party holds on to power"),
        "regime_change": N_("The regime falls"),
    }

    def prepare(self) -> None:
        self.options = self.options.written_out()

    def own_names(self) -> dict[str, str]:
        factions = {seat: getattr(self.scenario.factions, seat).name for seat in CORNERS}
        return factions | {track: self.track_name(track) for track in TRACKS}

    def start(self, scene: Scene) -> None:
        rounds.open_phase(self, Phase.STRATEGY, scene)

    def offers(self) -> Iterable[Offer]:
        return offers.awaited(self)

    def optional_offers(self, who: str) -> Iterable[Offer]:
        return offers.optional(self, who)

    def invitations(self) -> Iterable[Offer]:
        return offers.invitations(self)

    def why_not(self, by: str, action: Action) -> Refusal | None:
        return refusals.why_not(self, by, action)

    def seconds_allowed(self) -> int | None:
        return self.options.seconds_for(self.phase, self.round) if self.phase else None

    def seconds_of_round(self, round: int) -> int:
        phases = [phase for phase in Phase if phase is not Phase.EVENT or round != self.last_round]
        return sum(self.options.seconds_for(phase, round) for phase in phases)

    def apply(self, by: str, action: Action, scene: Scene) -> None:
        seat = str(self.seat_of(by))
        match action:
            case Advance() | actions.Tally():
                self.skip(scene)
            case Ready():
                action.mark(seat, self.ready)
            case actions.Promise(round, issue, choice, to):
                for faction in dict.fromkeys(to):
                    scene.tell(new := Promised(seat, faction, round, issue, choice), seat, faction)
                    self.promises = [*(old for old in self.promises if old.subject != new.subject), new]
            case actions.Ballot(choices):
                self.cast[seat] = BallotSet(by, seat, choices)
                scene.tell(self.cast[seat], seat)
            case actions.Roll():
                rounds.roll(self, seat, scene)

    def skip(self, scene: Scene) -> None:
        match self.phase:
            case Phase.STRATEGY:
                rounds.open_phase(self, Phase.NEGOTIATION, scene)
            case Phase.NEGOTIATION:
                rounds.open_phase(self, Phase.VOTING, scene)
            case Phase.VOTING:
                rounds.tally(self, scene)
            case Phase.EVENT:  # waiting out the clock must not spare a faction its die
                for seat in [seat for seat in CORNERS if seat not in self.results[-1].dice]:
                    rounds.roll(self, seat, scene)

    def end(self, scene: Scene) -> None:
        rounds.end_game(self, scene)

    def adjustable(self) -> dict[str, Allowed]:
        return {f"table.{track}": Between(COLLAPSE, TOP) for track in TRACKS}

    def adjust(self, owner: str, name: str, to: int, scene: Scene) -> None:
        self.tracks[name] = to
        rounds.regime_falls(self)

    def measures(self) -> Measures:
        measures: Measures = {"table.phase": self.phase}
        measures |= {f"table.{track}": level for track, level in self.tracks.items()}
        for seat, position in self.positions.items():
            measures[f"{seat}.position"] = position
            measures[f"{seat}.ready"] = seat in self.ready if self.phase in offers.TALKING else None
            measures[f"{seat}.voted"] = seat in self.cast if self.phase is Phase.VOTING else None
        return measures

    def secrets(self, seat: str) -> Measures:
        return {f"{seat}.ballot": list(self.cast[seat].choices) if seat in self.cast else None}

    def details(self, viewer: str | None) -> knowledge.Situation:
        return knowledge.situation(self, viewer)

    def papers(self, viewer: str | None) -> knowledge.Papers:
        return knowledge.papers(self, viewer)
