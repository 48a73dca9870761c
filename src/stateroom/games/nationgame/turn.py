"""The end of a turn, in its eight steps. The forecast runs it too, on what one nation knows."""

from collections.abc import Callable, Collection

from stateroom.engine import N_
from stateroom.games.nationgame import events, printed, travel
from stateroom.games.nationgame.actions import Ally, BreakAlliance
from stateroom.games.nationgame.battles import Battles
from stateroom.games.nationgame.ledger import Cause
from stateroom.games.nationgame.maps.terrain import Terrain
from stateroom.games.nationgame.realm import Nation, Realm, Settlement
from stateroom.games.nationgame.world import World

Die = Callable[[str, str], int]
"""A face, given what it is for and for which seat."""


class Turn:
    def __init__(self, realm: Realm, world: World, tell: events.Tell, die: Die) -> None:
        self.realm, self.world, self.options, self.tell, self.die = realm, world, world.options, tell, die
        self.came_from = {(party.owner, party.order): party.at for party in realm.parties}
        self.settlements: list[Settlement] = []
        self.away = dict.fromkeys(realm.places, 0)
        self.drought = dict.fromkeys(realm.places, 0)

    def end(self) -> None:
        given = [(seat, each.order) for seat, nation in self.realm.nations.items() for each in nation.orders]
        self._make_alliances([(seat, order.with_) for seat, order in given if type(order) is Ally])
        for step in (
            *(self._build, self._move, self._fight, self._roll),
            *(self._grow, self._research, self._crowd, self._produce),
        ):
            step()
            self._settle_losses()
        self._break_alliances([(seat, order.with_) for seat, order in given if type(order) is BreakAlliance])
        for nation in self.realm.nations.values():
            nation.orders, nation.orders_before = [], nation.orders_given
        for each in self.realm.places.values():
            if each.quakes:
                each.quakes = [(share, last) for share, last in each.quakes if last > self.realm.turn]
        self.realm.turn += 1

    def _raze(self, doomed: Collection[str]) -> None:
        self.realm.places = {id: each for id, each in self.realm.places.items() if id not in doomed}
        self.settlements = self.realm.settlements()

    def _nation(self, settlement: Settlement) -> Nation:
        return self.realm.nations[settlement.owner]

    def _present(self, settlement: Settlement) -> int:
        return settlement.population - self.away[settlement.id]

    def _make_alliances(self, pairs: list[tuple[str, str]]) -> None:
        for seat, other in pairs:
            self.realm.nations[seat].named.append(other)
            if self.realm.are_friends(seat, other):
                self.tell(events.Allied(other, seat))
        for seat, other in pairs:
            if not self.realm.are_friends(seat, other):
                self.tell(events.Proposed(seat, other), seat, other)

    def _break_alliances(self, pairs: list[tuple[str, str]]) -> None:
        """Last of all, so that they were allies for this turn's end, and are not for the next."""
        for seat, other in pairs:
            if self.realm.are_friends(seat, other):
                self.tell(events.Broke(seat, other))
                self.realm.nations[other].named.remove(seat)
            if other in (named := self.realm.nations[seat].named):
                named.remove(other)

    def _build(self) -> None:
        for site in self.realm.places.values():
            if site.building == 1:
                self.tell(events.Built(site.owner, site.name))
            site.building = max(0, site.building - 1)
        self.settlements = self.realm.settlements()

    def _move(self) -> None:
        realm = self.realm
        settlements = {each.at: each for each in self.settlements}
        for party in realm.parties:
            sets_out = party.id and (party.redirected or not party.turns_out)
            travel.move(realm, self.world, party)
            if sets_out and not party.has_arrived:
                self.tell(events.Sighted(party.owner, realm.whereabouts(party.to)))
            nation, there = realm.nations[party.owner], settlements.get(party.to)
            is_home = there and there.owner == party.owner and party.bound_for in ("", there.id)
            if there and is_home and party.has_arrived:
                there.garrison += party.size if party.id else 0
                there.residents += 0 if party.id else party.size
                nation.note(Cause.ARRIVED, party.size, there.name)
                party.size = 0
            elif not party.id and (party.has_arrived or party.turns_out == printed.MIGRANT_MOVES):
                nation.note(Cause.ROAD, -party.size)
                party.size = 0

    def _fight(self) -> None:
        if self.realm.parties:
            Battles(self.realm, self.options, self.tell).fight_all(self.came_from)

    def _roll(self) -> None:
        """N9. All the dice are told together, so that the quiet ones do not crowd out the news."""
        blows = []
        for each in self.settlements:
            faces = [self.die(each.name, each.owner)]
            if zone := printed.dangers(each.zones).get(faces[0]):
                faces += [] if zone in printed.SEVERE else [self.die(N_("How hard it strikes"), each.owner)]
                share = 100 if zone in printed.SEVERE else printed.SHARES[faces[1]]
                blow = events.Struck(each.owner, each.name, zone, printed.DISASTERS[zone], share, faces)
                blows.append((each, blow))
        self.tell(events.DiceThrown())
        for each, blow in blows:
            self.tell(blow)
            self._strike(each, blow)

    def _strike(self, settlement: Settlement, blow: events.Struck) -> None:
        """N10."""
        if blow.is_fatal:
            self._nation(settlement).note(Cause.DISASTER, -settlement.population, settlement.name)
            settlement.residents = settlement.garrison = 0
            if blow.zone in printed.SEVERE:
                self._raze([settlement.id])
        elif blow.zone is Terrain.TEMPERATE:
            self.drought[settlement.id] = blow.share
        elif blow.zone is Terrain.MOUNTAIN:
            settlement.quakes.append((blow.share, self.realm.turn + printed.QUAKE_TURNS - 1))
        else:
            self.away[settlement.id] = settlement.population * blow.share // 100

    def _grow(self) -> None:
        for each in self.settlements:
            if (present := self._present(each)) and not self._nation(each).fell_short:
                births = max(present // 2, self.options.least_births)
                if self.options.births_stop_at_limit:
                    births = min(births, max(0, self.realm.housing(each) - each.population))
                each.residents += births
                self._nation(each).note(Cause.BIRTHS, births, each.name)

    def _research(self) -> None:
        realm = self.realm
        for each in self.settlements:
            quorum = printed.CAPITOL_QUORUM if realm.is_capitol(each) else printed.CITY_QUORUM
            if self._present(each) >= quorum:
                self._nation(each).tech_points += self.options.research_points
                self._nation(each).note(Cause.RESEARCH, self.options.research_points, each.name)
        for seat, nation in realm.nations.items():
            if nation.capitol and nation.level < printed.TOP_LEVEL:
                capitol, cost = realm.places[nation.capitol], self.options.level_costs[nation.level - 1]
                if capitol.population >= realm.limit(capitol) and nation.tech_points >= cost:
                    nation.level, nation.tech_points = nation.level + 1, nation.tech_points - cost
                    nation.note(Cause.LEVEL, -cost)
                    self.tell(events.Rose(seat, nation.level))

    def _crowd(self) -> None:
        for each in self.settlements:
            each.crowded = each.crowded + 1 if self.realm.is_overpopulated(each) else 0
            if each.crowded > printed.CROWDED_TURNS:
                self._nation(each).note(Cause.DISBANDED, -each.population, each.name)
                self.tell(events.Disbanded(each.owner, each.name))
                self._raze([each.id])

    def _produce(self) -> None:
        """N11, N12."""
        realm = self.realm
        for seat in realm.living():
            nation, settlements = realm.nations[seat], realm.settlements(seat)
            eaten = realm.people(seat) - sum(self.away[each.id] for each in settlements)
            stock = nation.resources + sum(map(self._output, settlements)) - eaten
            nation.resources, nation.fell_short, missing = max(stock, 0), stock < 0, max(-stock, 0)
            nation.note(Cause.EATEN, -eaten)
            nation.note(Cause.HUNGER, missing)
            if not missing:
                continue
            for army in realm.armies(seat):
                gone = min(missing, army.size)
                army.size, missing = army.size - gone, missing - gone
                nation.note(Cause.DESERTED, -gone)
            for each in settlements:
                gone = min(missing, each.garrison)
                each.garrison, missing = each.garrison - gone, missing - gone
                nation.note(Cause.DESERTED, -gone, each.name)

    def _output(self, settlement: Settlement) -> int:
        nation, is_capitol = self._nation(settlement), self.realm.is_capitol(settlement)
        parts = {Cause.WORKERS: max(0, settlement.civilians - self.away[settlement.id])}
        is_large_enough = is_capitol or self._present(settlement) >= printed.CITY_QUORUM
        if is_large_enough and not self.realm.is_overpopulated(settlement):
            parts[Cause.OUTPUT] = printed.CAPITOL_OUTPUT if is_capitol else printed.CITY_OUTPUT
            parts[Cause.ZONES] = printed.bonus(settlement.zones)
            plain = sum(parts.values())
            parts[Cause.RATE] = plain * self.options.rates[nation.level - 1] // 100 - plain
        if share := self.drought[settlement.id]:
            parts[Cause.DROUGHT] = -(sum(parts.values()) * share // 100)
        for cause, amount in parts.items():
            nation.note(cause, amount, settlement.name)
        return sum(parts.values())

    def _settle_losses(self) -> None:
        """N13."""
        realm = self.realm
        realm.parties = [party for party in realm.parties if party.size]
        for seat, nation in realm.nations.items():
            capitol = realm.places.get(nation.capitol or "")
            if not nation.capitol or (capitol and capitol.owner == seat and capitol.population):
                continue
            settlements = realm.settlements(seat)
            if not (settlements and realm.people(seat)):
                nation.note(Cause.COLLAPSE, -realm.people(seat))
                nation.capitol = None
                self._raze([id for id, each in realm.places.items() if each.owner == seat])
                realm.parties = [party for party in realm.parties if party.owner != seat]
                self.tell(events.Fell(seat))
            elif not any(each.id == nation.capitol for each in settlements):
                heir = max(settlements, key=lambda each: each.population)
                nation.capitol = heir.id
                self.tell(events.CapitolMoved(seat, heir.name))
