"""What each viewer may know. It is a `World` too, so that screens and bots can ask the rules."""

from msgspec import structs

from stateroom.engine import MODERATOR
from stateroom.games.revolution.law.clauses import Act
from stateroom.games.revolution.law.levies import is_signatory
from stateroom.games.revolution.law.statutes import open_to
from stateroom.games.revolution.world import Commons, Hand, World


def open_books(world: World, seat: str) -> dict[str, dict[str, int]]:
    """Those of others that a law lets this seat read."""
    return {other: world.hands[other].books() for other in open_to(world, seat, Act.READ_BOOKS)}


def known_to(world: World, seat: str | None) -> World:
    if seat == MODERATOR:
        return world
    known = World(*structs.astuple(world)[: len(Commons.__struct_fields__)])
    known.laws = [law for law in world.laws if not law.circle or seat in law.circle]
    if battle := world.battle:
        is_shown = battle.guard is not None or seat == battle.attacker
        known.battle = battle if is_shown else structs.replace(battle, units={})
    if seat:
        if known.laws:
            known.hands = {other: Hand(goods=goods) for other, goods in open_books(world, seat).items()}
        known.hands[seat] = world.hands[seat]
        known.worked = sorted({tile for tile in world.worked if world.land[tile].owner == seat})
        for name, deal in world.deals.items():
            if seat in (deal.seat, deal.offer.to):
                known.deals[name] = deal
        for name, request in world.requests.items():
            if seat in request.parties:
                known.requests[name] = request if seat in request.seats else structs.replace(request, text="")
        if is_signatory(world, seat):
            known.treasury, known.signatures = world.treasury, world.signatures
    return known
