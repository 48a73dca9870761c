"""The inputs of a player's cards, and of the moderator's."""

from stateroom.engine import View
from stateroom.games.peaceman import combat, warnings
from stateroom.games.peaceman.knowledge import Papers
from stateroom.games.peaceman.world import World
from stateroom.tables.snapshot import OpenOffer
from stateroom.web.filling import asks
from stateroom.web.look import Inputs, Look


def asks_by(offers: list[OpenOffer], do: str, field: str) -> dict[str, str]:
    return {offer.fields[field][0]: offer.ask for offer in offers if offer.do == do}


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
            "waiting": len(
                asks_by(offers, "accept_deal", "deal") | asks_by(offers, "accept_terms", "petition")
            ),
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
            "accepts": asks_by(offers, "accept_deal", "deal") | asks_by(offers, "accept_terms", "petition"),
        }

    def affairs(self, view: View, offers: list[OpenOffer]) -> Inputs:
        world: World = view.details
        own, books = world.forces_of(view.seat), world.books.get(str(view.seat))
        return {
            "own": own,
            "engaged": [*filter(world.is_engaged, own)],
            "goals": books.goals if books else None,
            "asks": asks(offers),
        }

    def rulings(self, moderator: View, offers: list[OpenOffer]) -> Inputs:
        world: World = moderator.details
        papers: Papers = moderator.papers
        strikes = {seat: order.target for seat, order in world.orders.items() if order.stat}
        return {
            "asks": asks(offers),
            "own": papers.moderators_own,
            "charters": {
                seat: (papers.charters[seat].name, seat in world.nations)
                for seat in asks_by(offers, "judge_charter", "nation")
            },
            "orders": _orders(world),
            "fightable": [
                name
                for name, order in world.orders.items()
                if not order.stat and world.can_fight(name, order.target)
            ],
            "strikes": {seat: combat.strike_scores(world, seat, target) for seat, target in strikes.items()},
            "requests": world.requests,
            "claims": [
                (seat, name, goal)
                for seat, books in world.books.items()
                for name, goal in books.goals.items()
                if goal.claimed
            ],
            "fortunes": {
                seat: (fortune, bool(world.nations[seat].heirs))
                for seat, fortune in (world.fortunes or {}).items()
            },
            "warnings": [
                (seat, warning)
                for seat in world.nations
                for warning in warnings.of_nation(world, seat, papers.rules)
            ],
        }

    def secrets(self, moderator: View) -> Inputs:
        return {
            "purses": {seat: (books.money, books.capacity) for seat, books in moderator.details.books.items()}
        }


def _orders(world: World) -> Inputs:
    """Each with the names of its two forces."""
    return {
        name: (order, [] if order.stat else [world.forces[each].name for each in (name, order.target)])
        for name, order in world.orders.items()
    }
