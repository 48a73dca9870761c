"""What each viewer may know. It is a `World` too, so that screens and bots can ask the rules."""

from msgspec import structs

from stateroom.engine import MODERATOR
from stateroom.games.revolution.clauses import Act
from stateroom.games.revolution.levies import is_signatory
from stateroom.games.revolution.statutes import open_to
from stateroom.games.revolution.world import Hand, World

PUBLIC = (
    *(
        "round",
        "last_round",
        "phase",
        "turn",
        "ready",
        "strife",
        "land",
        "people",
        "values",
        "wares",
        "arms",
        "precedents",
    ),
    *("laws", "bills", "ended", "offices", "placing", "rising", "rise_after_passing", "rise_from_a_capital"),
)


def open_books(world: World, seat: str) -> dict[str, dict[str, int]]:
    """Those of others that a law lets this seat read."""
    return {other: world.hands[other].books() for other in open_to(world, seat, Act.READ_BOOKS)}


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
            name: request if seat in request.seats else structs.replace(request, text="")
            for name, request in world.requests.items()
            if seat in request.parties
        }
        if is_signatory(world, seat):
            known.treasury, known.signatures = world.treasury, world.signatures
    return known
