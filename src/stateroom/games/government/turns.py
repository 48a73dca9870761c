"""The course of play: what follows by itself once an action is done."""

from stateroom.engine import Outcome, Scene
from stateroom.games.government import elections, events, legality
from stateroom.games.government.printed import TERMS
from stateroom.games.government.state import State, Turn
from stateroom.games.government.world import CHAOS, Country


def begin(state: State, scene: Scene) -> None:
    _announce_round(state, scene)
    for country in state.world.countries.values():
        _elect_if_due(state, country, scene)
    settle(state, scene)


def settle(state: State, scene: Scene) -> None:
    """Tests the endings, and opens the next turn if this one is over."""
    turn = state.turn
    if outcome := state.world.outcome():
        finish(state, outcome)
    elif not state.races and (not turn or turn.over or not state.world.countries[turn.seat].takes_turns):
        _next_turn(state, scene)


def drop_illegal_motion(state: State, scene: Scene) -> None:
    """G1."""
    turn = state.turn
    if turn and turn.motion:
        country = state.world.countries[turn.seat]
        if country.takes_turns and legality.forbids(state.world, country, turn.motion.plan):
            scene.tell(events.MotionLapsed(turn.seat, turn.motion.plan))
            turn.motion = None


def finish(state: State, outcome: Outcome) -> None:
    state.outcome, state.turn, state.races = outcome, None, {}


def _next_turn(state: State, scene: Scene) -> None:
    countries = state.world.countries
    later = list(countries.values())
    if state.turn:
        last = countries[state.turn.seat]
        last.turns_served += last.form in TERMS
        for member in state.members(last) if state.marks else ():
            state.marks.pop(member, None)
        later = later[list(countries).index(last.id) + 1 :]
    for country in later:
        if country.takes_turns:
            _open_turn(state, country, scene)
            return
    if state.round >= state.goals.rounds:
        finish(state, CHAOS)
        return
    state.round += 1
    _announce_round(state, scene)
    _open_turn(state, next(country for country in countries.values() if country.takes_turns), scene)


def _announce_round(state: State, scene: Scene) -> None:
    scene.tell(events.RoundBegan(state.round))
    if state.round == state.goals.rounds:
        scene.tell(events.LastRound())


def _open_turn(state: State, country: Country, scene: Scene) -> None:
    state.turn = Turn(country.id)
    if country.next_form:
        country.form, country.next_form, country.leader = country.next_form, None, None
        scene.tell(events.Converted(country.id, country.form))
    _elect_if_due(state, country, scene)


def _elect_if_due(state: State, country: Country, scene: Scene) -> None:
    if country.form in TERMS and (not country.leader or country.turns_served >= TERMS[country.form]):
        elections.call(state, country, scene)
