"""A round, from its opening to its tally, its dice and its end."""

from stateroom.engine import Outcome, Scene
from stateroom.games.forbidden_kingdom import events, printed
from stateroom.games.forbidden_kingdom.printed import COLLAPSE, CORNERS, STEPS, TRACKS, Phase, Position
from stateroom.games.forbidden_kingdom.scenario import Choice, Issue, other
from stateroom.games.forbidden_kingdom.state import Result, State


def open_phase(state: State, phase: Phase, scene: Scene) -> None:
    state.phase, state.ready = phase, []
    if phase is Phase.STRATEGY:
        state.ballots.append({})
    scene.tell(events.PhaseOpened(state.round, phase))


def tally(state: State, scene: Scene) -> None:
    line = [issue.party for issue in state.issues]
    votes = {
        seat: state.cast[seat].choices if seat in state.cast else line  # K1
        for seat in filter(state.has_vote, CORNERS)
    }
    result = Result([], {}, {})
    state.results.append(result)
    for at, issue in enumerate(state.issues):
        result.passed.append(choice := _winner(issue, [choices[at] for choices in votes.values()]))
        scene.tell(events.Decided(at + 1, choice, issue.named.of(choice), defied=choice != issue.party))
    for seat, choices in votes.items():
        forward, back = STEPS[state.positions[seat]]
        advanced = choices == result.passed  # K3
        to = forward if advanced else back
        result.moves[seat] = moved = events.Moved(seat, to, advanced, stayed=to is state.positions[seat])
        state.positions[seat] = to
        scene.tell(moved)
    effects = [issue.of(choice) for issue, choice in zip(state.issues, result.passed, strict=True)]
    for track, first, second in zip(TRACKS, *effects, strict=True):
        result.changes[track] = change = _shift(state, track, first + second)  # K4
        if change:
            scene.tell(events.TrackMoved(state.track_name(track), change, state.tracks[track]))
    if state.round == len(state.scenario.rounds):
        end_game(state, scene)
    elif not regime_falls(state):
        open_phase(state, Phase.EVENT, scene)


def _winner(issue: Issue, votes: list[Choice]) -> Choice:
    """K2."""
    return other(issue.party) if votes and issue.party not in votes else issue.party


def roll(state: State, seat: str, scene: Scene) -> None:
    track, dice = CORNERS[seat], state.results[-1].dice
    dice[seat] = scene.roll(1, state.track_name(track), seat)
    change = _shift(state, track, printed.EVENT_DIE[dice[seat]])
    scene.tell(events.Rolled(state.track_name(track), change, state.tracks[track], seat))
    if len(dice) == len(CORNERS) and not regime_falls(state):
        _rehabilitate(state, scene)
        state.round += 1
        open_phase(state, Phase.STRATEGY, scene)


def _shift(state: State, track: str, by: int) -> int:
    before = state.tracks[track]
    state.tracks[track] = printed.on_the_track(before + by)
    return state.tracks[track] - before


def regime_falls(state: State) -> bool:
    """Tests for regime change, and ends the game if it has come (K6)."""
    if COLLAPSE not in state.tracks.values():
        return False
    for seat in CORNERS:
        state.positions[seat] = Position.DISGRACE if state.has_vote(seat) else Position.INNER_CIRCLE
    _finish(state, printed.REGIME_CHANGE)
    return True


def end_game(state: State, scene: Scene) -> None:
    """K8."""
    if not regime_falls(state):
        _rehabilitate(state, scene)
        _finish(state, printed.PARTY_RULE)


def _rehabilitate(state: State, scene: Scene) -> None:
    """Those who began this round in disgrace, and so had no part in its tally, return (K7)."""
    voters = state.results[-1].moves if len(state.results) == state.round else {}
    for seat in state.at(Position.DISGRACE):
        if seat not in voters:
            state.positions[seat] = Position.GREEN_A
            scene.tell(events.Rehabilitated(seat))


def _finish(state: State, ending: str) -> None:
    state.phase, state.ready = None, []
    state.outcome = Outcome(ending, state.at(Position.INNER_CIRCLE))
