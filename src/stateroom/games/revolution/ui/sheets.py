"""The inputs of each sheet."""

from collections.abc import Mapping
from typing import Any, get_args

from msgspec import structs, to_builtins

from stateroom.engine import Refused, View, _
from stateroom.games.revolution import actions as a
from stateroom.games.revolution import battles, goals, work
from stateroom.games.revolution.clauses import Clauses, Condition, Conditions
from stateroom.games.revolution.events import Bundle
from stateroom.games.revolution.inventions import Catalogue, Kind, Terms
from stateroom.games.revolution.library import law_from
from stateroom.games.revolution.making import yield_of
from stateroom.games.revolution.printed import FOOD, RECIPES, SWORDSMEN, District, Goods
from stateroom.games.revolution.setup import examples
from stateroom.games.revolution.statutes import value
from stateroom.games.revolution.ui.builder import Builder, clauses_of, rows
from stateroom.games.revolution.world import World
from stateroom.tables.snapshot import OpenOffer
from stateroom.web.filling import Sheets, salvage
from stateroom.web.look import Inputs

GUARDS_SHOWN = 4
MOST_CLAUSES, MOST_CONDITIONS = (get_args(kind)[1].max_length for kind in (Clauses, Conditions))


def usual_work(world: World, seat: str) -> dict[str, str]:
    """The first recipe of each tile that has one and is still fresh."""
    fresh = (tile for tile in world.tiles(seat) if tile not in world.worked)
    return {tile: recipes[0] for tile in fresh if (recipes := RECIPES.get(world.land[tile].district))}


