"""Trade agreements, sales of arms, and the market (P7)."""

from stateroom.engine import N_, Refused, Scene, require
from stateroom.games.peaceman import actions, economy, events
from stateroom.games.peaceman.chartering.charter import Aim, same
from stateroom.games.peaceman.events import Counts, DealStep, ForceStep, Quoted
from stateroom.games.peaceman.printed import Asset
from stateroom.games.peaceman.state import State
from stateroom.games.peaceman.war import forces
from stateroom.games.peaceman.world import Deal, Force, World, size_of


def _tell(seat: str, step: DealStep, deal: Deal, scene: Scene) -> None:
    """Everyone learns who supplies whom, but not the price."""
    is_public = step in (DealStep.SIGNED, DealStep.CANCELLED)
    goods, price = (Quoted(deal.good), Counts(deal.arms)), None if is_public else deal.price
    told = events.Dealt(seat, step, deal.seller, deal.buyer, *goods, price)
    scene.tell(told, *(() if is_public else (deal.seller, deal.buyer)))


def tradable(world: World, seller: str, buyer: str) -> list[str]:
    """The seller's exports that the buyer imports."""
    wanted = {*map(same, world.nations[buyer].constitution.imports)}
    return [good for good in world.nations[seller].constitution.exports if same(good) in wanted]


def rival(world: World, deal: Deal) -> str | None:
    """The agreement that already has that export or that import."""
    for name, other in world.deals.items():
        is_shared = deal.seller == other.seller or deal.buyer == other.buyer
        if is_shared and not other.awaits and same(other.good) == same(deal.good):
            return name
    return None


def outlook(world: World, seat: str, good: str, sells: bool) -> tuple[str | None, list[str]]:
    """The agreement that covers this good of the seat's, and otherwise who is free to sign one."""
    deals = {
        other: Deal(seat, other, 0, None, good) if sells else Deal(other, seat, 0, None, good)
        for other in world.nations
    }
    free = [other for other, deal in deals.items() if _stands(world, deal) and not rival(world, deal)]
    return rival(world, deals[seat]), free


def _check_free(world: World, deal: Deal) -> None:
    require(not rival(world, deal), N_("An agreement already covers that. It must be cancelled first."))


def offer_trade(game: State, seat: str, action: actions.OfferTrade, scene: Scene) -> None:
    world, other = game.world, action.with_
    for seller, buyer in ((seat, other), (other, seat)):
        for good in tradable(world, seller, buyer):
            if same(good) == same(action.good):
                _check_free(world, deal := Deal(seller, buyer, action.price, other, good))
                world.deals[f"{seller}.{buyer}.good.{same(good)}"] = deal
                _tell(seat, DealStep.OFFERED, deal, scene)
                return
    raise Refused(N_("One of you must export that, and the other import it."))


def offer_arms(game: State, seat: str, action: actions.OfferArms, scene: Scene) -> None:
    arms = {action.kind: action.count}
    deal = Deal(seat, action.to, action.price, awaits=action.to, force=action.force, arms=arms)
    require(action.kind is not Asset.SOLDIERS, N_("Soldiers are not for sale."))
    forces.check_can_part_with(game.world, action.force, deal.arms)
    game.world.deals[f"{seat}.{action.to}.arms.{action.kind}"] = deal
    _tell(seat, DealStep.ARMS_OFFERED, deal, scene)


def accept(game: State, seat: str, action: actions.AcceptDeal, scene: Scene) -> None:
    world, deal = game.world, game.world.deals[action.deal]
    if deal.force:
        _deliver(game, deal, deal.force, scene)
        del world.deals[action.deal]
    else:
        _check_free(world, deal)
        deal.awaits = None
        _tell(seat, DealStep.SIGNED, deal, scene)


def _deliver(game: State, deal: Deal, name: str, scene: Scene) -> None:
    """They arrive as a new force."""
    world, source, home = game.world, game.world.forces[name], game.world.nations[deal.buyer].home
    bought = Force(deal.buyer, "", source.branch, home, source.mobility, fit=dict(deal.arms))
    require(world.books[deal.buyer].money >= deal.price, N_("That is more money than you have."))
    forces.check_room(game, bought, size_of(deal.arms))
    forces.check_may_form(world, deal.buyer)
    forces.check_can_part_with(world, name, deal.arms)
    source.add(deal.arms, -1)
    economy.pay(world, deal.buyer, deal.seller, deal.price)
    _tell(deal.buyer, DealStep.SOLD, deal, scene)
    scene.tell(forces.news(forces.enlist(game, bought), ForceStep.FORMED))


def end(game: State, seat: str, action: actions.EndDeal, scene: Scene) -> None:
    deal = game.world.deals.pop(action.deal)
    _tell(seat, DealStep.DECLINED if deal.awaits else DealStep.CANCELLED, deal, scene)


def _stands(world: World, deal: Deal) -> bool:
    if deal.seller not in world.nations or deal.buyer not in world.nations:
        return False
    if deal.force:
        return deal.force in world.forces
    return same(deal.good) in map(same, tradable(world, deal.seller, deal.buyer))


def drop_the_void(game: State, scene: Scene) -> None:
    """Deals lose their footing when a force or a nation goes, or a nation changes its lists."""
    for name, deal in list(game.world.deals.items()):
        if not _stands(game.world, deal):
            end(game, deal.seller, actions.EndDeal(name), scene)


def forgo(game: State, seat: str, action: actions.Forgo, scene: Scene) -> None:
    game.world.books[seat].forgone = sorted({*map(same, action.goods)})
    scene.tell(events.Forgone(seat, [*map(Quoted, action.goods)]), seat)


def settle(game: State, scene: Scene) -> None:
    """As a month opens: sales to the market, then agreements as they were offered, then purchases."""
    world, price = game.world, game.options.market_price
    traders = {seat: nation for seat, nation in world.nations.items() if nation.story}
    agreements, supplied = [*world.agreements()], set()
    earned, spent = dict.fromkeys(traders, 0), dict.fromkeys(traders, 0)

    def sell(seat: str, count: int) -> None:
        income = 0 if traders[seat].blockaded else count * price
        world.books[seat].money += income
        earned[seat] += income

    promised = [deal.seller for deal in agreements]
    for seat, nation in traders.items():
        sell(seat, len(nation.constitution.exports) - promised.count(seat))
    for deal in agreements:
        if world.books[deal.buyer].money < deal.price:
            sell(deal.seller, 1)
            _tell(deal.buyer, DealStep.UNPAID, deal, scene)
        else:
            economy.pay(world, deal.buyer, deal.seller, deal.price)
            earned[deal.seller] += deal.price
            spent[deal.buyer] += deal.price
            supplied.add((deal.buyer, same(deal.good)))
            for party in (deal.seller, deal.buyer):
                world.books[party].achieve(Aim.TRADE)
    for seat, nation in traders.items():
        books, unmet = world.books[seat], []
        for good in nation.constitution.imports:
            if (seat, name := same(good)) in supplied:
                continue
            if nation.blockaded or name in books.forgone or books.money < price:
                unmet.append(Quoted(good))
            else:
                books.money -= price
                spent[seat] += price
        scene.tell(events.Accounts(seat, earned[seat], spent[seat]), seat)
        if unmet:
            nation.damage += (damage := len(unmet) * game.options.unmet_damage)
            scene.tell(events.Shortage(seat, unmet, damage))
