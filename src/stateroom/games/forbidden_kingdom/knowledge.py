"""What each viewer may know (K9): the papers that are handed out, and the situation of the moment."""

from msgspec import Struct

from stateroom.engine import MODERATOR
from stateroom.games.forbidden_kingdom.events import BallotSet, Promised
from stateroom.games.forbidden_kingdom.printed import CORNERS, Phase, Position
from stateroom.games.forbidden_kingdom.scenario import Choice, Effects, Either, Issue, Stance, Tracks
from stateroom.games.forbidden_kingdom.state import Result, State


class Guidance(Struct):
    """What the Party's sheet says of one issue."""

    title: str | None
    background: str
    policies: Either[str]
    party: Choice
    advice: str
    estimates: Either[Effects] | None


class Brief(Struct):
    text: str
    stances: list[list[Stance | None]]


class Papers(Struct):
    title: str
    setting: str
    guidance: str
    tracks: Tracks
    factions: dict[str, str]
    """Who each of them is."""
    agenda: list[list[Guidance]]
    briefs: dict[str, Brief]
    key: list[list[Either[Effects]]] | None


class Situation(Struct):
    phase: Phase | None
    positions: dict[str, Position]
    tracks: dict[str, int]
    results: list[Result]
    ballots: list[dict[str, BallotSet]]
    promises: list[Promised]


def papers(state: State, viewer: str | None) -> Papers:
    scenario, rounds = state.scenario, state.scenario.rounds
    # Before the start people can still change faction, and so could read every brief.
    readable = _factions_known_to(state, viewer) if state.round or viewer == MODERATOR else []
    briefs = {
        seat: Brief(
            getattr(scenario.factions, seat).brief,
            [[issue.stances.get(seat) for issue in issues] for issues in rounds],  # type: ignore[call-overload]
        )
        for seat in readable
    }
    key = [[Either(each.A, each.B) for each in issues] for issues in rounds] if viewer == MODERATOR else None
    agenda = [[_guidance(issue) for issue in issues] for issues in rounds]
    factions = {seat: getattr(scenario.factions, seat).about for seat in CORNERS}
    return Papers(
        scenario.title, scenario.setting, scenario.guidance, scenario.tracks, factions, agenda, briefs, key
    )


def _guidance(issue: Issue) -> Guidance:
    return Guidance(issue.title, issue.background, issue.named, issue.party, issue.advice, issue.estimates)


def situation(state: State, viewer: str | None) -> Situation:
    known = _factions_known_to(state, viewer)
    ballots = [{seat: cast[seat] for seat in known if seat in cast} for cast in state.ballots]
    promises = [word for word in state.promises if word.seat in known or word.to in known]
    return Situation(state.phase, state.positions, state.tracks, state.results, ballots, promises)


def _factions_known_to(state: State, viewer: str | None) -> list[str]:
    seat = state.seat_of(viewer)
    return list(CORNERS) if viewer == MODERATOR else [seat] if seat else []
