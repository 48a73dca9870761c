"""What each viewer may know. It is a `World` too, so that screens and bots can ask the rules."""

from msgspec import structs

from stateroom.engine import MODERATOR
from stateroom.games.revolution.clauses import Act, Allow
from stateroom.games.revolution.levies import signatories
from stateroom.games.revolution.statutes import has_right
from stateroom.games.revolution.world import Hand, World

PUBLIC = (
    *("round", "phase", "turn", "ready", "strife", "land", "people", "values", "wares", "arms", "precedents"),
    *("laws", "bills", "ended", "offices", "placing", "rising", "rise_after_passing", "rise_from_a_capital"),
)


def open_books(world: World, seat: str) -> dict[str, dict[str, int]]:
    """Those of others that a law lets this seat read."""
    if not any(clause.action == Act.READ_BOOKS for _law, clause in world.clauses(Allow)):
        return {}
    others = (other for other in world.people if other != seat)
    return {
        other: world.hands[other].books() for other in others if has_right(world, seat, Act.READ_BOOKS, other)
    }


def known_to(world: World, seat: str | None) -> World:
    if seat == MODERATOR:
        return world
    known = World(**{name: getattr(world, name) for name in PUBLIC})
    if battle := world.battle:
        is_shown = battle.guard is not None or seat == battle.attacker
        known.battle = battle if is_shown else structs.replace(battle, units={})
    if seat:
        known.hands = {other: Hand(goods) for other, goods in open_books(world, seat).items()} | {
            seat: world.hands[seat]
        }
        known.worked = sorted({tile for tile in world.worked if world.land[tile].owner == seat})
        known.deals = {name: deal for name, deal in world.deals.items() if seat in (deal.seat, deal.offer.to)}
        known.requests = {
            name: request for name, request in world.requests.items() if seat in request.parties
        }
        if seat in signatories(world):
            known.treasury, known.signatures = world.treasury, world.signatures
    return known