class RevolutionSheets(Sheets):
    def __init__(self, view: View, offers: list[OpenOffer], form: Mapping[str, Any]) -> None:
        super().__init__(view, offers, form)
        self.world: World = view.details
        self.catalogue: Catalogue = view.papers

    def inputs(self, name: str) -> Inputs:
        return {
            "world": self.world,
            "hand": self.world.hand(self.seat),
            "offers": {offer.do: offer for offer in self.offers},
            "titles": {law.id: law.title for law in (*self.world.laws, *self.world.bills)},
            "owners": {tile: land.owner for tile, land in self.world.land.items()},
        } | super().inputs(name)

    def _inventions(self) -> list[str]:
        known = [*self.catalogue.entries, *self.world.precedents.values()]
        return list(
            dict.fromkeys(terms.id for terms in known if terms.kind in (Kind.BUILDING, Kind.TECHNOLOGY))
        )

    def tile(self) -> Inputs:
        world, seat, tile = self.world, self.seat, self.one_of("tile", self.world.land)
        land = world.land[tile]
        is_waived = any(leave.kind == "waiver" for leave in world.hand(seat).leaves)
        is_workable = bool(seat) and (land.owner == seat or is_waived)
        inputs: Inputs = {
            "tile": tile,
            "land": land,
            "yields": self._yields(tile),
            "jobs": self._jobs(tile) if is_workable else [],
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
        recipes = (
            work.terms_of(world, land.owner or self.seat, tile, each)
            for each in RECIPES.get(land.district, ())
        )
        return [Bundle(yield_of(terms)) for terms in recipes if terms]

    def _jobs(self, tile: str) -> list[Inputs]:
        world, seat, jobs = self.world, self.seat, []
        for recipe in dict.fromkeys(work.recipes_at(world, seat, tile)):
            terms = work.terms_of(world, seat, tile, recipe)
            target = next(
                (
                    each
                    for each in [tile, *world.tiles(seat), *world.land]
                    if not work.objection(work.plan, world, seat, a.Produce(tile, recipe, each))
                ),
                tile,
            )
            job: Inputs = {"recipe": recipe, "terms": terms, "target": target, "refusal": None, "dues": []}
            try:
                job["dues"] = work.plan(world, seat, a.Produce(tile, recipe, target)).dues
            except Refused as refused:
                job["refusal"] = refused.refusal
            jobs.append(job)
        return jobs

    def _raid(self, tile: str) -> Inputs:
        world, seat = self.world, self.seat
        routes = battles.routes(world, seat, tile)
        via = self.read("via", list[str], list[str]())
        via = next(
            (route for at, route in enumerate(routes) if self.form.get("change") == f"route {at}"), via
        )
        via = via if via in routes else next(iter(routes), [])
        raid = a.Attack(tile, self.read("units", Goods, world.fresh_units(seat)), via)
        guards = (
            range(1, GUARDS_SHOWN + 1) if world.land[tile].owner else [value(world, "neutral_lives", seat)]
        )
        chances = {
            count: battles.chance(world, seat, tile, raid.units, {SWORDSMEN: count}) for count in guards
        }
        return {
            "raid": raid,
            "draft": raid,
            "routes": routes,
            "chances": chances,
            "asked": battles.gatekeepers(world, seat, via),
        }

    def deal(self) -> Inputs:
        world = self.world
        others = [seat for seat in world.living() if seat != self.seat]
        to = next((seat for seat in others if seat == self.form.get("to")), others[0] if others else "")
        give, get = (self.read(name, a.Side, a.Side()) for name in ("give", "get"))
        for side, owner in ((give, self.seat), (get, to)):
            picked = [*side.tiles, *([] if "change" in self.form else [self.form.get("tile")])]
            side.tiles = [tile for tile in world.tiles(owner) if tile in picked]
            side.goods = work.some(side.goods)
        return {"others": others, "draft": a.OfferDeal(to, give, get)}

    def queue(self) -> Inputs:
        world, seat = self.world, self.seat
        recipes = {
            tile: [
                recipe
                for recipe in work.recipes_at(world, seat, tile)
                if work.can_queue(work.terms_of(world, seat, tile, recipe))
            ]
            for tile in world.tiles(seat)
            if tile not in world.worked
        }
        return {"recipes": recipes, "usual": usual_work(world, seat)}

    def law(self) -> Inputs:
        world, form = self.world, dict(self.form)
        amended = world.law(self.read("law", str, "")) if self.is_moderator else None
        verb, _space, example = str(form.get("change", "")).partition(" ")
        if verb == "example" and example in examples():
            start = law_from(example, world, self.seat or world.starting_at()[0])
            form = to_builtins(structs.replace(start, title=_(start.title)))
        elif amended and "change" not in form:
            form = to_builtins({"clauses": amended.clauses})
        self.form = form
        filled = clauses_of(world, self._inventions(), rows(form, "clauses", MOST_CLAUSES))
        clauses = [each.subject for each in filled]
        law = a.AnnounceLaw(
            self.read("title", str, ""),
            clauses,
            self.read("text", str, ""),
            self.read("rounds", int, None),
        )
        draft = a.GiveClauses(amended.id, clauses) if amended else law
        return {"law": law, "amended": amended, "filled": filled, "draft": draft, "examples": examples()}

    def statute(self) -> Inputs:
        return {"law": self.world.law(self.one_of("law", [law.id for law in self.world.laws]))}

    def goal(self) -> Inputs:
        world, seat, form = self.world, self.seat, self.form
        name = self.read("id", str, "")
        old = world.hand(seat).goals.get(name)
        self.form = form = to_builtins(old) if old and "change" not in form else form
        builder = Builder(world, self._inventions())
        conditions = rows(form, "conditions", MOST_CONDITIONS)
        filled = [builder.fill(Condition, row, is_for_a_law=False) for row in conditions]
        goal = a.SetGoal(
            self.read("text", str, ""), [each.subject for each in filled], id=name if old else None
        )
        price = (
            goals.suggested_price(world, seat, goals.new_goal(world, seat, "", goal.conditions))
            if seat
            else 0
        )
        cards = goals.cards_for(world, seat) if seat else {}
        return {
            "goal": goal,
            "filled": filled,
            "price": price,
            "cards": cards,
            "draft": goal if filled and not goals.is_blind(goal.conditions) else None,
        }

    def petition(self) -> Inputs:
        known = self.world.precedents | self.world.hand(self.seat).precedents
        return {"entries": [terms for terms in self.catalogue.entries if terms.id not in known]}

    def terms(self) -> Inputs:
        world, change = self.world, str(self.form.get("change", ""))
        name = self.read("petition", str, "")
        request = world.requests.get(name)
        entries = self.catalogue.by_id | world.precedents
        start = entries.get(change.removeprefix("entry "))
        if request and "change" not in self.form:
            start = (
                request.terms or entries.get(request.item or "") or Terms(request.text[:40] or _("A favour"))
            )
        terms = start or salvage(Terms(_("A favour")), self.form.get("terms"))
        keep = self.read("keep", a.Keep, a.Keep.ALL if request and request.item else a.Keep.NO)
        draft = a.NameTerms(
            terms, name if request else None, self.read("seats", list[str], list[str]()), keep
        )
        return {"request": request, "entries": entries, "draft": draft}
