"""The inputs of a player's cards, and of the moderator's."""

from stateroom.engine import View
from stateroom.games.peaceman.actions import Battle
from stateroom.games.peaceman.chartering import warnings
from stateroom.games.peaceman.knowledge import Papers
from stateroom.games.peaceman.printed import Side
from stateroom.games.peaceman.war import combat, orders
from stateroom.games.peaceman.world import Order, World
from stateroom.tables.state.snapshot import OpenOffer
from stateroom.web.look import Inputs, Look
from stateroom.web.look.sheets import asks

SILENT_MONTHS = 2


def _to_accept(offers: list[OpenOffer]) -> dict[str, str]:
    """The ask of each deal and each petition's terms that wait for this seat."""
    accepting = (offer for offer in offers if offer.do in ("accept_deal", "accept_terms"))
    return {name: offer.ask for offer in accepting for (name,) in offer.fields.values()}


class Panels(Look):
    def controls(self, view: View, offers: list[OpenOffer]) -> Inputs:
        world: World = view.details
        seat = str(view.seat)
        books, ready = world.books.get(seat), next((offer for offer in offers if offer.do == "ready"), None)
        return {
            "seat": seat,
            "asks": asks(offers),
            "ready": ready,
            "application": world.applications.get(seat),
            "purse": books and (books.money, books.capacity),
            "month": view.papers.rules.month(view.round),
            "waiting": len(_to_accept(offers)),
        }

    def standing(self, view: View) -> Inputs:
        nation = view.details.nations.get(view.seat)
        return {"nation": nation, "limit": view.papers.rules.damage_limit}

    def business(self, view: View, offers: list[OpenOffer]) -> Inputs:
        world: World = view.details
        return {
            "seat": view.seat,
            "deals": {name: deal for name, deal in world.deals.items() if deal.awaits},
            "requests": world.requests,
            "orders": _orders(world),
            "accepts": _to_accept(offers),
        }

    def affairs(self, view: View, offers: list[OpenOffer]) -> Inputs:
        world: World = view.details
        own, books = world.forces_of(view.seat), world.books.get(str(view.seat))
        return {
            "own": own,
            "engaged": [*filter(world.is_engaged, own)],
            "goals": books and books.goals,
            "asks": asks(offers),
        }

    def rulings(self, moderator: View, offers: list[OpenOffer]) -> Inputs:
        world: World = moderator.details
        papers: Papers = moderator.papers
        nations, rules = world.nations, papers.rules
        return {
            "asks": asks(offers),
            "own": [seat for seat in papers.seats if seat.by_moderator],
            "charters": {seat: (papers.charters[seat].name, seat in nations) for seat in world.applicants()},
            "orders": _orders(world),
            "forecasts": {name: _forecast(world, name, order) for name, order in world.orders.items()},
            "requests": world.requests,
            "goals": [*world.goals_to_judge()],
            "fortunes": [(seat, nations[seat], each) for seat, each in (world.fortunes or {}).items()],
            "is_calm": world.fortunes == {},
            "silent": [
                (seat, rules.month(books.last_heard))
                for seat in papers.seats
                if (books := world.books.get(seat.id)) and not seat.by_moderator
                if moderator.round - books.last_heard > SILENT_MONTHS
            ],
            "warnings": [(seat, each) for seat in nations for each in warnings.of_nation(world, seat, rules)],
        }

    def secrets(self, moderator: View) -> Inputs:
        books = moderator.details.books.items()
        return {"purses": {seat: (each.money, each.capacity) for seat, each in books}}


def _orders(world: World) -> Inputs:
    """Each with the names of its two forces."""
    return {
        name: (order, [] if order.stat else [world.forces[each].name for each in (name, order.target)])
        for name, order in world.orders.items()
    }


def _forecast(world: World, name: str, order: Order) -> tuple[int, int, Battle | None] | None:
    """Both scores, and the battle as the orders leave it. None if there is nobody to fight."""
    if order.stat:
        return *combat.strike_scores(world, name, order.target), None
    if not world.can_fight(name, order.target):
        return None
    battle = orders.filled_in(world, name, order.target)
    attack, defence = (combat.score(world, side, battle).total for side in Side)
    return attack, defence, battle
