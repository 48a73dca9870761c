"""What each viewer may know."""

from msgspec import Struct

from stateroom.engine import MODERATOR
from stateroom.games.peaceman.chartering.charter import Charter, Story
from stateroom.games.peaceman.setup import Player, Rules
from stateroom.games.peaceman.state import State
from stateroom.games.peaceman.world import Deal, Force, World


class Papers(Struct):
    rules: Rules
    stories: dict[str, Story]
    charters: dict[str, Charter]
    """Those that wait for the moderator, or that she has sent back."""
    seats: list[Player]


def known_to(world: World, seat: str | None) -> World:
    if seat == MODERATOR:
        return world
    forces = {
        name: force if force.owner == seat else Force(force.owner, force.name, force.branch, force.place)
        for name, force in world.forces.items()
    }
    known = World(world.map, world.nations, forces, world.formed, world.clashes, world.scores, world.ready)
    for name, deal in sorted(world.deals.items()):
        if not deal.awaits:  # everyone is told who supplies whom, but not the price
            known.deals[name] = Deal(deal.seller, deal.buyer, 0, None, deal.good)
    if seat:
        known.books = {seat: world.books[seat]} if seat in world.books else {}
        known.applications = {seat: world.applications[seat]} if seat in world.applications else {}
        known.deals |= {name: deal for name, deal in world.deals.items() if seat in (deal.seller, deal.buyer)}
        known.orders = {name: order for name, order in world.orders.items() if order.seat == seat}
        known.requests = {name: request for name, request in world.requests.items() if seat in request.seats}
    return known


def papers_of(game: State, seat: str | None) -> Papers:
    stories = {nation: game.story_of(nation) for nation in game.world.nations}
    charters = {each: game.charter_of(each) for each in game.world.applications if seat in (each, MODERATOR)}
    return Papers(game.options, stories, charters, game.seats)
