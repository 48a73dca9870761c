"""The inputs of each sheet."""

from collections.abc import Mapping
from typing import Any

from msgspec import to_builtins

from stateroom.engine import View, _
from stateroom.games.revolution import actions as a
from stateroom.games.revolution import battles, goals, making, uprisings, work
from stateroom.games.revolution.events import Bundle
from stateroom.games.revolution.inventions import Catalogue, Kind, Terms
from stateroom.games.revolution.law import lawmaking
from stateroom.games.revolution.law.clauses import SELF, TARGET
from stateroom.games.revolution.law.drafting import law_from
from stateroom.games.revolution.law.statutes import objection, value
from stateroom.games.revolution.printed import FOOD, RECIPES, SWORDSMEN, District, Goods, id_of, some
from stateroom.games.revolution.setup import examples
from stateroom.games.revolution.ui.builder import Builder
from stateroom.games.revolution.world import World
from stateroom.tables.state.snapshot import OpenOffer
from stateroom.web.look import Inputs
from stateroom.web.look.sheets import Sheets, salvage

LONGEST_NAME = 30
"""A petition that is no longer gives its terms their name."""
GUARDS_SHOWN = (1, 2, 3, 4)


def usual_work(world: World, seat: str) -> dict[str, str]:
    """The first recipe of each tile that has one and is still fresh."""
    fresh = (tile for tile in world.tiles(seat) if tile not in world.worked)
    return {tile: recipes[0] for tile in fresh if (recipes := RECIPES.get(world.land[tile].district))}


def _translated(law: dict[str, Any]) -> dict[str, Any]:
    """An example, with what it founds named in the author's language."""
    ids = {id_of(each["name"]): id_of(_(each["name"])) for each in law["clauses"] if "name" in each}
    for clause in law["clauses"]:
        clause |= {field: ids[clause[field]] for field in ("who", "to") if clause.get(field) in ids}
        clause["name"] = _(clause.get("name", ""))
    return law | {"title": _(law["title"])}


