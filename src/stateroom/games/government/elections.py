"""Choosing a president or a chairman (G5)."""

from operator import countOf

from stateroom.engine import N_, Count, Refused, Scene, majority_of
from stateroom.games.government import events
from stateroom.games.government.printed import OFFICES
from stateroom.games.government.state import Race, State
from stateroom.games.government.world import Country


def call(state: State, country: Country, scene: Scene) -> None:
    country.leader = None
    scene.tell(events.ElectionOpened(country.id, OFFICES[country.form]))
    _open(state, country, state.members(country), run_off=False)


def cast(state: State, country: Country, by: str, candidate: str, scene: Scene) -> None:
    race = state.races[country.id]
    race.votes[by] = candidate
    needed = majority_of(len(race.voters))
    if countOf(race.votes.values(), candidate) >= needed or len(race.votes) == len(race.voters):
        _decide(state, country, needed, scene)


def close(state: State, country: Country, scene: Scene) -> None:
    _decide(state, country, majority_of(len(state.races[country.id].votes)), scene)


def count_hands(state: State, country: Country, ayes: int, noes: int, scene: Scene) -> None:
    """The winner is someone round the device, so the office goes to its one member."""
    count = Count(ayes, noes, majority_of(ayes + noes))
    if not count.carried:
        raise Refused(N_("The winner needs more than half of the hands. Hold a run-off."), "G5")
    _install(state, country, state.members(country)[0], count, scene)


def _open(state: State, country: Country, candidates: list[str], run_off: bool) -> None:
    state.races_held += 1
    state.races[country.id] = Race(state.members(country), candidates, {}, state.races_held, run_off)


def _decide(state: State, country: Country, needed: int, scene: Scene) -> None:
    race = state.races[country.id]
    standing, cast = race.standing(), len(race.votes)
    best, votes = standing[0]
    count = Count(votes, cast - votes, needed)
    if count.carried or len(standing) == 1:
        _install(state, country, best, count, scene)
    elif race.run_off:
        earlier, later = race.candidates
        odd = scene.roll(1, N_("The tied run-off"), country.id) % 2
        _install(state, country, earlier if odd else later, count, scene)
    else:
        finalists = [name for name in race.candidates if name in dict(standing[:2])]
        scene.tell(events.RunOff(country.id, finalists, votes, cast, needed))
        _open(state, country, finalists, run_off=True)


def _install(state: State, country: Country, leader: str, count: Count, scene: Scene) -> None:
    del state.races[country.id]
    country.leader, country.turns_served = leader, 0
    scene.tell(events.Elected(country.id, leader, OFFICES[country.form], count))
