"""Who may do what now."""

from collections.abc import Iterator

from stateroom.engine import MODERATOR, Allowed, Between, ListOf, Offer, Ready
from stateroom.engine.limits import LARGEST_NUMBER
from stateroom.engine.petitions import RefusePetition, WithdrawPetition
from stateroom.games.peaceman import actions as a
from stateroom.games.peaceman.printed import TARGETS, Asset, Branch, Calamity, Quality, Stat, Trait
from stateroom.games.peaceman.world import State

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
        if seat.id not in world.ready
        and not seat.by_moderator
        and (waits_for_all or seat.id in world.nations)
    ] or [Offer(a.EndMonth, HER, closes_turn=True)]


def preparations(game: State) -> Iterator[Offer]:
    yield Offer(a.SetMap, HER, standing=True, open_ended=True)
    yield from _charters(game)
    for seat in game.seats:
        yield from _founding(game, seat.id, seat.members)


def _founding(game: State, seat: str, members: list[str]) -> Iterator[Offer]:
    yield Offer(a.SubmitCharter, members, standing=True, open_ended=True)
    if not game.options.guided and seat not in game.world.nations and seat not in game.world.applications:
        yield Offer(a.FoundNation, members, standing=True, open_ended=True)


def _charters(game: State) -> Iterator[Offer]:
    for seat in game.world.applicants():
        application = game.world.applications[seat]
        fields: dict[str, Allowed] = {
            "nation": [seat],
            "accept": BOTH,
            "charter": [None, application.charter],
        }
        yield Offer(a.JudgeCharter, HER, fields, standing=True, needs_judgement=bool(application.under))


def invitations(game: State) -> Iterator[Offer]:
    """Of each person's, the first is never refused."""
    world, members = game.world, {seat.id: seat.members for seat in game.seats}
    for seat in members:
        if seat not in world.nations and (
            seat not in world.applications or world.applications[seat].sent_back
        ):
            yield Offer(a.SubmitCharter, members[seat], standing=True, open_ended=True)
    for name, deal in world.deals.items():
        if deal.awaits:
            question = f"{name} {deal.price} {deal.force} {[*deal.arms.values()]}"
            yield Offer(a.EndDeal, members[deal.awaits], {"deal": [name]}, question)
            yield Offer(a.AcceptDeal, members[deal.awaits], {"deal": [name]}, question, open_ended=True)
    for name, request in world.requests.items():
        about: dict[str, Allowed] = {"petition": [name]}
        if request.terms:
            who, question = members[request.seats[0]], f"{name} {request.version}"
            yield Offer(WithdrawPetition, who, about, standing=True)
            yield Offer(a.AcceptTerms, who, about, question, open_ended=True)
        else:
            yield Offer(RefusePetition, HER, about, standing=True, needs_judgement=True)
    yield from _charters(game)
    yield from _rulings(game)


def _rulings(game: State) -> Iterator[Offer]:
    world, is_last = game.world, game.round == game.options.rounds
    for name, order in world.orders.items():
        sides: dict[str, Allowed] = {"attacker": [name], "defender": [order.target]}
        if order.stat:
            yield Offer(a.StrategicAttack, HER, sides | {"stat": [order.stat]})
        elif world.can_fight(name, order.target):
            yield Offer(a.Battle, HER, sides, open_ended=True)
        yield Offer(a.CancelOrder, HER, {"order": [name]}, holds_deadline=True)
    for seat, books in world.books.items():
        for name, goal in books.goals.items():
            if goal.claimed:
                fields: dict[str, Allowed] = {"nation": [seat], "goal": [name], "met": BOTH}
                yield Offer(
                    a.JudgeGoal,
                    HER,
                    fields,
                    standing=not is_last,
                    needs_judgement=True,
                    holds_deadline=is_last,
                )
    if world.fortunes is None and world.nations:
        yield Offer(a.RollFortunes, HER)
    for seat in world.fortunes or ():
        yield Offer(a.JudgeFortune, HER, {"nation": [seat], "keep": BOTH})


