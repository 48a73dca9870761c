"""From one turn to the next: one turn end or several, the reports, and the standing orders."""

from stateroom.engine import Outcome, Scene
from stateroom.games.nationgame import events
from stateroom.games.nationgame.forecast import Forecast
from stateroom.games.nationgame.knowledge import situation
from stateroom.games.nationgame.ledger import totals
from stateroom.games.nationgame.orders import Orders
from stateroom.games.nationgame.state import State
from stateroom.games.nationgame.turn import Turn

MOST_TURNS_AT_ONCE = 30
STIRRING = (events.Built, events.Fought, events.Captured, events.Fell, events.Diplomatic)


def end_turns(state: State, scene: Scene, plays_on: bool) -> None:
    realm, world = state.realm, state.world
    plays_on = plays_on or all(map(state.ready.get, realm.living()))
    state.ready = {}
    for nation in realm.nations.values():
        nation.report = {}
    for turns_left in reversed(range(MOST_TURNS_AT_ONCE)):
        Turn(realm, world, scene.tell, lambda purpose, seat: scene.roll(1, purpose, seat)).end()
        is_over = len(realm.living()) <= 1 or state.round == state.options.rounds
        if is_over or not (plays_on and turns_left) or _needs_a_decision(state, scene):
            break
        scene.pass_round()
        _follow_routines(state, scene)
    _report(state, scene)
    if len(realm.living()) <= 1:
        state.outcome = Outcome("last_standing", realm.living())
    elif is_over:
        state.end(scene)
    else:
        state.round += 1
        scene.tell(events.TurnOpened(state.round))
        _follow_routines(state, scene)


def _needs_a_decision(state: State, scene: Scene) -> bool:
    news = [told.event for told in scene.story]
    if any(isinstance(event, STIRRING) or getattr(event, "is_fatal", False) for event in news):
        return True
    return any(
        Forecast(situation(state.realm, seat).realm, state.world, seat).has_decision()
        for seat in state.realm.living()
    )


def _follow_routines(state: State, scene: Scene) -> None:
    for city in state.realm.settlements():
        if city.keep_garrison is not None or city.surplus_to:
            Orders(state.realm, state.world, city.owner, scene.tell).follow_routine(city)


def _report(state: State, scene: Scene) -> None:
    for seat in state.realm.living():
        nation = state.realm.nations[seat]
        people = events.Figure(state.realm.people(seat), totals(nation.report, "people"))
        resources = events.Figure(nation.resources, totals(nation.report, "resources"))
        points = events.Figure(nation.tech_points, totals(nation.report, "tech_points"))
        scene.tell(events.Accounted(seat, people, resources, points), seat)
