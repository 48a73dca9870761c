"""Who may do what now."""

from collections.abc import Iterator

from stateroom.engine import MODERATOR, Allowed, Between, ListOf, Offer, Ready
from stateroom.engine.limits import LARGEST_NUMBER
from stateroom.engine.petitions import RefusePetition, WithdrawPetition
from stateroom.games.peaceman import actions as a
from stateroom.games.peaceman import printed
from stateroom.games.peaceman.printed import TARGETS, Asset, Branch, Calamity, Quality, Stat, Trait
from stateroom.games.peaceman.state import State
from stateroom.games.peaceman.world import World

Fields = dict[str, Allowed]
HER = [MODERATOR]
ANY, SOME = Between(0, LARGEST_NUMBER), Between(1, LARGEST_NUMBER)
BOTH = [True, False]
ASSETS, BRANCHES, STATS, TRAITS = tuple(Asset), tuple(Branch), tuple(Stat), tuple(Trait)


def awaited(game: State) -> list[Offer]:
    """After the first month, a seat that has no nation holds nobody up."""
    world = game.world
    waits_for_all = game.round == 1 or not world.nations
    return [
        Offer(Ready, seat.members, {"ready": [True]})
        for seat in game.seats
        if not (seat.id in world.ready or seat.by_moderator) and (waits_for_all or seat.id in world.nations)
    ] or [Offer(a.EndMonth, HER, closes_turn=True)]


def preparations(game: State) -> Iterator[Offer]:
    yield Offer(a.SetMap, HER, standing=True, open_ended=True)
    yield from _charters(game)
    for seat in game.seats:
        yield from _founding(game, seat.id, seat.members)


def _founding(game: State, seat: str, members: list[str]) -> list[Offer]:
    last = game.world.applications.get(seat)
    question = "again" if last and last.sent_back else ""
    offers = [Offer(a.SubmitCharter, members, {}, question, standing=True, open_ended=True)]
    if not (game.options.guided or seat in game.world.nations or last):
        offers.append(Offer(a.FoundNation, members, standing=True, open_ended=True))
    return offers


def _charters(game: State) -> Iterator[Offer]:
    for seat in game.world.applicants():
        application = game.world.applications[seat]
        fields: Fields = {"nation": [seat], "accept": BOTH, "charter": [None, application.charter]}
        yield Offer(a.JudgeCharter, HER, fields, standing=True, needs_judgement=bool(application.under))


def invitations(game: State) -> list[Offer]:
    """Of each person's, the first is never refused."""
    world, offers = game.world, list[Offer]()
    if len(world.nations) < len(game.seats):
        begun = {*world.nations, *world.applicants()}
        offers += (_founding(game, seat.id, seat.members)[0] for seat in game.seats if seat.id not in begun)
    if world.deals or world.requests:
        offers += _proposals(world, {seat.id: seat.members for seat in game.seats})
    if world.applications:
        offers += _charters(game)
    offers += _rulings(game)
    return offers


def _proposals(world: World, members: dict[str, list[str]]) -> Iterator[Offer]:
    for name, deal in world.deals.items():
        if deal.awaits:
            question = f"{name} {deal.price} {deal.force} {[*deal.arms.values()]}"
            yield Offer(a.EndDeal, members[deal.awaits], {"deal": [name]}, question)
            yield Offer(a.AcceptDeal, members[deal.awaits], {"deal": [name]}, question, open_ended=True)
    for name, request in world.requests.items():
        about: Fields = {"petition": [name]}
        if request.terms:
            who, question = members[request.seats[0]], f"{name} {request.version}"
            yield Offer(WithdrawPetition, who, about, standing=True)
            yield Offer(a.AcceptTerms, who, about, question, open_ended=True)
        else:
            yield Offer(RefusePetition, HER, about, standing=True, needs_judgement=True)


def _rulings(game: State) -> Iterator[Offer]:
    world = game.world
    for name, order in world.orders.items():
        sides: Fields = {"attacker": [name], "defender": [order.target]}
        if order.stat:
            yield Offer(a.StrategicAttack, HER, sides | {"stat": [order.stat]})
        elif world.can_fight(name, order.target):
            yield Offer(a.Battle, HER, sides, open_ended=True)
        yield Offer(a.CancelOrder, HER, {"order": [name]}, holds_deadline=True)
    for seat, name, goal in world.goals_to_judge():
        claim: Fields = {"nation": [seat], "goal": [name], "met": BOTH}
        is_last, in_words = game.round == game.options.rounds, not goal.aim
        yield Offer(
            a.JudgeGoal, HER, claim, standing=not is_last, needs_judgement=in_words, holds_deadline=is_last
        )
    if world.fortunes is None and world.nations:
        yield Offer(a.RollFortunes, HER)
    for seat in world.fortunes or ():
        yield Offer(a.JudgeFortune, HER, {"nation": [seat], "keep": BOTH})


