"""The next turn for one nation, if no disaster or battle comes: the rules, run on what it knows."""

from collections.abc import Iterator
from functools import cached_property
from math import dist
from typing import Self

from msgspec import Struct, msgpack

from stateroom.engine import N_, Names, SeatId, View
from stateroom.games.nationgame import printed
from stateroom.games.nationgame.events import untold
from stateroom.games.nationgame.ledger import Cause
from stateroom.games.nationgame.realm import Nation, Party, Realm, Settlement
from stateroom.games.nationgame.travel import arrival
from stateroom.games.nationgame.turn import Turn
from stateroom.games.nationgame.world import World

NO_FACE = 0


class Alert(Struct):
    text: str
    place: str = ""
    count: int = 0
    turn: int = 0
    seat: SeatId | None = None
    """Whose army it warns of."""
    about: str = ""
    """The id of the settlement at which something can be done."""

    def sentence(self, names: Names) -> str:
        return names.fill(self.text, self)


class Forecast(Struct, dict=True):
    """A nation's outlook, from the realm as it knows it."""

    realm: Realm
    world: World
    seat: str

    def __post_init__(self) -> None:
        self.nation, self.cities = self.realm.nations[self.seat], self.realm.settlements(self.seat)
        self.places = {id: each for id, each in self.realm.places.items() if each.owner == self.seat}
        self.parties = [party for party in self.realm.parties if party.owner == self.seat]

    @classmethod
    def of(cls, view: View) -> Self:
        return cls(view.details.realm, view.papers, str(view.seat))

    @cached_property
    def after(self) -> Realm:
        """That nation alone, since it cannot know what others will do. Its report is of this one turn."""
        nations = {other: Nation(1, 0, named=nation.named) for other, nation in self.realm.nations.items()}
        alone = Realm(nations | {self.seat: self.nation}, self.places, self.parties, [], self.realm.turn)
        copy = msgpack.decode(msgpack.encode(alone), type=Realm)
        copy.nations[self.seat].report = {}
        Turn(copy, self.world, untold, lambda *_purpose: NO_FACE).end()
        return copy

    def due(self, party: Party) -> int:
        return arrival(self.realm, self.world, party)

    def threats(self) -> Iterator[tuple[Party, Settlement]]:
        """Hostile armies that were last seen heading for its settlements."""
        own = {each.at: each for each in self.places.values()}
        for army in self.realm.armies():
            if army.to in own and not self.realm.are_friends(self.seat, army.owner):
                yield army, own[army.to]

    def suitors(self) -> list[str]:
        """The nations whose offers of alliance it has not answered."""
        answered = [*self.nation.named, *(each.other for each in self.nation.orders)]
        others = (other for other in self.realm.living() if other not in answered)
        return [other for other in others if self.seat in self.realm.nations[other].named]

    def empty_cities(self) -> list[Settlement]:
        """To which nobody is on the way, either."""
        goals = {party.to for party in self.parties}
        return [each for each in self.cities if not each.population and each.at not in goals]

    def rivals(self) -> dict[str, tuple[int, int]]:
        """The kilometres and the turns of marching to each other capitol, the nearest first."""
        realm = self.realm
        capitols = {each.owner: each.at for each in realm.settlements() if realm.is_capitol(each)}
        if not (home := capitols.pop(self.seat, None)):
            return {}
        due = {other: self.due(Party(self.seat, 0, 1, home, at, "army")) for other, at in capitols.items()}
        ways = {other: (round(dist(home, capitols[other])), due[other] - realm.turn + 1) for other in due}
        return dict(sorted(ways.items(), key=lambda way: way[1]))

    def alerts(self) -> Iterator[Alert]:
        realm, after = self.realm, self.after
        for army, goal in self.threats():
            text = N_("An army of {seat} is due at {place} in turn {turn}. Your garrison there: {count}.")
            yield Alert(text, goal.name, goal.garrison, self.due(army), army.owner, goal.id)
        for city in self.cities:
            if not (grown := after.places.get(city.id)):
                yield Alert(N_("{place} will be lost as this turn ends."), city.name, about=city.id)
            elif grown.crowded:
                text = N_(
                    "{place} will be overpopulated by {count}. If that lasts, it disbands in turn {turn}."
                )
                last = realm.turn + printed.CROWDED_TURNS + 1 - grown.crowded
                excess = max(grown.population - after.housing(grown), 0)
                yield Alert(text, city.name, excess, last, about=city.id)
        if hunger := after.nations[self.seat].report.get(Cause.HUNGER):
            text = N_(
                "Famine: you will be {count} short. Soldiers will desert, and nobody will be born next turn."
            )
            yield Alert(text, count=hunger[""])
        for party in (each for each in self.parties if each.bound_for):
            moves = party.turns_out + self.due(party) - realm.turn + 1
            if party.bound_for not in self.places or moves > printed.MIGRANT_MOVES:
                text = N_("The migrants for {place}, {count} in all, will die on the road.")
                yield Alert(text, realm.whereabouts(party.to).label, party.size)

    def has_decision(self) -> bool:
        """Whether a turn would be more than waiting."""
        can_build = self.nation.resources >= printed.CITY_COST
        has_idle_army = any(party.has_arrived for party in self.parties)
        return can_build or has_idle_army or any(self.suitors()) or any(self.alerts())
