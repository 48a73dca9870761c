"""Nationgame as the engine sees it."""

from collections.abc import Iterator
from copy import deepcopy
from typing import Any

from msgspec import structs

from stateroom.engine import (
    LARGEST_NUMBER,
    MODERATOR,
    N_,
    Action,
    Allowed,
    Between,
    Measures,
    Offer,
    Outcome,
    Ready,
    Refusal,
    Refused,
    Scene,
    _,
    in_the_lead,
    places,
)
from stateroom.engine.words import visible
from stateroom.games.nationgame import actions, bots, naming, offers, rounds
from stateroom.games.nationgame.knowledge import Situation, situation
from stateroom.games.nationgame.orders import Orders
from stateroom.games.nationgame.printed import TOP_LEVEL
from stateroom.games.nationgame.realm import Nation
from stateroom.games.nationgame.setup import NationSeat
from stateroom.games.nationgame.state import State
from stateroom.games.nationgame.world import World


class Nationgame(State):
    title = N_("Nationgame")
    blurb = N_(
        "Paint a country. Its pixels become your wealth and your dangers, as you grow, build and fight."
    )
    minutes = (30, 120)
    takes_new_seats = True
    short_seats = 3
    short_options = {"rounds": 12, "quick_start": True}
    shared_actions = (Ready,)
    bots = {"sensible": bots.sensible, "random": bots.erratic}
    labels = {
        "seats": N_("Nations"),
        "seat_name": N_("Nation’s name"),
        "add_seat": N_("Add a nation"),
        "rounds": N_("Turns"),
        "quick_start": N_("Quick start: 50 people, and the price of a first city"),
        "km_per_turn": N_("Kilometres moved in a turn"),
        "births_stop_at_limit": N_("Births stop when the housing is full"),
        "starting_level": N_("Level at the start"),
        "starting_people": N_("People at the start"),
        "starting_resources": N_("Resources at the start"),
        "building_turns": N_("Turns to build a city on hard ground"),
        "city_spacing": N_("Kilometres between settlements, at least"),
        "meeting_km": N_("Kilometres within which armies fight"),
        "least_births": N_("Births in a settlement, at least"),
        "research_points": N_("Technology points from each settlement"),
        "level": N_("Level"),
        "alive": N_("In the game"),
        "settlements": N_("Settlements"),
        "capitol": N_("Capitol"),
        "owner": N_("Owner"),
        "resources": N_("Resources"),
        "tech_points": N_("Technology points"),
        "people": N_("People"),
        "soldiers": N_("Soldiers"),
        "population": N_("Population"),
        "residents": N_("Residents"),
        "garrison": N_("Garrison"),
        "officials": N_("Officials"),
        "civilians": N_("Civilians"),
        "housing": N_("Housing"),
        "size": N_("Soldiers"),
        "final_round": N_("The last turn is over, and the most people win"),
        "last_standing": N_("No rivals are left"),
    }

    @classmethod
    def suggest_seat(cls, index: int) -> dict[str, Any]:
        return {"name": naming.NATIONS[index % len(naming.NATIONS)]}

    def preparations(self) -> Iterator[Offer]:
        return offers.preparations(self.seats)

    def _unready(self) -> list[NationSeat]:
        nations = self.realm.nations
        return [seat for seat in self.seats if seat.id not in self.ready and nations[seat.id].capitol]

    def offers(self) -> list[Offer]:
        return [offers.readiness(seat.members, True) for seat in self._unready()] or [offers.END_TURN]

    def optional_offers(self, who: str) -> Iterator[Offer]:
        seat = self.seat_of(who)
        if who == MODERATOR:
            if self.realm.places:
                yield Offer(actions.RenamePlace, [who], {"place": list(self.realm.places)}, standing=True)
            yield from [offers.END_TURN] if self._unready() else []
            yield Offer(actions.PlayOn, [who])
        elif seat and not self.realm.nations[seat].capitol:
            yield Offer(actions.FoundNation, [who], open_ended=True)
        elif seat:
            yield offers.readiness([who], False) if seat in self.ready else Offer(actions.PlayOn, [who])
            yield from offers.orders_open_to([who], Orders(self.realm, self.world, seat))

    def why_not(self, by: str, action: Action) -> Refusal | None:
        seat = self.seat_of(by)
        if not (self.round and seat):
            return None
        if not self.realm.nations[seat].capitol:
            return Refusal(N_("Your nation is out of the game, but you may found a new one."), "N13")
        if not hasattr(Orders, action.do()):
            return None
        orders = Orders(deepcopy(self.realm), self.world, seat)
        if orders.are_used_up and not isinstance(action, actions.TakeBack):
            return Refusal(N_("Your nation has given as many orders as one turn allows."))
        try:
            orders.carry_out(action)
        except Refused as refused:
            return refused.refusal
        return None

    def apply(self, by: str, action: Action, scene: Scene) -> None:
        seat = self.seat_of(by)
        if not self.round:
            self.rearrange(seat, action)
        elif type(action) is actions.RenamePlace:
            self.realm.places[action.place].name = visible(action.name)
        elif not seat:
            rounds.end_turns(self, scene, plays_on=type(action) is actions.PlayOn)
        elif type(action) is Ready and not action.ready:
            del self.ready[seat]
        elif type(action) in (Ready, actions.PlayOn):
            self.ready[seat] = type(action) is actions.PlayOn
        elif type(action) is actions.FoundNation:
            self.begin_again(seat, action.at, scene)
        else:
            Orders(self.realm, self.world, seat, scene.tell).carry_out(action)

    def skip(self, scene: Scene) -> None:
        rounds.end_turns(self, scene, plays_on=False)

    def end(self, scene: Scene) -> None:
        people = {seat: self.realm.people(seat) for seat in self.realm.living()}
        self.outcome = Outcome("final_round", in_the_lead(people))

    def seconds_of_round(self, round: int) -> int:
        return 2 * 60

    def ranking(self) -> dict[str, int]:
        """Only at the end, since it would betray who has the most people."""
        return places({seat.id: self.realm.people(seat.id) for seat in self.seats if self.outcome})

    def adjustable(self) -> dict[str, Allowed]:
        amount, measures = Between(0, LARGEST_NUMBER), dict[str, Allowed]()
        for seat in self.realm.living():
            measures[f"{seat}.level"] = Between(1, TOP_LEVEL)
            measures |= {f"{seat}.resources": amount, f"{seat}.tech_points": amount}
        for city in self.realm.settlements():
            measures |= {f"{city.id}.residents": amount, f"{city.id}.garrison": amount}
        return measures

    def adjust(self, owner: str, name: str, to: int, scene: Scene) -> None:
        owners = self.realm.places if name in ("residents", "garrison") else self.realm.nations
        setattr(owners[owner], name, to)

    def measures(self) -> Measures:
        realm, measures = self.realm, Measures()
        for seat, nation in realm.nations.items():
            measures[f"{seat}.level"] = nation.level
            measures[f"{seat}.alive"] = bool(nation.capitol)
            measures[f"{seat}.settlements"] = len(realm.settlements(seat))
            measures[f"{seat}.capitol"] = nation.capitol
        return measures | {f"{city.id}.owner": city.owner for city in realm.settlements()}

    def secrets(self, seat: str) -> Measures:
        realm, nation = self.realm, self._nation(seat)
        measures: Measures = {f"{seat}.resources": nation.resources}
        measures[f"{seat}.tech_points"] = nation.tech_points
        measures[f"{seat}.people"], measures[f"{seat}.soldiers"] = realm.head_count(seat)
        for city in realm.settlements(seat):
            for name in ("population", "residents", "garrison", "officials", "civilians"):
                measures[f"{city.id}.{name}"] = getattr(city, name)
            measures[f"{city.id}.housing"] = realm.housing(city)
        return measures | {f"{army.id}.size": army.size for army in realm.armies(seat)}

    def details(self, viewer: str | None) -> Situation:
        realm = structs.replace(self.realm, nations={seat.id: self._nation(seat.id) for seat in self.seats})
        known = Situation(realm) if viewer == MODERATOR else situation(realm, self.seat_of(viewer))
        known.ready, known.lobby = list(self.ready), None if self.round else self.lobby
        return known

    def _nation(self, seat: str) -> Nation:
        """A seat that comes after the end has none."""
        return self.realm.nations.get(seat) or Nation(self.options.starting_level, 0)

    def papers(self, viewer: str | None) -> World:
        return self.world

    def own_names(self) -> dict[str, str]:
        armies = {army.id: naming.name_of(army.id) for army in self.realm.armies()}
        return armies | {id: each.name for id, each in self.realm.places.items()}

    def round_name(self, round: int) -> str:
        return _("Turn {round}").format(round=round)