def of_the_moderator(game: State) -> Iterator[Offer]:
    world = game.world
    nations, forces = list(world.nations), list(world.forces)
    if awaited(game)[0].action is not a.EndMonth:
        yield Offer(a.EndMonth, HER, closes_turn=True)
    yield Offer(a.Disaster, HER, {"nation": nations, "kind": list(Calamity)})
    yield Offer(a.Battle, HER, {"attacker": forces, "defender": forces}, open_ended=True)
    strike: Fields = {"attacker": nations, "defender": nations, "stat": TARGETS}
    yield Offer(a.StrategicAttack, HER, strike, open_ended=True)
    yield Offer(a.Refit, HER, {"force": forces, "quality": list(Quality)}, open_ended=True)
    favoured: Fields = {"petition": [None, *world.requests], "nation": [None, *nations]}
    yield Offer(a.NameTerms, HER, favoured, open_ended=True)
    yield Offer(RefusePetition, HER, {"petition": list(world.requests)}, standing=True)
    yield Offer(a.SetMap, HER, standing=True, open_ended=True)


def adjustable(world: World) -> dict[str, Allowed]:
    counts = dict.fromkeys(("damage", "points", "money"), ANY)
    figures = dict.fromkeys(Stat, Between(1, printed.HIGHEST)) | counts
    allowed: dict[str, Allowed] = {}
    for seat in world.nations:
        allowed |= {f"{seat}.{name}": values for name, values in figures.items()}
        for name, force in world.forces_of(seat).items():
            allowed |= {f"{name}.{asset}": ANY for asset in printed.HOLDS[force.branch]}
    return allowed


def of_a_seat(game: State, seat: str, who: list[str]) -> list[Offer]:
    """Bots draw these up for each move, so the rare ones are made only when they apply."""
    world = game.world
    offers = _founding(game, seat, who)
    if seat in world.ready:
        offers.append(Offer(Ready, who, {"ready": [False]}))
    if seat in world.nations:
        own = [name for name, force in world.forces.items() if force.owner == seat]
        others = [other for other in world.nations if other != seat]
        for part in (_spending, _commands, _dealings):
            offers += part(world, seat, who, own, others)
    return offers


def _spending(world: World, seat: str, who: list[str], own: list[str], others: list[str]) -> Iterator[Offer]:
    capacity, money = world.books[seat].capacity, world.books[seat].money
    if capacity:
        points = Between(1, capacity)
        yield Offer(a.Build, who, {"force": own, "kind": ASSETS, "points": points}, open_ended=True)
        yield Offer(a.Invest, who, {"stat": STATS, "points": points}, open_ended=True)
    if damaged := [other for other, nation in world.nations.items() if nation.damage]:
        means: Fields = {"points": Between(0, capacity), "money": Between(0, money)}
        yield Offer(a.Repair, who, {"nation": damaged, **means}, open_ended=True)
    yield Offer(a.SendMoney, who, {"to": others, "amount": Between(1, money)})


def _commands(world: World, seat: str, who: list[str], own: list[str], others: list[str]) -> Iterator[Offer]:
    outposts, one = [None, *world.nations[seat].outposts], Fields(force=own)
    yield Offer(a.FormForce, who, {"branch": BRANCHES, "outpost": outposts}, open_ended=True)
    for action in (a.GiveOrders, a.SplitForce, a.Disband, a.FoundOutpost):
        yield Offer(action, who, one, open_ended=True)
    yield Offer(a.MergeForces, who, {"force": own, "into": own}, open_ended=True)
    enemies = [name for name, force in world.forces.items() if force.owner != seat]
    yield Offer(a.OrderAttack, who, {"force": own, "target": enemies}, open_ended=True)
    if not world.books[seat].has_struck:
        yield Offer(a.OrderStrike, who, {"nation": others, "stat": TARGETS})
    if world.orders:
        given = [name for name, order in world.orders.items() if order.seat == seat]
        yield Offer(a.CancelOrder, who, {"order": given})
    if world.clashes:
        yield Offer(a.Withdraw, who, {"force": [*filter(world.is_engaged, own)]})
    if sick := [name for name in own if world.forces[name].is_contagious]:
        yield Offer(a.Quarantine, who, {"force": sick})


def _dealings(world: World, seat: str, who: list[str], own: list[str], others: list[str]) -> Iterator[Offer]:
    nation, goals = world.nations[seat], world.books[seat].goals
    sale: Fields = {"force": own, "to": others, "kind": ASSETS, "count": SOME, "price": ANY}
    yield Offer(a.OfferArms, who, sale, open_ended=True)
    if world.deals:
        parties = ((name, deal) for name, deal in world.deals.items() if seat in (deal.seller, deal.buyer))
        yield Offer(a.EndDeal, who, {"deal": [name for name, deal in parties if deal.awaits != seat]})
    yield Offer(a.Petition, who, open_ended=True)
    if world.requests:
        asked = [name for name, request in world.requests.items() if seat in request.seats]
        yield Offer(WithdrawPetition, who, {"petition": asked}, standing=True)
    if not nation.story:
        return
    imports = nation.constitution.imports
    yield Offer(a.OfferTrade, who, {"with": others, "price": ANY}, open_ended=True)
    yield Offer(a.Forgo, who, {"goods": ListOf(imports, 0, len(imports))})
    if not nation.constitution.hereditary:
        yield Offer(a.NameHeir, who, {"trait": TRAITS})
    yield Offer(a.SetGoal, who, open_ended=True)
    if unmet := [name for name, goal in goals.items() if not (goal.met or goal.claimed)]:
        yield Offer(a.DropGoal, who, {"goal": unmet})
        yield Offer(a.ClaimGoal, who, {"goal": unmet})