def of_the_moderator(game: State) -> Iterator[Offer]:
    world = game.world
    nations, forces = list(world.nations), list(world.forces)
    if awaited(game)[0].action is not a.EndMonth:
        yield Offer(a.EndMonth, HER)
    yield Offer(a.Disaster, HER, {"nation": nations, "kind": list(Calamity)})
    yield Offer(a.Battle, HER, {"attacker": forces, "defender": forces}, open_ended=True)
    yield Offer(
        a.StrategicAttack, HER, {"attacker": nations, "defender": nations, "stat": TARGETS}, open_ended=True
    )
    yield Offer(a.Refit, HER, {"force": forces, "quality": list(Quality)}, open_ended=True)
    yield Offer(
        a.NameTerms, HER, {"petition": [None, *world.requests], "nation": [None, *nations]}, open_ended=True
    )
    yield Offer(RefusePetition, HER, {"petition": list(world.requests)}, standing=True)
    yield Offer(a.SetMap, HER, standing=True, open_ended=True)
    for seat, books in world.books.items():
        if counted := [name for name, goal in books.goals.items() if goal.is_reached]:
            yield Offer(a.JudgeGoal, HER, {"nation": [seat], "goal": counted, "met": BOTH})


def of_a_seat(game: State, seat: str, who: list[str]) -> Iterator[Offer]:
    world = game.world
    if seat in world.ready:
        yield Offer(Ready, who, {"ready": [False]})
    yield from _founding(game, seat, who)
    if not (nation := world.nations.get(seat)):
        return
    books, forces = world.books[seat], world.forces_of(seat)
    own, points = list(forces), Between(1, books.capacity)
    others = [other for other in world.nations if other != seat]
    yield Offer(a.Build, who, {"force": own, "kind": ASSETS, "points": points}, open_ended=True)
    yield Offer(a.Invest, who, {"stat": STATS, "points": points}, open_ended=True)
    damaged = [other for other, each in world.nations.items() if each.damage]
    yield Offer(
        a.Repair,
        who,
        {"nation": damaged, "points": Between(0, books.capacity), "money": Between(0, books.money)},
        open_ended=True,
    )
    yield Offer(a.SendMoney, who, {"to": others, "amount": Between(1, books.money)})
    yield Offer(
        a.OfferArms,
        who,
        {"force": own, "to": others, "kind": ASSETS, "count": SOME, "price": ANY},
        open_ended=True,
    )
    yield Offer(a.FormForce, who, {"branch": BRANCHES, "outpost": [None, *nation.outposts]}, open_ended=True)
    for action in (a.GiveOrders, a.SplitForce, a.Disband, a.FoundOutpost):
        yield Offer(action, who, {"force": own}, open_ended=True)
    yield Offer(a.MergeForces, who, {"force": own, "into": own}, open_ended=True)
    yield Offer(
        a.OrderAttack,
        who,
        {"force": own, "target": [name for name in world.forces if name not in forces]},
        open_ended=True,
    )
    yield Offer(a.OrderStrike, who, {"nation": [] if books.has_struck else others, "stat": TARGETS})
    yield Offer(
        a.CancelOrder, who, {"order": [name for name, order in world.orders.items() if order.seat == seat]}
    )
    yield Offer(a.Withdraw, who, {"force": [*filter(world.is_engaged, own)] if world.clashes else []})
    spreading = [name for name, force in forces.items() if force.infected and not force.quarantined]
    yield Offer(a.Quarantine, who, {"force": spreading})
    deals = [
        name
        for name, deal in world.deals.items()
        if seat in (deal.seller, deal.buyer) and seat != deal.awaits
    ]
    yield Offer(a.EndDeal, who, {"deal": deals})
    yield Offer(a.Petition, who, open_ended=True)
    asked = [name for name, request in world.requests.items() if seat in request.seats]
    yield Offer(WithdrawPetition, who, {"petition": asked}, standing=True)
    if nation.story:
        imports = nation.constitution.imports
        yield Offer(a.OfferTrade, who, {"with": others, "price": ANY}, open_ended=True)
        yield Offer(a.Forgo, who, {"goods": ListOf(imports, 0, len(imports))})
        yield Offer(a.NameHeir, who, {"trait": () if nation.constitution.hereditary else TRAITS})
        yield Offer(a.SetGoal, who, open_ended=True)
        goals = [name for name, goal in books.goals.items() if not (goal.met or goal.claimed)]
        yield Offer(a.DropGoal, who, {"goal": goals})
        yield Offer(a.ClaimGoal, who, {"goal": [name for name in goals if not books.goals[name].aim]})
