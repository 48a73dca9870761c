"""Deals (R6). Others learn only of the tiles that change hands."""

from stateroom.engine import N_, Refused, Scene, require
from stateroom.games.revolution import actions, events
from stateroom.games.revolution.actions import Side
from stateroom.games.revolution.law import levies
from stateroom.games.revolution.law.clauses import Act, Figure, Occasion
from stateroom.games.revolution.law.statutes import Case, Deed
from stateroom.games.revolution.printed import MILITIA, some
from stateroom.games.revolution.world import Deal, World

MOST_OFFERS = 100


def _subjects(world: World, give: Side, get: Side) -> list[str]:
    tiles = [*give.tiles, *get.tiles]
    return [*give.goods, *get.goods, *tiles, *(world.land[tile].district for tile in tiles)]


def _judged(world: World, seat: str, other: str, give: Side, get: Side, *acts: Act) -> Case:
    deed = Deed(acts, _subjects(world, give, get), other, get.goods, give.goods, get.tiles, give.tiles)
    return Case(world, seat, is_private=not (give.tiles or get.tiles)).judge(deed)


def _tell(deal: Deal, struck: bool | None, scene: Scene) -> None:
    give, get = deal.offer.give.bundle, deal.offer.get.bundle
    scene.tell(events.Bargained(deal.seat, deal.offer.to, give, get, struck), deal.seat, deal.offer.to)


def offer(world: World, seat: str, action: actions.OfferDeal, scene: Scene) -> None:
    give, get = (Side(some(each.goods), [*dict.fromkeys(each.tiles)]) for each in (action.give, action.get))
    require(MILITIA not in action.give.goods | action.get.goods, N_("Militia never changes hands."), "R6")
    if {*give.goods, *get.goods} - world.wares.keys() or {*give.tiles, *get.tiles} - world.land.keys():
        raise Refused(N_("There is no such good or tile."))
    # The id of an offer that was withdrawn stays taken, or a late answer to it would accept the new one.
    world.check_id(action.id, action.id in world.deals and not world.deals[str(action.id)].is_struck)
    if sum(deal.seat == seat for deal in world.deals.values()) >= MOST_OFFERS:
        raise Refused(N_("You have made as many offers as one round allows."))
    # The law on the deal itself is judged again when it is struck, and only then uses up a leave.
    _judged(world, seat, action.to, give, get, Act.DEAL)
    offering = Deed([Act.OFFER_DEAL], _subjects(world, give, get), action.to)
    Case(world, seat, is_private=True).judge(offering).close()
    deal = Deal(seat, actions.OfferDeal(action.to, give, get))
    world.deals[action.id or world.new_id(seat, f"deal.{action.to}")] = deal
    _tell(deal, None, scene)


def accept(world: World, seat: str, action: actions.AcceptDeal, scene: Scene) -> None:
    deal = world.deals[action.deal]
    give, get = deal.offer.give, deal.offer.get
    sides = [(seat, deal.seat, get, give), (deal.seat, seat, give, get)]
    cases, means = [], {}
    for giver, other, given, got in sides:
        if not world.hands[giver].holds(given.goods) or not set(given.tiles) <= set(world.tiles(giver)):
            raise Refused(N_("{seat} cannot give that side of the deal."), "R6", seat=giver)
        cases.append(_judged(world, giver, other, given, got, Act.DEAL, *[Act.ACCEPT_DEAL] * (giver == seat)))
        means[giver] = levies.after(world.hands[giver], got.goods, given.goods)
    dues = {case.seat: levies.assess(case, Occasion.DEAL, means[case.seat], in_full=True) for case in cases}
    books = {party: world.hands[party].books() for party in means}
    deal.is_open, deal.is_struck = False, True
    _tell(deal, True, scene)
    for giver, other, given, _got in sides:
        world.hands[giver].add(given.goods, -1)
        world.hands[other].add(given.goods)
        for tile in given.tiles:
            world.hand_over(tile, other, scene)
    for case, partner in zip(cases, (deal.seat, seat), strict=True):
        hand = world.hands[case.seat]
        # One side's crime keeps the whole deal off the record, or the other's duty would betray it.
        if any(each.is_crime for each in cases):
            hand.declare(books[case.seat])
        else:
            hand.tally(Figure.PARTNERS, partner)
            levies.pay(world, case.seat, dues[case.seat], scene)
        case.close()


def decline(world: World, seat: str, action: actions.DeclineDeal, scene: Scene) -> None:
    world.deals[action.deal].is_open = False
    _tell(world.deals[action.deal], False, scene)
