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
    cities, recruits = realm.settlements(seat), realm.recruits_allowed(seat)
    ids, given = [city.id for city in cities], [each.number for each in nation.orders]
    if given:
        yield Offer(actions.TakeBack, who, {"order": given}, open_ended=True)
    if orders.are_used_up:
        return
    if nation.resources >= CITY_COST:
        yield Offer(actions.FoundCity, who, open_ended=True)
    for city in cities:
        others, recruitable = [other for other in ids if other != city.id], min(city.civilians, recruits)
        yield from _up_to(recruitable, Offer(actions.Recruit, who), city.id)
        yield from _up_to(city.garrison, Offer(actions.Discharge, who), city.id)
        yield from _up_to(city.garrison + recruitable, Offer(actions.March, who, open_ended=True), city.id)
        yield from _up_to(
            city.civilians if others else 0, Offer(actions.Migrate, who, {"to": others}), city.id
        )
    choices = (
        Offer(actions.Redirect, who, {"army": [army.id for army in realm.armies(seat)]}, open_ended=True),
        Offer(actions.Ally, who, {"with": [other for other in realm.living() if other != seat]}),
        Offer(actions.BreakAlliance, who, {"with": list(filter(orders.has_named, realm.nations))}),
        Offer(actions.StandingOrder, who, {"city": ids}, open_ended=True),
    )
    yield from (offer for offer in choices if all(offer.fields.values()))


def _up_to(most: int, offer: Offer, city: str) -> Iterator[Offer]:
    if most:
        offer.fields |= {"city": [city], "count": Between(1, min(most, LARGEST_NUMBER))}
        yield offer
