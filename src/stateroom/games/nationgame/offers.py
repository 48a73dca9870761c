"""Who may do what now. Where an order's fields cannot say it all, the order itself gives the reason."""

from collections.abc import Iterator, Sequence

from stateroom.engine import LARGEST_NUMBER, MODERATOR, Between, Offer, Ready, Seat
from stateroom.games.nationgame import actions
from stateroom.games.nationgame.orders import Orders
from stateroom.games.nationgame.printed import CITY_COST

END_TURN = Offer(actions.EndTurn, [MODERATOR], closes_turn=True)


def preparations(seats: Sequence[Seat]) -> Iterator[Offer]:
    ids = [seat.id for seat in seats]
    for kind in (actions.UseMap, actions.PlaceCapitol):
        yield from (Offer(kind, seat.members, {"seat": [None, seat.id]}, open_ended=True) for seat in seats)
        yield Offer(kind, [MODERATOR], {"seat": [None, *ids]}, open_ended=True)
    yield Offer(actions.PlaceMap, [MODERATOR], {"seat": ids}, open_ended=True)
    yield Offer(actions.SetWorld, [MODERATOR], {"shared": [False, True]}, open_ended=True)


def readiness(who: Sequence[str], ready: bool) -> Offer:
    return Offer(Ready, who, {"ready": [ready]}, shared=True)


def orders_open_to(who: list[str], orders: Orders) -> Iterator[Offer]:
    realm, seat, nation = orders.realm, orders.seat, orders.nation
    if given := [each.number for each in nation.orders]:
        yield Offer(actions.TakeBack, who, {"order": given}, open_ended=True)
    if orders.are_used_up:
        return
    if nation.resources >= CITY_COST:
        yield Offer(actions.FoundCity, who, open_ended=True)
    cities, recruits = realm.settlements(seat), realm.recruits_allowed(seat)
    ids = [city.id for city in cities]
    for city in cities:
        here, civilians = [city.id], city.civilians
        if recruitable := min(civilians, recruits):
            yield Offer(actions.Recruit, who, {"city": here, "count": _up_to(recruitable)})
        if city.garrison:
            yield Offer(actions.Discharge, who, {"city": here, "count": _up_to(city.garrison)})
        if marching := city.garrison + recruitable:
            yield Offer(actions.March, who, {"city": here, "count": _up_to(marching)}, open_ended=True)
        if civilians and len(ids) > 1:
            others = [other for other in ids if other != city.id]
            yield Offer(actions.Migrate, who, {"to": others, "city": here, "count": _up_to(civilians)})
    yield Offer(actions.Redirect, who, {"army": [army.id for army in realm.armies(seat)]}, open_ended=True)
    yield Offer(actions.Ally, who, {"with": [other for other in realm.living() if other != seat]})
    yield Offer(actions.BreakAlliance, who, {"with": orders.named()})
    yield Offer(actions.StandingOrder, who, {"city": ids}, open_ended=True)


def _up_to(most: int) -> Between:
    return Between(1, min(most, LARGEST_NUMBER))
