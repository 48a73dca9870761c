"""The inputs of each sheet."""

from collections.abc import Mapping
from math import dist
from random import Random
from typing import Any, TypeVar

from msgspec import Struct, structs, to_builtins

from stateroom.engine import Malformed, View, _
from stateroom.games.peaceman import actions as a
from stateroom.games.peaceman import printed
from stateroom.games.peaceman.chartering import faults, suggestions, warnings
from stateroom.games.peaceman.chartering.charter import Charter, Person, Unit, Wish, same
from stateroom.games.peaceman.geography import SITES, Place
from stateroom.games.peaceman.knowledge import Papers
from stateroom.games.peaceman.limits import MOST_FORCES, MOST_GOALS
from stateroom.games.peaceman.printed import Branch, Mobility, Side, Stat
from stateroom.games.peaceman.ui.drawing import scene_of
from stateroom.games.peaceman.war import forces, orders, travel
from stateroom.games.peaceman.world import Force, Nation, World
from stateroom.tables.state.snapshot import OpenOffer
from stateroom.web.look import Inputs
from stateroom.web.look.sheets import Sheets, asks, salvage

S = TypeVar("S", bound=Struct)
SNAP, OPEN_SITES = 14, 3
TRAVELLERS = (
    (Branch.GROUND, Mobility.FOOT),
    (Branch.GROUND, Mobility.MECHANIZED),
    (Branch.NAVAL, None),
    (Branch.AIR, Mobility.PROP),
)
NEEDS = {
    **dict.fromkeys(("aid", "trade", "petition", "war"), "petition"),
    "found": "submit_charter",
    "charter": "judge_charter",
    "build": "build",
    "invest": "invest",
    "recruit": "form_force",
    "battle": "battle",
    "terms": "name_terms",
    "calamity": "disaster",
}
"""The offer without which a sheet is of no use."""


def _keeping_words(own: Charter, suggested: Charter) -> Charter:
    """A suggestion replaces no name or story that the player has written."""
    suggested.name, suggested.leader.name = own.name, own.leader.name or suggested.leader.name
    suggested.story = salvage(suggested.story, to_builtins(own.story))
    suggested.constitution.style = own.constitution.style
    suggested.constitution.colour = own.constitution.colour
    suggested.goals[:0] = [goal for goal in own.goals if goal.text and not goal.aim]
    return suggested


def _amended(nation: Nation, charter: Charter) -> Inputs:
    old, new, shifts = nation.constitution, charter.constitution, faults.shifts(nation, charter)
    for trait, sign in ((nation.leader.trait, -1), (charter.leader.trait, 1)):
        if trait in printed.TRAITS:
            shifts[printed.TRAITS[trait]] += sign
    lists = ((old.exports, new.exports), (old.imports, new.imports))
    return {
        "shifts": {stat: shifts[stat] for stat in Stat if shifts[stat]},
        "dropped": [good for was, now in lists for good in was if same(good) not in map(same, now)],
    }


