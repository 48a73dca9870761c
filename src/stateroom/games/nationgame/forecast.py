"""The next turn for one nation, if no disaster or battle comes: the rules, run on what it knows."""

from collections.abc import Iterator

from msgspec import Struct, msgpack

from stateroom.engine import N_, Names, SeatId
from stateroom.games.nationgame import printed
from stateroom.games.nationgame.events import untold
from stateroom.games.nationgame.ledger import Cause
from stateroom.games.nationgame.realm import Nation, Party, Realm, Settlement
from stateroom.games.nationgame.travel import arrival as arrival
from stateroom.games.nationgame.turn import Turn
from stateroom.games.nationgame.world import World

NO_FACE = 0


class Alert(Struct):
    text: str
    about: Settlement | None = None
    place: str = ""
    count: int = 0
    turn: int = 0
    seat: SeatId | None = None

    def sentence(self, names: Names) -> str:
        return names.fill(self.text, self)


def next_turn(known: Realm, world: World, seat: str) -> Realm:
    """That nation alone, since it cannot know what others will do. Its report is of this one turn."""
    nations = {other: Nation(1, 0, named=nation.named) for other, nation in known.nations.items()}
    places = {id: each for id, each in known.places.items() if each.owner == seat}
    parties = [party for party in known.parties if party.owner == seat]
    alone = Realm(nations | {seat: known.nations[seat]}, places, parties, [], known.turn)
    copy = msgpack.decode(msgpack.encode(alone), type=Realm)
    copy.nations[seat].report = {}
    Turn(copy, world, untold, lambda *_purpose: NO_FACE).end()
    return copy


def threats(known: Realm, world: World, seat: str) -> Iterator[tuple[Party, Settlement, int]]:
    """Hostile armies that were last seen heading for its settlements, and when they are due."""
    own = {each.at: each for each in known.places.values() if each.owner == seat}
    for army in known.armies():
        if army.to in own and not known.are_friends(seat, army.owner):
            yield army, own[army.to], arrival(known, world, army)


def alerts(known: Realm, after: Realm, world: World, seat: str) -> Iterator[Alert]:
    for army, goal, due in threats(known, world, seat):
        text = N_("An army of {seat} is due at {place} in turn {turn}.")
        yield Alert(text, goal, goal.name, turn=due, seat=army.owner)
    for city in known.settlements(seat):
        if city.id not in after.places:
            yield Alert(N_("{place} will be lost as this turn ends."), city, city.name)
        elif crowded := after.places[city.id].crowded:
            text = N_("{place} will be overpopulated by {count}. If that lasts, it disbands in turn {turn}.")
            excess = after.places[city.id].population - after.housing(after.places[city.id])
            last = known.turn + printed.CROWDED_TURNS + 1 - crowded
            yield Alert(text, city, city.name, max(excess, 0), last)
    if hunger := after.nations[seat].report.get(Cause.HUNGER):
        text = N_(
            "Famine: you will be {count} short. Soldiers will desert, and nobody will be born next turn."
        )
        yield Alert(text, count=hunger[""])
    for party in known.parties:
        if party.owner == seat and party.bound_for:
            goal_now, moves = known.places.get(party.bound_for), arrival(known, world, party) - known.turn + 1
            if not goal_now or goal_now.owner != seat or party.turns_out + moves > printed.MIGRANT_MOVES:
                text = N_("The migrants for {place}, {count} in all, will die on the road.")
                yield Alert(text, place=known.name_of(party.to), count=party.size)


def has_decision(known: Realm, world: World, seat: str) -> bool:
    """Whether a turn would be more than waiting."""
    nation = known.nations[seat]
    is_asked = any(
        seat in known.nations[other].named and other not in nation.named for other in known.living()
    )
    if (
        nation.resources >= printed.CITY_COST
        or is_asked
        or any(army.has_arrived for army in known.armies(seat))
    ):
        return True
    return any(alerts(known, next_turn(known, world, seat), world, seat))