class RevolutionSheets(Sheets):
    def __init__(self, view: View, offers: list[OpenOffer], form: Mapping[str, Any]) -> None:
        super().__init__(view, offers, form)
        self.world: World = view.details
        self.catalogue: Catalogue = view.papers
        self.change = str(form.get("change", ""))

    def inputs(self, name: str) -> Inputs:
        return {
            "world": self.world,
            "hand": self.world.hand(self.seat),
            "offers": {offer.do: offer for offer in self.offers},
            "titles": self.world.titles,
            "owners": {tile: land.owner for tile, land in self.world.land.items()},
        } | super().inputs(name)

    def _builder(self, *people: list[str]) -> Builder:
        known = self.catalogue.by_id | self.world.precedents
        things = [name for name, terms in known.items() if terms.kind in (Kind.BUILDING, Kind.TECHNOLOGY)]
        return Builder(self.world, things, *people)

    def tile(self) -> Inputs:
        world, seat, tile = self.world, self.seat, self.one_of("tile", self.world.land)
        land = world.land[tile]
        is_waived = any(leave.kind == "waiver" for leave in world.hand(seat).leaves)
        is_workable = bool(seat) and (land.owner == seat or is_waived)
        inputs: Inputs = {
            "tile": tile,
            "land": land,
            "yields": self._yields(tile),
            "jobs": [self._job(tile, each) for each in work.recipes_at(world, seat, tile) if is_workable],
            "raid": None,
            "trade": None,
        }
        if seat and land.owner != seat and world.round and not world.placing:
            inputs |= self._raid(tile)
        elif is_workable and land.district is District.COMMERCIAL:
            give, get = self.read("give", Goods, dict[str, int]()), self.read("get", Goods, {FOOD: 1})
            inputs["trade"] = a.Exchange(tile, give, get)
            inputs["draft"] = inputs["trade"] if any(give.values()) else None
        return inputs

    def _yields(self, tile: str) -> list[Bundle]:
        """To its owner or, if it has none, to the viewer, as far as the viewer can know."""
        world, land = self.world, self.world.land[tile]
        worker = land.owner or self.seat
        recipes = (work.terms_of(world, worker, tile, each) for each in RECIPES.get(land.district, ()))
        return [Bundle(making.yield_of(terms)) for terms in recipes if terms]

    def _job(self, tile: str, recipe: str) -> Inputs:
        world, seat = self.world, self.seat
        job = a.Produce(tile, recipe, work.site_for(world, seat, tile, recipe))
        terms, refusal = work.terms_of(world, seat, tile, recipe), objection(work.plan, world, seat, job)
        dues = [] if refusal else work.plan(world, seat, job).dues
        return {"job": job, "terms": terms, "refusal": refusal, "dues": dues}

    def _raid(self, tile: str) -> Inputs:
        world, seat = self.world, self.seat
        routes = battles.routes(world, seat, tile)
        pressed = [route for at, route in enumerate(routes) if self.change == f"route {at}"]
        kept = [route for route in routes if route == self.form.get("via")]
        via = next(iter(pressed + kept + routes), [])
        raid = a.Attack(tile, self.read("units", Goods, world.fresh_units(seat)), via)
        guards = GUARDS_SHOWN if world.land[tile].owner else [value(world, "neutral_lives", seat)]
        chances = {each: battles.chance(world, seat, tile, raid.units, {SWORDSMEN: each}) for each in guards}
        return {"raid": raid, "draft": raid, "routes": routes, "chances": chances}

    def deal(self) -> Inputs:
        world = self.world
        others = [seat for seat in world.living() if seat != self.seat]
        to = next((seat for seat in others if seat == self.form.get("to")), others[0] if others else "")
        give, get = (self.read(name, a.Side, a.Side()) for name in ("give", "get"))
        for side, owner in ((give, self.seat), (get, to)):
            picked = [*side.tiles, *([] if "change" in self.form else [self.form.get("tile")])]
            side.tiles = [tile for tile in world.tiles(owner) if tile in picked]
            side.goods = some(side.goods)
        return {"others": others, "draft": a.OfferDeal(to, give, get)}

    def queue(self) -> Inputs:
        return {"usual": usual_work(self.world, self.seat)}

    def law(self) -> Inputs:
        world, verb, _space, example = self.world, *self.change.partition(" ")
        amended = world.law(self.read("law", str, "")) if self.is_moderator else None
        if verb == "example" and example in examples():
            start = law_from(example, world, self.seat or world.starting_at()[0])
            self.form = _translated(to_builtins(start))
        elif amended and "change" not in self.form:
            self.form = to_builtins({"clauses": amended.clauses})
        filled = self._builder().clauses(self.form.get("clauses"), self.change)
        law = salvage(a.AnnounceLaw(""), self.form)
        law.clauses, law.id = [each.subject for each in filled], None
        draft = a.GiveClauses(amended.id, law.clauses) if amended else law
        return {"law": law, "amended": amended, "filled": filled, "draft": draft, "examples": examples()}

    def statute(self) -> Inputs:
        return {"law": self.world.law(self.one_of("law", [law.id for law in self.world.laws]))}

    def goal(self) -> Inputs:
        world, seat, name = self.world, self.seat, self.read("id", str, "")
        old = world.hand(seat).goals.get(name)
        self.form = to_builtins(old) if old and "change" not in self.form else self.form
        filled = self._builder().conditions(self.form.get("conditions"), self.change)
        conditions = [each.subject for each in filled]
        goal = a.SetGoal(self.read("text", str, ""), conditions, id=name if old else None)
        return {
            "goal": goal,
            "filled": filled,
            "price": seat and goals.suggested_price(world, seat, goals.new_goal(world, seat, "", conditions)),
            "cards": goals.cards_for(world, seat) if seat else {},
            "draft": goal if filled and not goals.is_blind(conditions) else None,
        }

    def petition(self) -> Inputs:
        known = self.world.precedents | self.world.hand(self.seat).precedents
        return {"entries": [terms for terms in self.catalogue.entries if terms.id not in known]}

    def odds(self) -> Inputs:
        return {"draft": salvage(uprisings.suggested_odds(self.world), self.form)}

    def _terms(self, seats: list[str], stand_ins: list[str], target: str | None = None) -> Inputs:
        given, builder = self.read("terms", dict, dict[str, Any]()), self._builder(seats, stand_ins)
        filled, terms = builder.clauses(given.get("clauses"), self.change), salvage(Terms(), given)
        terms.clauses = [each.subject for each in filled]
        pact = making.pact_of(self.world, [*seats, SELF][0], terms, target)
        circle, parties = lawmaking.circle_of(self.world, seats, pact), builder.parties()
        return {"terms": terms, "filled": filled, "parties": parties, "pact": pact, "circle": circle}

    def terms(self) -> Inputs:
        name, entries = self.read("petition", str, ""), self.catalogue.by_id | self.world.precedents
        request, start = self.world.requests.get(name), entries.get(self.change.removeprefix("entry "))
        if request and "change" not in self.form:
            blank = Terms(request.text if len(request.text) <= LONGEST_NAME else "")
            start = request.terms or entries.get(request.item or "") or blank
        self.form = {**self.form, "terms": to_builtins(start)} if start else self.form
        asked = self.read("seats", list[str], list[str]())
        seats = request.seats if request else [seat for seat in self.world.living() if seat in asked]
        inputs = self._terms(seats, [SELF, TARGET])
        keep = self.read("keep", a.Keep, a.Keep.ALL if request and request.item else a.Keep.NO)
        draft = a.NameTerms(inputs["terms"], name if request else None, seats, keep)
        return inputs | {"request": request, "entries": entries, "draft": draft}

    def decree(self) -> Inputs:
        target = self.one_of("target", self.world.land, next(iter(self.world.land)))
        inputs = self._terms([], [TARGET], target)
        return inputs | {"draft": a.Decree(inputs["terms"], target)}