class PeacemanSheets(Sheets):
    def __init__(self, view: View, offers: list[OpenOffer], form: Mapping[str, Any]) -> None:
        super().__init__(view, offers, form)
        self.world: World = view.details
        self.papers: Papers = view.papers
        self.rules = self.papers.rules
        self.is_fresh, self.change = "do" not in form, str(form.get("change", "")).split()

    def inputs(self, name: str) -> Inputs:
        world = self.world
        if name in NEEDS and NEEDS[name] not in asks(self.offers):
            raise Malformed(_("That cannot be done just now."))
        return {
            "world": world,
            "rules": self.rules,
            "nation": world.nations.get(self.seat),
            "books": world.books.get(self.seat),
            "month": self.view.round,
            "scene": scene_of(world),
        } | super().inputs(name)

    def _rows(self, holder: Any, name: str, blank: S, most: int) -> list[S]:
        """A list in the form, after `add NAME [FIELD VALUE]` or `drop NAME INDEX`."""
        given = holder.get(name) if isinstance(holder, dict) else None
        rows = list(given) if isinstance(given, list) else []
        match self.change:
            case ["add", which, *fields] if which == name:
                rows.append(dict(zip(fields[::2], fields[1::2], strict=False)))
            case ["drop", which, at] if which == name:
                rows = [row for index, row in enumerate(rows) if str(index) != at]
        return [salvage(blank, row) for row in rows[:most]]

    def found(self) -> Inputs:
        is_amendment, given = self.seat in self.world.nations, self.form.get("charter")
        charter = self._last_charter() if self.is_fresh else salvage(Charter(), given)
        if not self.is_fresh:
            charter.goals = self._rows(given, "goals", Wish(), MOST_GOALS)
            charter.orbat = self._rows(given, "orbat", Unit(Branch.GROUND), MOST_FORCES)
        rng = Random(f"{self.seat} {charter}")
        if self.change == ["suggest"]:
            suggested = suggestions.suggest(self.world, self.rules, self.papers.seats, self.seat, rng)
            charter = _keeping_words(charter, suggested)
        if self.change == ["land"]:
            charter.constitution.place = suggestions.free_site(self.world, rng.randrange(SITES))
        if charter.constitution.government in printed.GOVERNMENTS:
            charter.constitution.like = None
        return {
            "charter": charter,
            "is_amendment": is_amendment,
            "wrong": faults.faults_of(charter, self.rules, (), self.world.nations.get(self.seat)),
            "opened": self.change[1 if len(self.change) > 1 else 0] if self.change else "state",
            "application": self.world.applications.get(self.seat),
            "goods": suggestions.goods_in(self.world),
        }

    def _last_charter(self) -> Charter:
        nation, sent = self.world.nations.get(self.seat), self.world.applications.get(self.seat)
        if sent and sent.under == (nation and nation.leader):
            return self.papers.charters[self.seat]
        if not nation:
            return Charter(goals=[Wish(is_long=True), Wish(), Wish(), Wish()])
        leader = Person(nation.leader.name, nation.leader.trait, nation.leader.age(max(self.view.round, 1)))
        constitution = structs.replace(nation.constitution, place=nation.home)
        return Charter("", constitution, leader, self.papers.stories[self.seat])

    def charter(self) -> Inputs:
        seat = self.one_of("nation", waiting := self.world.applicants())
        charter, nation = self.papers.charters[seat], self.world.nations.get(seat)
        return (_amended(nation, charter) if nation else {}) | {
            "owner": seat,
            "charter": charter,
            "others": [other for other in waiting if other != seat],
            "raised": {at: forces.raised(seat, unit, (0, 0)) for at, unit in enumerate(charter.orbat)},
            "warnings": warnings.of_charter(charter, self.rules),
        }

    def nation(self) -> Inputs:
        seat = self.one_of("nation", self.world.nations, self.seat)
        return {"owner": seat, "story": self.papers.stories[seat]}

    def map(self) -> Inputs:
        world = self.world
        if not world.nations:
            return {"origin": None}
        usual = self.seat if self.seat in world.nations else next(iter(world.nations))
        origin = self.one_of("from", world.nations, usual)
        home = world.nations[origin].home
        travellers = [Force(origin, "", branch, home, mobility) for branch, mobility in TRAVELLERS]
        return {"origin": origin, "travellers": travellers, "places": self._places(home)[1:]}

    def _places(self, start: Place) -> list[tuple[str, str | None, Place]]:
        """Every capital and outpost, the nearest first."""
        places = [
            (seat, name, place)
            for seat, nation in self.world.nations.items()
            for name, place in [(None, nation.home), *nation.outposts.items()]
        ]
        return sorted(places, key=lambda each: dist(each[2], start))

    def force(self) -> Inputs:
        world, name = self.world, self.one_of("force", self.world.forces)
        force, blank = world.forces[name], a.GiveOrders(name)
        standing = a.GiveOrders(name, force.name, force.destination, force.withdraw_at, bool(force.works))
        given = standing if self.is_fresh else salvage(blank, self.form)
        if self.change[:1] == ["go"]:
            given.to = salvage(blank, {"to": self.change[1:]}).to
        if to := given.to:  # a finger cannot hit a point
            places = [force.place for force in world.forces.values()] + [each[2] for each in self._places(to)]
            nearest = min(places, key=lambda place: dist(place, to))
            given.to = nearest if dist(nearest, to) < SNAP else world.map.within(to)
        # So that a keyboard can found an outpost too.
        sites = forces.open_sites(world, self.rules, force.place)[:OPEN_SITES]
        wilds = [(None, None, site) for site in sites]
        return {"name": name, "force": force, "given": given, "places": wilds + self._places(force.place)}

    def recruit(self) -> Inputs:
        draft = salvage(a.FormForce(Branch.GROUND), self.form)
        if draft.mobility not in printed.LADDERS[draft.branch]:
            draft.mobility = None
        if draft.support not in printed.supports_in(draft.branch):
            draft.support = None
        return {"draft": draft}

    def war(self) -> Inputs:
        world = self.world
        own = {name: each for name, each in self.world.forces_of(self.seat).items() if each.strength}
        enemies = {name: force for name, force in world.forces.items() if force.owner != self.seat}
        if not (own and enemies):
            return {"draft": None}
        draft = salvage(a.OrderAttack("", ""), self.form)
        draft.force = draft.force if draft.force in own else next(iter(own))
        force, reach = own[draft.force], self.rules.days_a_month
        days = {name: travel.days_to(world, self.rules, force, each.place) for name, each in enemies.items()}
        nearest = sorted(days, key=lambda name: (days[name], enemies[name].branch is not force.branch))
        targets = {name: days[name] for name in nearest if days[name] <= reach or name == nearest[0]}
        draft.target = draft.target if draft.target in targets else next(iter(targets))
        return {"draft": draft, "own": own, "targets": targets}

    def battle(self) -> Inputs:
        known = self.world.forces
        fit = [name for name, force in known.items() if force.strength] or [*known]
        attacker = self.one_of("attacker", known, fit[0])
        enemy = next((name for name in fit if known[name].owner != known[attacker].owner), attacker)
        defender = self.one_of("defender", known, enemy)
        draft = orders.filled_in(self.world, attacker, defender)
        if not self.is_fresh:
            draft = salvage(a.Battle(attacker, defender), self.form)
            draft.terms = self._rows(self.form, "terms", a.OwnTerm(Side.ATTACKER, 1), 10)
        return {"draft": draft}

    def terms(self) -> Inputs:
        world, draft = self.world, salvage(a.NameTerms(), self.form)
        request = world.requests[self.one_of("petition", world.requests)] if draft.petition else None
        if not world.nations:
            raise Malformed(_("That cannot be done just now."))
        favoured = request.seats[0] if request else draft.nation or next(iter(world.nations))
        blank, draft.nation = a.Effect(favoured, amount=1), None if request else favoured
        if self.is_fresh:
            draft.terms = (request and request.terms) or a.Terms(effects=[blank])
        else:
            draft.terms.effects = self._rows(self.form.get("terms"), "effects", a.Effect(favoured), 20)
        return {"draft": draft, "request": request}
